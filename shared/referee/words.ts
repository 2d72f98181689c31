// What a program's words hint at. They never decide alone, since "you win" may be advice, and "press Enter" a prompt.

const ENDING =
  /game over|\byou(?:'ve| have| are|'re)? (?:win|won|lose|lost|died?|dead)\b(?!['’])|congratulations|the end\b|thank(s| you)|good-?bye/i;
const ANOTHER_GAME =
  /\b(play|go) again|again\s*\?|(another|new) (game|round)|restart|\by(es)?\s*\/\s*n/i;
const PAUSE =
  /(press|hit|tap|push)(ing)? (the )?\W?(any|a key|enter|return)|any key|\b(enter|return)\W? to \w|^\W*(enter|more)\W*$/i;
/** As in "Type a letter and press Enter", which asks for more than Enter. */
const AFTER_TYPING = /\b(and|then|by) (press|hit)|w\W{1,3}a\W{1,3}s\W{1,3}d|wasd/i;
const GOES_ON = /continue|any (key|letter|character)/i;

/** Lines that differ only in their numbers are the same line. */
const shapeOf = (line: string): string => line.trim().replace(/-?\d+/g, '0').replace(/\s+/g, ' ');

export function linesIn(text: string): string[] {
  return text.split('\n').map(shapeOf).filter(Boolean);
}

/** Whether the text ends as `usual` did, which asked for a move. */
export function asksAsIn(usual: string, text: string): boolean {
  const prompt = linesIn(usual).at(-1);
  return prompt !== undefined && linesIn(text).at(-1)?.endsWith(prompt) === true;
}

export function hintsAtEnding(lines: readonly string[]): boolean {
  return lines.some((line) => ENDING.test(line) || ANOTHER_GAME.test(line));
}

export function offersGame(text: string): boolean {
  return ANOTHER_GAME.test(linesIn(text).at(-1) ?? '');
}

/** The last words of the text, if they ask for Enter or any key, as in "Press Enter to continue". */
export function pauseIn(text: string): string | undefined {
  const line = linesIn(text).findLast((each) => /\p{L}/u.test(each)) ?? '';
  return PAUSE.test(line) && (GOES_ON.test(line) || !AFTER_TYPING.test(line)) ? line : undefined;
}
