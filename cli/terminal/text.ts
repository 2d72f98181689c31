import { isatty } from 'node:tty';
import { stripVTControlCharacters } from 'node:util';
import { createColors } from 'picocolors';
import { harmless } from '@mazecast/shared/basics/text';

/** Colour only where a person is looking: picocolors by itself also colours pipes under CI. */
export const colours = createColors(
  isatty(1) && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

export function say(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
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
