import { refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { parseClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { ClientMessage, Echo } from '@mazecast/shared/protocol/client-messages';
import type { Refused } from '../basics/failures.js';
import { Allowance, SIZES, type Rate } from '../basics/limits.js';
import { costOfBytes } from '../basics/main-thread.js';
import type { PendingMove } from '../games/moves.js';

/** A message as read. One that is well formed is still refused if it came too fast. */
export type Incoming =
  | { readonly request: ClientMessage; readonly refusal?: Refused }
  | { readonly request?: undefined; readonly refusal: Refused; readonly echo?: Echo };

interface Arrival {
  /** Undefined for bytes that are no text. */
  readonly text: string | undefined;
  readonly isTooFast: boolean;
  /** Parsing waits for the message's turn, so that a flood costs its CPU in slices. */
  parsed?: Incoming;
}

export const FRAME_TOO_LARGE = refuse('too-large', `A message may have ${SIZES.frameBytes} bytes.`);

/** Past this many characters the inbox is full. */
const INBOX_SIZE = 128 * 1024;
/** A shorter message takes as much room as one of this length. */
const SHORT_MESSAGE = 256;

/** Checking a message against its schema is ten times slower than writing one. */
export function costOfReading(bytes: number): number {
  return costOfBytes(10 * bytes);
}

/** One session's messages that have not been answered yet, in the order of their arrival. */
export class Inbox {
  private arrivals: Arrival[] = [];
  /** Counts all that has arrived since the inbox was last cleared. */
  private size = 0;
  private readonly allowance: Allowance;

  constructor(
    private readonly gameSet: GameSet,
    private readonly rate: Rate,
  ) {
    this.allowance = new Allowance(rate);
  }

  get isEmpty(): boolean {
    return this.arrivals.length === 0;
  }

  /** The length of the next message's text. */
  get nextSize(): number {
    return this.arrivals[0]?.text?.length ?? 0;
  }

  get isFull(): boolean {
    return this.size > INBOX_SIZE;
  }

  /** For a transport's own pings, which count as messages but are not queued. */
  allowsPing(): boolean {
    return this.allowance.take();
  }

  add(text: string | undefined): void {
    this.arrivals.push({ text, isTooFast: !this.allowance.take() });
    this.size += Math.max(SHORT_MESSAGE, text?.length ?? 0);
  }

  take(): Incoming | undefined {
    const arrival = this.arrivals.shift();
    return arrival && this.read(arrival);
  }

  /** How many moves may be next in line, up to `most`. A long message is not parsed yet, and counts as one. */
  countMoves(most: number): number {
    let count = 0;
    for (const arrival of this.arrivals) {
      const isLong = (arrival.text?.length ?? 0) > SHORT_MESSAGE;
      if (count === most || (!isLong && this.read(arrival).request?.type !== 'move')) break;
      count++;
    }
    return count;
  }

  /** Takes the moves that are next in line, up to `most` of them. */
  takeMoves(most: number): PendingMove[] {
    const moves: PendingMove[] = [];
    for (const arrival of this.arrivals) {
      const { request, refusal } = this.read(arrival);
      if (request?.type !== 'move' || moves.length >= most) break;
      moves.push({ request, refusal });
    }
    this.arrivals.splice(0, moves.length);
    return moves;
  }

  clear(): void {
    this.arrivals = [];
    this.size = 0;
  }

  private read(arrival: Arrival): Incoming {
    return (arrival.parsed ??= this.parse(arrival));
  }

  private parse({ text, isTooFast }: Arrival): Incoming {
    if (text === undefined)
      return { refusal: refuse('bad-json', 'Send JSON in a text frame, not a binary one.') };
    const parsed = parseClientMessage(this.gameSet, text);
    if (!parsed.ok) return { refusal: parsed, echo: parsed };
    if (!isTooFast) return { request: parsed.value };
    const refusal = refuse(
      'too-fast',
      `Slow down: a connection may send ${this.rate.perSecond} messages a second.`,
    );
    return { request: parsed.value, refusal };
  }
}
