// What the student types, in the pieces that the program is given.
import { StringDecoder } from 'node:string_decoder';
import { atLatestOnExit } from '@mazecast/runner/basics/clean-up';

const [CTRL_C, CTRL_D] = ['\x03', '\x04'];
// eslint-disable-next-line no-control-regex -- an arrow key is one piece
const PIECE = /\x1b(?:\[[\d;]*.|O.)?|[^\r\n\x1b]*[\r\n]|[^]/gu;
/** Piped input may be endless, as from `yes`. */
const MOST_WAITING = 1000;

/** Holds type-ahead until the program waits, so that each board can be matched to its key. */
export class Typing {
  /** Set once Ctrl-C or Ctrl-D has been typed. What the program does then is no crash of its own. */
  isStopping = false;
  /** Puts the terminal back. */
  readonly close: () => void;
  private readonly pieces: string[] = [];
  private hasEnded = false;
  private wake: (() => void) | undefined;

  /** `interrupt` gets Ctrl-C at once. */
  constructor(interrupt: (key: string) => void) {
    const { stdin } = process;
    const decoder = new StringDecoder();
    let unfinished = '';
    const addLines = (text: string): void => {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) this.pieces.push(`${line.replace(/\r$/, '')}\r`);
      if (this.pieces.length > MOST_WAITING) stdin.pause();
    };
    const addKeys = (text: string): void => {
      this.isStopping ||= text.includes(CTRL_C) || text.includes(CTRL_D);
      if (text.includes(CTRL_C)) interrupt(CTRL_C);
      else this.pieces.push(...(text.match(PIECE) ?? []));
    };
    const take = (data: Buffer): void => {
      (stdin.isTTY ? addKeys : addLines)(decoder.write(data));
      this.wake?.();
    };
    const end = (): void => {
      if (unfinished !== '') addLines('\n');
      this.hasEnded = true;
      this.wake?.();
    };
    if (stdin.isTTY) stdin.setRawMode(true);
    stdin.on('data', take).on('end', end).on('error', end).resume();
    this.close = atLatestOnExit(() => {
      stdin.off('data', take).pause();
      if (stdin.isTTY) stdin.setRawMode(false);
      else stdin.destroy();
    });
  }

  get isExhausted(): boolean {
    return this.hasEnded && this.pieces.length === 0;
  }

  /** Settles when there is a piece to take, or there will be no more. */
  ready(): Promise<void> {
    if (this.pieces.length > 0 || this.hasEnded) return Promise.resolve();
    process.stdin.resume();
    return new Promise((resolve) => (this.wake = resolve));
  }

  /** A line with its Enter, or one key. Empty if there is none just now. */
  take(): string {
    return this.pieces.shift() ?? '';
  }
}
