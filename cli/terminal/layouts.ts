const LATIN = 'qwertyuiopasdfghjklzxcvbnm';

/** What those keys type on other layouts. A blank is a key that types punctuation there. */
const LAYOUTS = {
  russian: 'йцукенгшщзфывапролдячсмить',
  ukrainian: 'йцукенгшщзфівапролдячсмить',
  greek: ' ςερτυθιοπασδφγηξκλζχψωβνμ',
  hebrew: '  קראטוןםפשדגכעיחלךזסבהנמצ',
  arabic: 'ضصثقفغعهخحشسيبلاتنمئءؤر ىة',
};

const BY_POSITION = new Map(
  Object.values(LAYOUTS).flatMap((letters) =>
    Array.from(letters, (letter, at) => [letter, LATIN.charAt(at)] as const),
  ),
);
BY_POSITION.delete(' ');

/** A terminal sends the letter and not the key's position, so the position is looked up. */
export function latinKey(typed: string): string {
  return BY_POSITION.get(typed.toLowerCase()) ?? typed;
}
