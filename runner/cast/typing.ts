// What the student types, in the pieces that the program is given.
const [CTRL_C, CTRL_D] = ['\x03', '\x04'];
// eslint-disable-next-line no-control-regex -- an arrow key is one piece
const PIECE = /\x1b(?:\[[\d;]*.|O.)?|[^\r\n\x1b]*[\r\n]|[^]/gu;
/** Piped input may be endless, as from `yes`. */
const MOST_WAITING = 1000;

/** Holds type-ahead until the program waits, so that each board can be matched to its key. */
export class Typing {
  /** Set once Ctrl-C or Ctrl-D has been typed. What the program does then is no crash of its own. */
  isStopping = false;
  /** Gets Ctrl-C at once. */
  onInterrupt: ((key: string) => void) | undefined;
  /** Called when nothing is left to take. */
  onEmpty: (() => void) | undefined;
  private readonly pieces: string[] = [];
  private hasEnded = false;
  private wake: (() => void) | undefined;

  get isFull(): boolean {
    return this.pieces.length > MOST_WAITING;
  }

  get isExhausted(): boolean {
    return this.hasEnded && this.pieces.length === 0;
  }

  /** As they come from a keyboard. */
  addKeys(text: string): void {
    this.isStopping ||= text.includes(CTRL_C) || text.includes(CTRL_D);
    if (text.includes(CTRL_C)) this.onInterrupt?.(CTRL_C);
    else this.pieces.push(...(text.match(PIECE) ?? []));
    this.wake?.();
  }

  addLine(line: string): void {
    this.pieces.push(`${line}\r`);
    this.wake?.();
  }

  end(): void {
    this.hasEnded = true;
    this.wake?.();
  }

  /** Settles when there is a piece to take, or there will be no more. */
  ready(): Promise<void> {
    if (this.pieces.length > 0 || this.hasEnded) return Promise.resolve();
    this.onEmpty?.();
    return new Promise((resolve) => (this.wake = resolve));
  }

  /** A line with its Enter, or one key. Empty if there is none just now. */
  take(): string {
    return this.pieces.shift() ?? '';
  }
}
