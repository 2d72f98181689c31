import type { Logger } from 'pino';
import { Unreadable, type Explain } from '../basics/failures.js';
import type { Classes } from '../classes/classes.js';
import { readNotice } from '../classes/directory.js';
import { allGamesOf, findStudent } from '../classes/state/class-state.js';
import { GAME_LOG, type Games } from '../games/games.js';
import { CLASS_LOG, QUEUE_LOG, type Store } from '../store/store.js';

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
    const { store, log } = this.parts;
    let removed = 0;
    // A notice is about to be taken, and so are the hand-ins that wait.
    const idle = async () =>
      (await store.idleSince(before, BATCH)).filter(
        (name) => !readNotice(name) && !name.startsWith(QUEUE_LOG),
      );
    for (let logs; (logs = await idle()).length > 0;) {
      for (const name of logs) if (await this.removeUnlessInClass(name)) removed++;
    }
    if (removed > 0) log.info({ removed }, 'deleted data past its retention time');
  }

  private async removeUnlessInClass(name: string): Promise<boolean> {
    const { store, games, classes, log } = this.parts;
    if (name.startsWith(GAME_LOG)) {
      const gameId = name.slice(GAME_LOG.length);
      if (await this.leaveToClass(gameId)) return false;
      await games.remove(gameId);
    }
    if (name.startsWith(CLASS_LOG)) {
      const code = name.slice(CLASS_LOG.length);
      await classes.useIfReadable(code, (found) => found && classes.delete(found));
      log.info({ class: code, by: 'retention' }, 'class deleted');
    }
    await store.remove(name);
    return true;
  }

  /** Takes a class's game out of the sweep, since it goes when its class does. False for any other game. */
  private async leaveToClass(gameId: string): Promise<boolean> {
    const { store, games, classes, explain } = this.parts;
    const membership = await games.membershipOf(gameId);
    if (!membership) return false;
    try {
      // A crash can leave a game that names a class which has never heard of it.
      const isListed = await classes.use(membership.code, (liveClass) =>
        allGamesOf(liveClass && findStudent(liveClass.state, membership.student)).some(
          ({ game }) => game === gameId,
        ),
      );
      if (isListed) await store.clearLastUse(GAME_LOG + gameId);
      return isListed;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      // A damaged class cannot delete its games, so this one is looked at again in a later sweep.
      explain(error);
      await store.setLastUse(GAME_LOG + gameId, { activeAt: Date.now(), listed: false });
      return true;
    }
  }
}
