import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import type { Terminal } from '@xterm/headless';

export const SCREEN = { cols: 200, rows: 100 };

/* eslint-disable no-control-regex -- a terminal's codes begin with Escape */
/** Codes that move the cursor, or erase. Windows sends them for blanks and line ends too. */
const MOVES_CURSOR = /\x1b(\[\d*(;\d*)?[HfABCDEFGdJX]|c)/;
/** Codes with which a program begins to draw over what it has drawn. */
const STARTS_OVER = /\x1b(\[(0*1?(;0*1?)?[Hf]|[23]J|\d*[AF])|c)/;
const RIGHT = /\x1b\[(\d{0,3})C/g;
const TITLE = /\x1b\][^\x07\x1b]*(\x07|\x1b\\)/g;
/* eslint-enable no-control-regex */
const WIPES = ['\x1b[2J', '\x1b[H\x1b[J', '\x1bc'];
/** Enough for a board, a debug dump and a stack trace. */
const MOST_CHARACTERS = 100_000;

/** Turns what a program prints into the lines that a person would see. */
export class Display {
  private emulator: Terminal | undefined;

  /**
   * For a program that draws in place, they are its whole screen, after any that it has just wiped. For any other,
   * they are the new ones. The echo of `typed` is left out.
   */
  async linesOf(printed: string, typed = ''): Promise<string[]> {
    const text = printed.slice(-MOST_CHARACTERS);
    const movesCursor = MOVES_CURSOR.test(text);
    if (movesCursor) this.emulator ??= newEmulator();
    const { emulator } = this;
    const plain = (part: string): string[] => withoutEcho(plainLines(part), typed);
    if (!emulator) return plain(text);
    const { cursorX, cursorY, baseY } = emulator.buffer.active;
    const above = movesCursor ? linesOn(emulator, baseY, baseY + cursorY) : [];
    const start = emulator.registerMarker();
    await new Promise<void>((resolve) => emulator.write(text, resolve));
    const row = start?.line ?? -1;
    start?.dispose();
    if (!movesCursor) return plain(text);

    const { active } = emulator.buffer;
    const isAdded =
      !STARTS_OVER.test(text) &&
      row >= cursorY &&
      active.baseY + active.cursorY >= row &&
      linesOn(emulator, row - cursorY, row).join('\n') === above.join('\n') &&
      (cursorX > 0 || cursorY > 0);
    if (isAdded) {
      const first = active.getLine(row)?.translateToString(true, cursorX) ?? '';
      return withoutEcho([first, ...linesOn(emulator, row + 1, active.length)], typed);
    }
    const screen = linesOn(emulator, active.baseY, active.length);
    // A message may be shown for a moment, and then be wiped.
    const wipedAt = Math.max(...WIPES.map((code) => text.lastIndexOf(code)));
    return wipedAt > 0 ? [...plain(text.slice(0, wipedAt)), ...screen] : screen;
  }

  close(): void {
    this.emulator?.dispose();
  }
}

function linesOn({ buffer: { active } }: Terminal, from: number, to: number): string[] {
  return Array.from(
    { length: to - from },
    (_, row) => active.getLine(from + row)?.translateToString(true) ?? '',
  );
}

function withoutEcho([first = '', ...rest]: readonly string[], typed: string): string[] {
  const echo = typed.trim();
  const isEchoed = typed.endsWith('\r') ? first.trim() === echo : first.startsWith(echo);
  return [isEchoed ? first.replace(echo, '') : first, ...rest];
}

/** Loaded on demand, since few programs need it and each hand-in's process would pay for it. */
function newEmulator(): Terminal {
  const xterm = createRequire(import.meta.url)('@xterm/headless') as { Terminal: typeof Terminal };
  const scrollback = 3 * SCREEN.rows;
  return new xterm.Terminal({ ...SCREEN, scrollback, allowProposedApi: true, logLevel: 'off' });
}

export function withoutCodes(printed: string): string {
  const spaced = printed.replace(RIGHT, (_, count: string) => ' '.repeat(Number(count) || 1));
  return stripVTControlCharacters(spaced.replace(TITLE, ''));
}

export function plainLines(printed: string): string[] {
  const text = withoutCodes(printed.slice(-MOST_CHARACTERS));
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
