import { isatty } from 'node:tty';
import { stripVTControlCharacters } from 'node:util';
import { createColors } from 'picocolors';

/** Colour only where a person is looking: picocolors by itself also colours pipes under CI. */
export const colours = createColors(
  isatty(1) && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

/** Text from a file or a server must not be able to drive the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function say(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** JSON leaves the upper control characters as they are, and some terminals obey them. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** For XML and HTML, which cannot hold most control characters at all, not even escaped. */
export function escaped(text: string): string {
  return harmless(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Breaks a text between words. A word that is longer than a line keeps one to itself. */
export function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  return text.match(new RegExp(`\\S.{0,${Math.max(0, width - 1)}}(?= |$)|\\S+`, 'g')) ?? [];
}

/** For a screen that does not wrap: a word that is longer than a line, such as a link, is broken too. */
export function fitted(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  const piece = new RegExp(`.{1,${Math.max(1, width)}}`, 'gu');
  return wrapped(text, width).flatMap((line) => line.match(piece) ?? ['']);
}

/** Puts as many items on each line as fit whole. They may be coloured. */
export function packed(items: readonly string[], gap: string, width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1) ?? ''}${gap}${item}`;
    if (lines.length > 0 && stripVTControlCharacters(longer).length <= width)
      lines.splice(-1, 1, longer);
    else lines.push(item);
  }
  return lines;
}

/** A pipe gets whole lines, which can be searched. */
export function screenWidth(): number {
  return (process.stdout.isTTY && process.stdout.columns) || Infinity;
}
