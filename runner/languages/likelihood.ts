const CHOSEN = /^(final|finished|latest|newest|fixed|submit|submission)$/;
const SPARE =
  /^(drafts?|old|older|bak|backups?|copy|previous|broken|unused|tests?|tester|demo|temp|examples?|cmake)$/;

/** How likely the file of this name, with its folders, is to be the game that was meant to be marked. */
export function likelihoodOf(name: string): number {
  const words = name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .split(/\P{L}+/u);
  const count = (pattern: RegExp): number => words.filter((word) => pattern.test(word)).length;
  const isInHiddenFolder = /(^|\/)\./.test(name);
  const isConflict = /-(DESKTOP|LAPTOP)-[^/]*$/.test(name);
  const isNamedAsGame = /(main|project|driver|game|play|run)[^/]*$/i.test(name);
  const against = count(SPARE) + Number(isInHiddenFolder) + Number(isConflict);
  return 2 * (count(CHOSEN) - 2 * against) + Number(isNamedAsGame);
}

const BY_NUMBER = new Intl.Collator('en', { numeric: true });

/** Whether another name differs only by a higher number, as "v2" does from "v1", or one date from another. */
export function hasLaterVersion(name: string, names: readonly string[]): boolean {
  const shapeOf = (text: string): string => text.replace(/\d+/g, '0');
  const shape = shapeOf(name);
  return names.some((other) => shapeOf(other) === shape && BY_NUMBER.compare(other, name) > 0);
}

/** Without what a course site, a browser, a file manager or a cloud drive adds to a second file of one name, as in "Game-1.h" and "Game (1).h". */
export function withoutCopyNumber(name: string): string {
  return name.replace(
    /(-\d{1,2}| ?\(\d{1,2}\)| - [\p{L}_]+| copy| \d|-(DESKTOP|LAPTOP)-[A-Z\d]+)+(?=\.[\w+]+$)/u,
    '',
  );
}
