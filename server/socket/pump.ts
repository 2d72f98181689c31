interface Pumped {
  advance(quota: number): boolean;
}

/** How long sending may keep moves and joins waiting. */
const SLICE_MS = 1;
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
    this.schedule();
  }

  /** Sends everything that waits, however long it takes. */
  finish(): void {
    this.runUntil(Infinity);
  }

  private schedule(): void {
    if (this.isScheduled || this.busy.size === 0) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      this.runUntil(performance.now() + SLICE_MS);
      this.schedule();
    });
  }

  private runUntil(deadline: number): void {
    for (const channel of this.busy) {
      this.busy.delete(channel);
      if (channel.advance(QUOTA)) this.busy.add(channel);
      if (performance.now() > deadline) return;
    }
  }
}
