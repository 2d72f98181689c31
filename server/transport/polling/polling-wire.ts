import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Answer } from '../../basics/failures.js';
import { time } from '../../basics/time.js';
import type { Topic } from '../../games/publishing.js';
import type { Subscription, Wire } from '../../sessions/wire.js';
import type { BroadcastScheduler } from '../delivery/broadcast-scheduler.js';
import { Channel } from '../delivery/channel.js';
import { textIn } from '../delivery/frames.js';
import { HOPELESS_BYTES, Outlet } from '../delivery/outlet.js';
import type { Wishes } from '../delivery/wishes.js';

export const NO_CONNECTION = refuse('no-connection', 'The connection has ended. Open another.');

/** Messages that went out in one answer. */
interface Batch {
  readonly lines: string;
  readonly bytes: number;
}

/** One client that fetches its messages over HTTP, as a session sees it. */
export class PollingWire extends Outlet implements Wire {
  isOpen = true;
  protected queuedBytes = 0;
  private unfetched: Buffer[] = [];
  private fetches = 0;
  private receivedBytes = 0;
  /** Kept until the next fetch shows that it has arrived. */
  private lastBatch: Batch | undefined;
  private answerFetch: (() => void) | undefined;

  constructor(
    readonly shareUrl: string,
    wishes: Wishes,
    scheduler: BroadcastScheduler,
    private readonly forget: () => void,
  ) {
    super(wishes, scheduler);
  }

  get takesMessages(): boolean {
    return this.isReadingWanted;
  }

  subscribe(topic: Topic): Subscription {
    return Channel.of(topic, this.scheduler).subscribe(this);
  }

  setReading(isWanted: boolean): void {
    this.isReadingWanted = isWanted;
  }

  /** Gives all that waits, or else waits up to `waitMs` for something. A repeated `number` gets the same again. */
  async fetch(number: number, waitMs: number): Promise<Answer<string>> {
    if (number === this.fetches + 1 && !this.answerFetch) this.beginBatch();
    if (number !== this.fetches)
      return refuse(
        'bad-message',
        `"number" must be ${this.fetches + 1}, once the last has been answered.`,
      );
    if (!this.lastBatch && this.unfetched.length === 0) await this.waitForNews(waitMs);
    if (!this.isOpen) return NO_CONNECTION;
    return accept((this.lastBatch ??= this.takeBatch()).lines);
  }

  close(): void {
    this.isOpen = false;
    this.answerFetch?.();
  }

  terminate(): void {
    this.forget();
  }

  protected write(frame: Buffer): void {
    if (!this.isOpen) return;
    if (this.queuedBytes > HOPELESS_BYTES) return this.terminate();
    this.queuedBytes += frame.length;
    if (this.unfetched.push(frame) === 1 && this.answerFetch) time.setImmediate(this.answerFetch);
  }

  /** Each fetch is the receipt for the one before. */
  private beginBatch(): void {
    const bytes = this.lastBatch?.bytes ?? 0;
    this.fetches++;
    this.lastBatch = undefined;
    this.queuedBytes -= bytes;
    this.noteReceipt((this.receivedBytes += bytes));
  }

  private waitForNews(waitMs: number): Promise<void> {
    this.answerFetch?.();
    return new Promise((resolve) => {
      const answer = (): void => {
        time.clearTimeout(timer);
        if (this.answerFetch === answer) this.answerFetch = undefined;
        resolve();
      };
      const timer = time.setTimeout(answer, waitMs);
      this.answerFetch = answer;
    });
  }

  private takeBatch(): Batch {
    const frames = this.unfetched;
    this.unfetched = [];
    return {
      lines: frames.map((frame) => `${textIn(frame).toString()}\n`).join(''),
      bytes: frames.reduce((sum, { length }) => sum + length, 0),
    };
  }
}
