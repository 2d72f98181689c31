import { enrolledStudents, findByName, type ClassState } from '../state/class-state.js';

const MOST_OFFERED = 5;
const MOST_WORDS = 6;
/** The first takes ü for u, and the second for ue. */
const COLLATORS = ['en', 'de-u-co-phonebk'].map(
  (locale) => new Intl.Collator(locale, { sensitivity: 'base' }),
);

/** The released names that differ from a new one only in accents, punctuation, the order of words or words left out. */
export function releasedNamesLike(state: ClassState, typed: string): string[] {
  const words = wordsOf(typed);
  if (words.length === 0 || findByName(state, typed)) return [];
  const gap = (name: string): number => Math.abs(wordsOf(name).length - words.length);
  return enrolledStudents(state)
    .flatMap(({ name, tokenHash }) => (tokenHash === null ? name : []))
    .filter((name) => areAlike(words, wordsOf(name)))
    .sort((a, b) => gap(a) - gap(b))
    .slice(0, MOST_OFFERED);
}

/** Unicode takes the Turkish dotless i for a letter of its own. */
function wordsOf(name: string): string[] {
  const words = name.replaceAll('ı', 'i').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.slice(0, MOST_WORDS);
}

function areAlike(some: readonly string[], others: readonly string[]): boolean {
  const [fewer, more] = some.length < others.length ? [some, others] : [others, some];
  return (
    isSame(fewer.join(''), more.join('')) ||
    (fewer.length > 0 && fewer.every((word) => more.some((other) => isSame(word, other))))
  );
}

function isSame(a: string, b: string): boolean {
  return COLLATORS.some((collator) => collator.compare(a, b) === 0);
}
