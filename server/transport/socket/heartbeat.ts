import { time } from '../../basics/time.js';

interface Pingable {
  /** Pings sent since the connection was last heard. */
  unanswered: number;
  ping(): void;
  terminate(): void;
}

/** A ping must be answered before the next is due, so a dead connection is gone within twice this. */
export const HEARTBEAT_SECONDS = 25;
/** Connections take turns in groups, so that a hall is not pinged in one go. */
const GROUPS = 100;

/** Keeps proxies from closing quiet sockets, and finds the connections that have vanished. */
export class Heartbeat {
  private readonly groups = Array.from({ length: GROUPS }, () => new Set<Pingable>());
  private readonly timer;
  private added = 0;
  private beats = 0;

  constructor(periodSeconds: number) {
    this.timer = time.setInterval(() => this.beat(), (periodSeconds * 1000) / GROUPS).unref();
  }

  add(connection: Pingable): void {
    this.groups[this.added++ % GROUPS]?.add(connection);
  }

  delete(connection: Pingable): void {
    this.groups.some((group) => group.delete(connection));
  }

  stop(): void {
    time.clearInterval(this.timer);
  }

  private beat(): void {
    for (const connection of this.groups[this.beats++ % GROUPS] ?? []) {
      if (connection.unanswered++ > 0) connection.terminate();
      else connection.ping();
    }
  }
}
