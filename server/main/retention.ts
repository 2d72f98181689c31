import type { Logger } from 'pino';
import type { Explain } from '../basics/failures.js';
import { CLASS_LOG } from '../classes/classes.js';
import type { Classes } from '../classes/classes.js';
import { GAME_LOG } from '../games/games.js';
import type { Games } from '../games/games.js';
import type { Store } from '../store/store.js';

interface Parts {
  readonly store: Store;
  readonly games: Games;
  readonly classes: Classes;
  readonly log: Logger;
  readonly explain: Explain;
}

const DAY_MS = 24 * 60 * 60_000;
const SWEEP_GAP_MS = 60 * 60_000;
const BATCH = 100;

/** Deletes what has been idle for too long. */
export class Retention {
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: Parts) {}

  /** Sweeps now, and then every hour. */
  start(days: number): void {
    const sweep = (): void =>
      void this.removeIdle(Date.now() - days * DAY_MS).catch(this.parts.explain);
    this.timer = setInterval(sweep, SWEEP_GAP_MS).unref();
    sweep();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  async removeIdle(before: number): Promise<void> {
    const { store, games, classes, log } = this.parts;
    let removed = 0;
    for (
      let logs;
      (logs = await store.idleSince(before, BATCH)).length > 0;
      removed += logs.length
    ) {
      for (const name of logs) {
        if (name.startsWith(GAME_LOG)) await games.remove(name.slice(GAME_LOG.length));
        if (name.startsWith(CLASS_LOG))
          await classes.use(
            name.slice(CLASS_LOG.length),
            (found) => found && classes.delete(found),
          );
        await store.remove(name);
      }
    }
    if (removed > 0) log.info({ removed }, 'deleted data past its retention time');
  }
}
