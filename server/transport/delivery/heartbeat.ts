import { CLOCK_GAP_MS } from '@mazecast/shared/protocol/constants';
import type { Outlet } from './outlet.js';
import { Rounds } from './rounds.js';

/** A ping must be answered before the next is due, so a quiet connection that is dead is gone within twice this. */
export const HEARTBEAT_SECONDS = 25;

/** Keeps proxies from closing quiet sockets, finds the connections that have vanished, and tells those that keep up the time. */
export class Heartbeat {
  private readonly pings: Rounds<Outlet>;
  private readonly clocks = new Rounds<Outlet>(CLOCK_GAP_MS / 2, 20, (outlet) => outlet.tick());

  constructor(periodSeconds: number) {
    this.pings = new Rounds(periodSeconds * 1000, 100, (connection) => {
      if (connection.unanswered++ > connection.patience) connection.terminate();
      else connection.ping?.();
    });
  }

  add(connection: Outlet): void {
    this.pings.add(connection);
    if (connection.keepsUp) this.clocks.add(connection);
  }

  delete(connection: Outlet): void {
    this.pings.delete(connection);
    if (connection.keepsUp) this.clocks.delete(connection);
  }

  stop(): void {
    this.pings.stop();
    this.clocks.stop();
  }
}
