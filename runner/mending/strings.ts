import type { Scratch } from '../files/scratch.js';
import type { Source, Span } from '../languages/language.js';

/** A whole path, or the start of one to which a name or a number is added. */
const WITH_BACKSLASHES = /^[\p{L}\d_ .-]+(\\\\[\p{L}\d_ .%{}-]*)+$/u;
/** As in an include or a raw string. Without an ending, this might be "maze\n". */
const WITH_LONE_BACKSLASHES = /^[\p{L}\d_ .-]+(\\[\p{L}\d_ .%{}-]+)+\.(txt|h|hpp)$/iu;
/** To be added to a folder, such as the program's own. */
const AFTER_FOLDER = /^(\\\\\p{L}[\p{L}\d_ .%{}-]+)+(\\\\)?$/u;
const FILE_ENDING = /\.\w{1,4}$/;
const UPWARDS = /^(\.\.?\/)*/;
const LONGEST_PATH = 200;

/** On Windows a backslash parts folders, and there and on macOS "game.h" finds Game.h. */
export function mendStrings(scratch: Scratch, sources: readonly Source[]): void {
  if (process.platform === 'win32') return;
  const names = scratch.files().map((path) => scratch.nameOf(path));
  const folders = new Set(names.flatMap((name) => name.toLowerCase().split('/').slice(0, -1)));
  const endings = new Set(names.flatMap(endingsOf));
  const spellings = new Map([...endings].map((ending) => [ending.toLowerCase(), ending]));

  const withSlashes = (text: string, before = '', after = ''): string => {
    if (text === '\\\\')
      return folders.has(before.toLowerCase()) || spellings.has(after.toLowerCase()) ? '/' : text;
    const [first = ''] = text.toLowerCase().split('\\').filter(Boolean);
    const isPath =
      WITH_BACKSLASHES.test(text) || AFTER_FOLDER.test(text)
        ? folders.has(first) || /^\.\.?$/.test(first) || FILE_ENDING.test(text)
        : WITH_LONE_BACKSLASHES.test(text);
    return isPath ? text.replace(/\\+/g, '/') : text;
  };
  const asSpelled = (text: string): string => {
    const name = text.replace(UPWARDS, '');
    if (!FILE_ENDING.test(name) || endings.has(name)) return text;
    return text.slice(0, -name.length) + (spellings.get(name.toLowerCase()) ?? name);
  };

  for (const { path, strings } of sources) {
    const code = scratch.textOf(path);
    const wrong = strings
      .filter(({ text }) => text.length <= LONGEST_PATH)
      .map((span, index, all) => ({
        ...span,
        right:
          withoutCmd(all, index) ??
          forThisShell(code, span) ??
          asSpelled(withSlashes(span.text, all[index - 1]?.text, all[index + 1]?.text)),
      }))
      .filter(({ text, right }) => right !== text);
    if (wrong.length === 0) continue;
    const mended = wrong.reduceRight(
      (all, { at, text, right }) => all.slice(0, at) + right + all.slice(at + text.length),
      code,
    );
    scratch.rewrite(path, mended);
    const changes = new Set(wrong.map(({ text, right }) => `"${text}" became "${right}"`));
    scratch.changes.push(`In ${scratch.nameOf(path)}, ${[...changes].slice(0, 5).join(', and ')}.`);
  }
}

/** Java throws an exception where it cannot start "cmd", "/c", "cls". */
function withoutCmd(strings: readonly Span[], index: number): string | undefined {
  if (/^cmd(\.exe)? \/c cls$/i.test(strings[index]?.text ?? '')) return 'clear';
  const startsAt = (first: number): boolean =>
    /^cmd(\.exe)?,\/c,cls$/i.test([0, 1, 2].map((step) => strings[first + step]?.text).join());
  return ['sh', '-c', 'clear'].find((_, step) => startsAt(index - step));
}

/** The shell would answer each of these with "not found", which a student takes for an error of their own. */
function forThisShell(code: string, { at, text }: Span): string | undefined {
  const [before, after] = [
    code.slice(Math.max(0, at - 20), at),
    code.slice(at + text.length, at + text.length + 20),
  ];
  if (!/\bsystem\s*\(\s*["']$/.test(before) || !/^["']\s*\)/.test(after)) return undefined;
  if (/^cls$/i.test(text)) return 'clear';
  return /^(pause|color|title|mode|chcp)\b/i.test(text) ? 'true' : undefined;
}

/** For "a/b/c", also "b/c" and "c". */
function endingsOf(name: string): string[] {
  const steps = name.split('/');
  return steps.map((_, index) => steps.slice(index).join('/'));
}
