import type { Socket } from 'node:net';
import { time } from './real-time.js';

/** Beyond this the sender is made to wait, as on a real network. */
const MOST_BYTES_IN_TRANSIT = 4 * 1024 * 1024;
/** A throttled line passes its bytes on in pieces that take this long. */
const PIECE_MS = 20;

export interface Conditions {
  delayMs: number;
  isStalled: boolean;
  /** All of a line's connections share it. */
  bandwidth: { readonly bytesPerSecond: number; freeAt: number } | undefined;
}

interface Parcel {
  /** Undefined for the end of the stream, which travels like any bytes. */
  bytes: Buffer | undefined;
  readonly dueAt: number;
}

/** Carries one direction of one connection, in order. */
export class Relay {
  private readonly inTransit: Parcel[] = [];
  private bytesInTransit = 0;
  private timer: NodeJS.Timeout | undefined;
  /** The next piece's share of the bandwidth. */
  private booking:
    { readonly of: object; readonly size: number; readonly endsAt: number } | undefined;
  private onIdle: (() => void) | undefined;

  constructor(
    private readonly from: Socket,
    private readonly to: Socket,
    private readonly conditions: Readonly<Conditions>,
  ) {
    from.on('data', (bytes: Buffer) => this.accept(bytes)).on('end', () => this.accept(undefined));
    to.on('drain', () => this.advance());
    this.advance();
  }

  /** Delivers what is due. Call it when the conditions have changed. */
  advance(): void {
    const { from, to, inTransit, conditions } = this;
    time.clearTimeout(this.timer);
    for (let parcel; !conditions.isStalled && (parcel = inTransit[0]);) {
      const earlyMs = this.dueAt(parcel) - time.now();
      if (earlyMs > 0) {
        this.timer = time.setTimeout(() => this.advance(), earlyMs);
        break;
      }
      this.deliver(parcel);
    }
    const isFull = to.writableNeedDrain || this.bytesInTransit > MOST_BYTES_IN_TRANSIT;
    if (conditions.isStalled || isFull) from.pause();
    else from.resume();
    if (conditions.isStalled || inTransit.length === 0) this.onIdle?.();
  }

  /** Runs `action` once nothing is under way. */
  whenIdle(action: () => void): void {
    this.onIdle = action;
    this.advance();
  }

  /** Loses whatever is in transit. */
  stop(): void {
    time.clearTimeout(this.timer);
    this.inTransit.length = 0;
    this.onIdle = undefined;
  }

  private accept(bytes: Buffer | undefined): void {
    if (this.to.destroyed) return;
    this.inTransit.push({ bytes, dueAt: time.now() + this.conditions.delayMs });
    this.bytesInTransit += bytes?.length ?? 0;
    this.advance();
  }

  private dueAt({ bytes, dueAt }: Parcel): number {
    const { bandwidth } = this.conditions;
    if (this.booking?.of !== bandwidth) this.booking = undefined;
    if (!bandwidth || !bytes || dueAt > time.now()) return dueAt;
    if (this.booking) return this.booking.endsAt;
    const bytesPerMs = bandwidth.bytesPerSecond / 1000;
    const size = Math.min(bytes.length, Math.ceil(bytesPerMs * PIECE_MS));
    // A timer that fires late must not cost bandwidth.
    const startsAt = Math.max(bandwidth.freeAt, dueAt, time.now() - PIECE_MS);
    bandwidth.freeAt = startsAt + size / bytesPerMs;
    this.booking = { of: bandwidth, size, endsAt: bandwidth.freeAt };
    return bandwidth.freeAt;
  }

  private deliver(parcel: Parcel): void {
    const bytes = parcel.bytes?.subarray(0, this.booking?.size);
    this.booking = undefined;
    parcel.bytes = parcel.bytes?.subarray(bytes?.length);
    if (!parcel.bytes?.length) this.inTransit.shift();
    this.bytesInTransit -= bytes?.length ?? 0;
    if (!this.to.writable) return;
    if (bytes) this.to.write(bytes);
    else this.to.end();
  }
}
