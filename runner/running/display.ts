import { stripVTControlCharacters } from 'node:util';
import type { Terminal } from '@xterm/headless';

export const SCREEN = { cols: 200, rows: 100 };

/** Codes that move the cursor to another line, or clear the screen. */
const DRAWS_IN_PLACE = /^(\[\d*(;\d*)?[HfABEFdJ]|c)/;
const WIPES = ['\x1b[2J', '\x1b[H\x1b[J', '\x1bc'];
/** Enough for a board, a debug dump and a stack trace. */
const MOST_CHARACTERS = 100_000;

/** Turns what a program prints into the lines that a person would see. */
export class Display {
  private emulator: Terminal | undefined;

  /** For a program that draws in place, they are its whole screen, after any that it has just wiped. For any other, they are the new ones. */
  async linesOf(printed: string): Promise<string[]> {
    const text = printed.slice(-MOST_CHARACTERS);
    const isInPlace = text
      .split('\x1b')
      .slice(1)
      .some((code) => DRAWS_IN_PLACE.test(code));
    if (isInPlace) this.emulator ??= await newEmulator();
    const { emulator } = this;
    if (emulator) await new Promise<void>((resolve) => emulator.write(text, resolve));
    if (!emulator || !isInPlace) return plainLines(text);
    const { active } = emulator.buffer;
    const screen = Array.from(
      { length: active.length },
      (_, row) => active.getLine(row)?.translateToString(true) ?? '',
    );
    // A message may be shown for a moment, and then be wiped.
    const wipedAt = Math.max(...WIPES.map((code) => text.lastIndexOf(code)));
    return wipedAt > 0 ? [...plainLines(text.slice(0, wipedAt)), ...screen] : screen;
  }

  close(): void {
    this.emulator?.dispose();
  }
}

/** Loaded on demand, since few programs need it and each hand-in's process would pay for it. */
async function newEmulator(): Promise<Terminal> {
  const { default: xterm } = await import('@xterm/headless');
  return new xterm.Terminal({ ...SCREEN, scrollback: 0, allowProposedApi: true, logLevel: 'off' });
}

export function plainLines(printed: string): string[] {
  const text = stripVTControlCharacters(printed.slice(-MOST_CHARACTERS));
  // After a lone carriage return, the rest of the line is printed over its start.
  return text.split(/\r*\n/).map(
    (line) =>
      line
        .replace(/\r+$/, '')
        .split('\r')
        .at(-1)
        ?.replaceAll('\t', ' ')
        .replace(/\p{Cc}/gu, '') ?? '',
  );
}

/** The end of some output, fit for a report. */
export function tailOf(lines: readonly string[], most = 20): string {
  return lines
    .filter((line) => line.trim() !== '')
    .slice(-most)
    .map((line) => line.slice(0, SCREEN.cols).trimEnd())
    .join('\n');
}
