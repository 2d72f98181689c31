import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { time } from '../../basics/time.js';
import { BEHIND_BYTES } from '../../sessions/wire.js';
import type { BroadcastScheduler } from './broadcast-scheduler.js';
import { ChangeEncoder } from './change-encoder.js';
import { clockNow } from './clock.js';
import { frameOf } from './frames.js';
import { Outbox } from './outbox.js';
import { Receipts } from './receipts.js';
import type { Wishes } from './wishes.js';

/** Nothing that we send on purpose queues this much, so the client has stopped reading for good. */
export const HOPELESS_BYTES = 8 * 1024 * 1024;

/** How often a client is asked what it has received, and how much may always be on the way beyond that. */
const USUAL_PACE = { askBytes: 64 * 1024, leastBytes: BEHIND_BYTES };
const KEEPING_UP = { askBytes: 2048, leastBytes: 2048 };
/** News that would arrive later than this gives way to newer news. */
const LATE_MS = 1300;
/** A client that reads at least so much between two heartbeats is never dropped. */
const SLOWEST_BYTES_PER_BEAT = 25_000;

/**
 * The way out to one client, over any transport. It sends no more than the client's link carries, and
 * holds the rest back, where newer news can still take its place.
 */
export abstract class Outlet {
  /** Heartbeats since the client was last heard. */
  unanswered = 0;
  readonly keepsUp: boolean;
  /** Whether it takes whole frames, with nothing held back. */
  protected isPlain: boolean;
  protected isReadingWanted = true;
  private readonly pace: typeof USUAL_PACE;
  private readonly encoder: ChangeEncoder | undefined;
  private unaskedBytes = 0;
  /** Counts what this client alone was sent, and not broadcasts. */
  private sentBytes = 0;
  // These are made when first needed, since most clients in a hall need none.
  private receipts: Receipts | undefined;
  private outbox: Outbox | undefined;
  private whenNotBehind: Set<() => void> | undefined;
  private isThinningDue = false;
  private isSkipping = false;
  private isFlushDue = false;
  private isClockDue: boolean;

  constructor(
    { wantsChanges, keepsUp }: Wishes,
    protected readonly scheduler: BroadcastScheduler,
  ) {
    this.keepsUp = this.isClockDue = keepsUp;
    this.pace = keepsUp ? KEEPING_UP : USUAL_PACE;
    this.encoder = wantsChanges ? new ChangeEncoder() : undefined;
    this.isPlain = !wantsChanges && !keepsUp;
  }

  /** What the transport has been given, and still holds in this process. */
  protected abstract readonly queuedBytes: number;

  /** Frames may wait until `flush`, to leave together. */
  protected abstract write(frame: Buffer): void;
  protected flush?(): void;
  /** For a client that says only when asked what it has received. The answer goes to `noteReceipt`. */
  protected askForReceipt?(position: number): void;
  /** For a client that would otherwise stay silent. */
  ping?(): void;
  abstract terminate(): void;

  get isBehind(): boolean {
    return this.queuedBytes > BEHIND_BYTES || (this.outbox?.bytes ?? 0) > BEHIND_BYTES;
  }

  /** A slow reader cannot answer a heartbeat before it has read its way there. */
  get patience(): number {
    return Math.floor((this.receipts?.bytesToNextAnswer ?? 0) / SLOWEST_BYTES_PER_BEAT);
  }

  keepAlive(): void {
    this.unanswered = 0;
  }

  /** The time goes along with other messages where it can, since a write of its own would cost far more. */
  tick(): void {
    if (this.isClockDue) this.sendClock();
    else this.isClockDue = true;
  }

  /** For what must arrive. It waits only where news is waiting ahead of it. */
  send(message: ServerMessage): void {
    if (this.isClockDue) this.sendClock();
    this.sentBytes += frameOf(message).length;
    // A program that plays on without ever answering a ping must still get its answers.
    if (this.outbox && !this.keepsUp && !this.receipts?.hasAnswered) this.sendAllHeld();
    if (this.outbox) this.outbox.add(message, false);
    else this.encodeAndWrite(message);
    // What is sent in one turn of the event loop leaves in one write.
    if (!this.isFlushDue) process.nextTick(() => this.flushNow());
    this.isFlushDue = true;
  }

  sendNews(messages: readonly ServerMessage[]): void {
    if (this.isClockDue) this.sendClock();
    for (const message of messages) {
      if (!this.outbox && this.hasRoom) this.encodeAndWrite(message);
      else (this.outbox ??= new Outbox()).add(message, true);
    }
    if (this.outbox) this.holdBack();
    this.flush?.();
  }

  takeSentBytes(): number {
    const { sentBytes } = this;
    this.sentBytes = 0;
    return sentBytes;
  }

  /** Only for an outlet that is behind; any other may never drain. Returns the function that calls it off. */
  whenDrained(action: () => void): () => void {
    (this.whenNotBehind ??= new Set()).add(action);
    return () => this.whenNotBehind?.delete(action);
  }

  noteReceipt(position: number): void {
    this.keepAlive();
    this.receipts?.answer(position);
    this.goOn();
  }

  /** Sends what has been held back, as far as there is room now. */
  goOn(): void {
    const { outbox } = this;
    this.thinIfLate();
    for (let message; this.hasRoom && (message = outbox?.take());) this.encodeAndWrite(message);
    if (outbox?.isEmpty) [this.outbox, this.isSkipping] = [undefined, false];
    this.flush?.();
    this.updateIsPlain();
    const actions = this.whenNotBehind;
    if (!actions || this.isBehind) return;
    this.whenNotBehind = undefined;
    for (const action of actions) action();
  }

  protected sendAllHeld(): void {
    const { outbox } = this;
    this.outbox = undefined;
    for (let message; (message = outbox?.take());) this.encodeAndWrite(message);
  }

  /** For every byte that is written. */
  protected count(bytes: number): void {
    if ((this.unaskedBytes += bytes) >= this.pace.askBytes) this.ask();
  }

  protected ask(): void {
    const receipts = (this.receipts ??= new Receipts());
    receipts.ask(this.unaskedBytes);
    this.unaskedBytes = 0;
    this.askForReceipt?.(receipts.position);
    this.updateIsPlain();
  }

  private flushNow(): void {
    this.isFlushDue = false;
    this.flush?.();
  }

  private sendClock(): void {
    this.isClockDue = false;
    this.send(clockNow());
  }

  private get hasRoom(): boolean {
    if (this.queuedBytes > BEHIND_BYTES) return false;
    // Receipts cannot be heard while the client is not being read.
    if (!this.receipts || !this.isReadingWanted) return true;
    const bytes = this.receipts.bytesOnTheWay(this.unaskedBytes);
    return bytes < this.pace.leastBytes || bytes < this.receipts.promptBytes;
  }

  private updateIsPlain(): void {
    this.isPlain = !this.encoder && !this.keepsUp && !this.outbox && this.hasRoom;
  }

  private encodeAndWrite(message: ServerMessage): void {
    const frame = this.encoder?.frameOf(message) ?? frameOf(message);
    this.write(frame);
    this.count(frame.length);
  }

  /** The timer bounds what a stalled client can make the server hold. */
  private holdBack(): void {
    this.isPlain = false;
    if (this.isThinningDue) return;
    this.isThinningDue = true;
    const look = (): void => {
      this.isThinningDue = false;
      this.goOn();
      if (this.outbox?.hasFreshNews) this.holdBack();
    };
    time.setTimeout(look, LATE_MS / 4).unref();
  }

  private thinIfLate(): void {
    const { outbox, receipts } = this;
    if (!outbox?.hasFreshNews || outbox.waitedMs + (receipts?.delayMs ?? 0) < LATE_MS) return;
    if (!outbox.thin() || this.isSkipping) return;
    this.isSkipping = true;
    this.scheduler.skips++;
  }
}
