import { BEHIND_BYTES } from './socket-writer.js';
import type { Outlet } from './socket-writer.js';
import type { Pump } from './broadcast-scheduler.js';

export interface Subscription {
  readonly outlet: Outlet;
  /** The number of the next frame that this socket is owed. */
  cursor: number;
  /** Set while the socket is behind. */
  stopWaiting: (() => void) | undefined;
}

interface Joint {
  readonly from: number;
  readonly to: number;
  readonly bytes: Buffer;
}

/**
 * Sends the same frames to many sockets. A pass visits each socket once, and gives it all that it
 * is owed in one write, so the busier a game gets, the fewer writes each turn costs.
 */
export class Channel {
  private readonly subscriptions = new Set<Subscription>();
  private frames: Buffer[] = [];
  /** The number of `frames[0]`. */
  private base = 0;
  private pass: Iterator<Subscription, undefined> | undefined;
  private headAtPassStart = 0;
  private joint: Joint | undefined;

  /** `present` gives the frames that bring a socket up to date from nothing. */
  constructor(
    private readonly pump: Pump,
    private readonly present: () => Iterable<Buffer>,
  ) {}

  get size(): number {
    return this.subscriptions.size;
  }

  private get head(): number {
    return this.base + this.frames.length;
  }

  subscribe(outlet: Outlet): Subscription {
    const subscription = { outlet, cursor: 0, stopWaiting: undefined };
    this.subscriptions.add(subscription);
    this.skipToPresent(subscription);
    return subscription;
  }

  unsubscribe(subscription: Subscription): void {
    subscription.stopWaiting?.();
    this.subscriptions.delete(subscription);
  }

  publish(frame: Buffer): void {
    if (this.subscriptions.size === 0) return;
    if (this.frames.push(frame) === 1) this.pump.add(this);
  }

  /** Serves up to `quota` sockets. True if there is more to do. */
  advance(quota: number): boolean {
    if (!this.pass) {
      this.pass = this.subscriptions.values();
      this.headAtPassStart = this.head;
    }
    // Looking at all before writing to any is cheaper: each write evicts what the next look needs.
    const clear: Subscription[] = [];
    let seen = 0;
    for (let next; seen < quota && (next = this.pass.next().value); seen++) {
      if (this.owes(next) && next.outlet.isClear) clear.push(next);
      else this.serve(next);
    }
    for (const subscription of clear) {
      subscription.outlet.writeClear(this.takeFor(subscription));
      this.serve(subscription);
    }
    return seen === quota || this.finishPass();
  }

  serve(subscription: Subscription): void {
    while (this.owes(subscription)) {
      if (subscription.outlet.isBehind) return this.waitFor(subscription);
      subscription.outlet.writeNow(this.takeFor(subscription));
    }
  }

  private owes({ cursor, stopWaiting }: Subscription): boolean {
    return cursor < this.head && !stopWaiting;
  }

  private takeFor(subscription: Subscription): Buffer {
    const { bytes, to } = this.joinedFrom(subscription.cursor);
    subscription.cursor = to;
    return bytes;
  }

  private finishPass(): boolean {
    this.frames = this.frames.slice(this.headAtPassStart - this.base);
    this.base = this.headAtPassStart;
    this.pass = this.joint = undefined;
    return this.frames.length > 0;
  }

  /** Neighbours in a pass are mostly owed the same frames, so the last joint is kept. */
  private joinedFrom(from: number): Joint {
    if (this.joint?.from === from && this.joint.to === this.head) return this.joint;
    const parts: Buffer[] = [];
    let length = 0;
    for (
      let frame;
      length < BEHIND_BYTES && (frame = this.frames[from - this.base + parts.length]);
    ) {
      parts.push(frame);
      length += frame.length;
    }
    const to = from + parts.length;
    if (this.joint?.from === from && this.joint.to === to) return this.joint;
    const bytes = parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts, length);
    return (this.joint = { from, to, bytes });
  }

  private waitFor(subscription: Subscription): void {
    this.pump.skips++;
    subscription.stopWaiting = subscription.outlet.whenDrained(() =>
      this.skipToPresent(subscription),
    );
  }

  private skipToPresent(subscription: Subscription): void {
    subscription.stopWaiting = undefined;
    const frames = [...this.present()];
    subscription.cursor = this.head;
    for (const frame of frames) subscription.outlet.write(frame);
  }
}
