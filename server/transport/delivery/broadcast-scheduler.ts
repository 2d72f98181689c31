import { time } from '../../basics/time.js';

interface BusyChannel {
  advance(): boolean;
}

/** How long sending may keep moves and joins waiting. */
const SLICE_MS = 2;

/** Takes the channels that have frames to send in turns, so that a hall cannot hold up a small game. */
export class BroadcastScheduler {
  /** How often a socket has fallen behind. */
  skips = 0;
  private readonly busy = new Set<BusyChannel>();
  private isScheduled = false;

  add(channel: BusyChannel): void {
    this.busy.add(channel);
    // nextTick is late enough for all the boards of one commit to be in, and earlier than any other I/O.
    if (!this.isScheduled) process.nextTick(this.runSlice);
    this.isScheduled = true;
  }

  /** Sends everything that waits, however long it takes. */
  finish(): void {
    this.runUntil(Infinity);
  }

  private readonly runSlice = (): void => {
    this.runUntil(time.now() + SLICE_MS);
    this.isScheduled = this.busy.size > 0;
    if (this.isScheduled) time.setImmediate(this.runSlice);
  };

  private runUntil(deadline: number): void {
    for (const channel of this.busy) {
      this.busy.delete(channel);
      if (channel.advance()) this.busy.add(channel);
      if (time.now() > deadline) return;
    }
  }
}
