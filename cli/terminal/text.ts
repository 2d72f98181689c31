import { isatty } from 'node:tty';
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
