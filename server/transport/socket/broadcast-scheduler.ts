interface Pumped {
  advance(quota: number): boolean;
}

/** How long sending may keep moves and joins waiting. */
const SLICE_MS = 2;
/** Sockets served before the next channel gets its turn. */
const QUOTA = 64;

/** Takes the channels that have frames to send in turns, so that a hall cannot hold up a small game. */
export class Pump {
  /** How often a socket has fallen behind. */
  skips = 0;
  private readonly busy = new Set<Pumped>();
  private isScheduled = false;

  add(channel: Pumped): void {
    this.busy.add(channel);
    // An idle pump starts in this turn of the event loop, once the frames that belong together are in.
    if (!this.isScheduled) process.nextTick(this.runSlice);
    this.isScheduled = true;
  }

  /** Sends everything that waits, however long it takes. */
  finish(): void {
    this.runUntil(Infinity);
  }

  private readonly runSlice = (): void => {
    this.runUntil(performance.now() + SLICE_MS);
    this.isScheduled = this.busy.size > 0;
    if (this.isScheduled) setImmediate(this.runSlice);
  };

  private runUntil(deadline: number): void {
    for (const channel of this.busy) {
      this.busy.delete(channel);
      if (channel.advance(QUOTA)) this.busy.add(channel);
      if (performance.now() > deadline) return;
    }
  }
}
