import { setTimeout as sleep } from 'node:timers/promises';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import { Batch } from '../../basics/batch.js';
import type { Explain } from '../../basics/failures.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Odds } from '../../odds/odds.js';
import type { Classes } from '../classes.js';
import { givenAwayIn } from './given-away.js';
import { scoreOf } from './scores.js';

const GAP_MS = 250;
const GAMES_AT_ONCE = 200;
/** Past this backlog, games are let go. Their outcomes are worked out when the results are first asked for. */
const MOST_WAITING = 10_000;
/** A server that stops gives the reviews this long, since solving one maze can take many seconds. */
const STOPPING_MS = 2000;

interface Parts {
  readonly games: Games;
  readonly classes: Classes;
  readonly odds: Odds;
  readonly explain: Explain;
}

/** Follows the games of all classes on this node. It records the use of a class that is played in, and keeps each game's outcome. */
export class Bookkeeper {
  private readonly waiting = new Set<LiveGame>();
  private readonly batch = new Batch(() => void this.catchUp());
  private readonly queue = new TaskQueue();

  constructor(private readonly parts: Parts) {
    parts.games.observers.add((live) => {
      if (!live.state.created.class || this.waiting.size >= MOST_WAITING) return;
      this.waiting.add(live);
      this.batch.request(GAP_MS);
    });
  }

  /** Deals with all that waits. It never rejects. */
  catchUp(): Promise<void> {
    return this.queue.run(async () => {
      while (this.waiting.size > 0) {
        const lives = [...this.waiting].slice(0, GAMES_AT_ONCE);
        for (const live of lives) this.waiting.delete(live);
        await this.record(lives).catch(this.parts.explain);
      }
    });
  }

  /** The same, but it waits only a moment. */
  async tryToCatchUp(): Promise<void> {
    await Promise.race([this.catchUp(), sleep(STOPPING_MS, undefined, { ref: false })]);
  }

  private async record(lives: readonly LiveGame[]): Promise<void> {
    const { games, classes, odds } = this.parts;
    const classCodeOf = (live: LiveGame): string => live.state.created.class?.code ?? '';
    const finished = lives.filter((live) => !live.isPlaying);
    const givenAway = await givenAwayIn(finished, games, odds);
    for (const code of new Set(lives.map(classCodeOf))) {
      await classes.useIfReadable(code, async (liveClass) => {
        if (!liveClass) return;
        for (const live of finished.filter((each) => classCodeOf(each) === code))
          liveClass.outcomes.keep({ ...scoreOf(live), givenAway: givenAway.get(live.id) });
        await liveClass.outcomes.store();
        await classes.recordUse(liveClass);
      });
    }
  }
}
