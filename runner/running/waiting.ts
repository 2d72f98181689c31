import { withoutCodes } from './display.js';
import { treeOf } from './processes.js';
import { CAN_SEE_READERS, findReader, readerAt, type Reader } from './readers.js';
import { MOST_PROCESSES } from './sandbox.js';

export interface Patience {
  /** The line that the program usually ends a turn with. Where /proc cannot tell, it saves waiting for quiet. */
  readonly prompt?: string | undefined;
  /** For a program that may stay silent, as after a key without Enter. */
  readonly giveUpMs?: number;
  /** For a build, which may be silent for as long as it likes. */
  readonly untilExit?: boolean;
}

/** How long a program must be silent to count as waiting, where nothing else tells. */
const QUIET_MS = {
  afterPrompt: 8,
  afterOutput: 150,
  afterFirstOutput: 500,
  afterNothing: 600,
  atStart: 2500,
};
/** For a program that waits for keys and for a timer at once. */
const TIMER_QUIET_MS = 60;
const ENDING_LENGTH = 4;
/** How long a program must be silent before all its threads are searched. The gaps then double. */
const SEARCH_MS = { afterFirstOutput: 1, usual: 20, longest: 250 };

/** Tells when a program has dealt with its input, and waits for more. */
export class Waiting {
  private isBlind = !CAN_SEE_READERS;
  /** The thread that waited last time, and whether it was the only process at work. */
  private last: (Reader & { readonly isAlone: boolean }) | undefined;
  /** Whether that thread had waited the time before too. */
  private isSteady = false;
  private candidate: Reader | undefined;
  /** How its last two answers ended. */
  private endings = ['', ''];
  private input = '';
  private patience: Patience = {};
  private startedAt = 0;
  private nextSearchMs = 0;
  private heard = { length: 0, at: 0 };

  constructor(private readonly pid: number) {}

  begin(input: string, patience: Patience): void {
    [this.input, this.patience, this.candidate] = [input, patience, undefined];
    this.startedAt = performance.now();
    this.hear(0, this.startedAt);
  }

  /** `text` is all that it has printed since `begin`. */
  isOver(text: string): boolean {
    const now = performance.now();
    if (text.length !== this.heard.length) this.hear(text.length, now);
    const quietMs = now - this.heard.at;
    if (this.isBlind)
      return !this.patience.untilExit && quietMs > quietNeeded(text, this.input, this.patience);

    // A board comes line by line, and looking after each would cost more than the rest of the turn.
    const [ending = '', earlier] = this.endings;
    if (quietMs === 0 && ending === earlier && !text.endsWith(ending)) return false;
    const reader = this.look(quietMs);
    if (!reader) return false;
    const hasRead = reader.thread !== this.last?.thread || reader.reads > this.last.reads;
    if (!hasRead) return now - this.startedAt > (this.patience.giveUpMs ?? Infinity);
    if (!reader.isCertain) {
      if (this.patience.untilExit) return false;
      // It may have woken for something other than the key, so it must be seen idle twice running.
      const isSettled =
        this.candidate?.thread === reader.thread && this.candidate.reads === reader.reads;
      this.candidate = reader;
      const isSilent = text.trim() === this.input.trim();
      if (
        !isSettled ||
        ((!reader.isPatient || isSilent) &&
          quietMs < (this.input === '' ? QUIET_MS.afterFirstOutput : TIMER_QUIET_MS))
      )
        return false;
    }
    [this.last, this.isSteady] = [reader, reader.thread === this.last?.thread];
    this.endings = [text.slice(-ENDING_LENGTH), ending];
    return true;
  }

  private hear(length: number, at: number): void {
    this.heard = { length, at };
    const isFirstOutput = !this.last && length > 0;
    this.nextSearchMs =
      SEARCH_MS[isFirstOutput ? 'afterFirstOutput' : this.isSteady ? 'longest' : 'usual'];
  }

  private look(quietMs: number): (Reader & { readonly isAlone: boolean }) | undefined {
    const again = this.last?.isAlone && readerAt(this.last.thread);
    if (again) return { ...again, isAlone: true };
    // The same thread will nearly always be back, and looking at all of Java's is slow.
    const canWait = this.last ? this.last.isAlone : !this.candidate;
    if (canWait && quietMs < this.nextSearchMs) return undefined;
    this.nextSearchMs = quietMs + Math.min(quietMs, SEARCH_MS.longest);
    const tree = treeOf(this.pid, MOST_PROCESSES);
    const reader = findReader(tree);
    if (reader === 'blind') this.isBlind = true;
    if (!reader || reader === 'blind') return undefined;
    return { ...reader, isAlone: reader.thread.startsWith(`/proc/${tree.at(-1) ?? 0}/`) };
  }
}

/** How long a program must be silent, after it has printed `text` for `input`. */
export function quietNeeded(text: string, input: string, patience: Patience): number {
  const { prompt, giveUpMs } = patience;
  const printed = inkOf(text);
  if (printed === inkOf(input))
    return giveUpMs ?? (input === '' ? QUIET_MS.atStart : QUIET_MS.afterNothing);
  if (prompt && printed.endsWith(inkOf(prompt))) return QUIET_MS.afterPrompt;
  if (input === '') return QUIET_MS.afterFirstOutput;
  // A program that has yet to give its usual prompt may be sleeping half way through its turn.
  return prompt ? QUIET_MS.afterNothing : QUIET_MS.afterOutput;
}

/** Without codes and blanks, since Windows sends a move of the cursor for a blank. */
function inkOf(text: string): string {
  return withoutCodes(text).replace(/[\s\p{Cc}]/gu, '');
}
