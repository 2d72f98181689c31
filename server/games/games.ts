import { outcomeOf } from '@mazecast/shared/engine/record';
import type { Review } from '@mazecast/shared/protocol/bodies';
import { REPLAY_FORMAT, REPLAY_VERSION } from '@mazecast/shared/protocol/replay';
import type { Replay } from '@mazecast/shared/protocol/replay';
import { Interrupted } from '../basics/failures.js';
import type { Answer, Explain } from '../basics/failures.js';
import { newCode } from '../basics/secrets.js';
import type { Odds } from '../odds/odds.js';
import { Journal, pagesOf } from '../store/journal.js';
import { Registry } from '../store/registry.js';
import type { Store } from '../store/store.js';
import { gameFolding } from './game-state.js';
import type { Created, GameEntry } from './game-state.js';
import { LiveGame } from './live-game.js';
import type { LiveGameParts } from './live-game.js';

export const GAME_LOG = 'game:';
const MARK_GAP_MS = 60_000;
/** A game that nobody has touched for this long is no longer shown as live. */
const LIVE_MS = 30 * 60_000;
const MOST_LISTED = 50;

/** All games: those in memory, and the way to those in the store. */
export class Games extends Registry<LiveGame> {
  private readonly parts: LiveGameParts;

  constructor(store: Store, odds: Odds, explain: Explain) {
    const parts = { otherNodes: store.otherNodes, odds, explain };
    super({ store, explain }, async (id) => {
      const journal = await Journal.load(store, GAME_LOG + id, gameFolding);
      return journal && new LiveGame(id, journal, parts);
    });
    this.parts = parts;
  }

  /** Tries codes until one is free, and returns it. */
  async create(describe: (id: string) => Created): Promise<string> {
    for (;;) {
      const id = newCode();
      const journal = await Journal.create(this.store, GAME_LOG + id, gameFolding, describe(id));
      if (!journal) continue;
      const live = new LiveGame(id, journal, this.parts);
      this.add(live);
      await this.mark(live);
      return id;
    }
  }

  /** Does not load the game just to delete it, but tells those who are in it. */
  async remove(id: string): Promise<void> {
    await (this.find(id)?.journal.remove() ?? this.store.remove(GAME_LOG + id));
  }

  /** Updates the game's mark for the lobby and retention: once a minute while it is played, and at its end. */
  async mark(live: LiveGame): Promise<void> {
    const now = Date.now();
    if (live.isPlaying && now - live.markedAt < MARK_GAP_MS) return;
    live.markedAt = now;
    await this.store.mark(live.journal.log, {
      activeAt: now,
      listed: live.isPlaying && live.state.created.isPublic,
    });
  }

  async listLive<Value>(describe: (live: LiveGame) => Value): Promise<Value[]> {
    const logs = await this.store.listedSince(Date.now() - LIVE_MS, MOST_LISTED);
    const found = logs.map((log) =>
      this.use(log.slice(GAME_LOG.length), (live) =>
        live?.isPlaying ? [describe(live)] : [],
      ).catch(
        // A game under rules that this server lacks must not take the lobby down with it.
        (error: unknown) => {
          if (error instanceof Interrupted) return [];
          throw error;
        },
      ),
    );
    return (await Promise.all(found)).flat();
  }

  reviewOf(live: LiveGame): Promise<Answer<Review>> {
    return this.parts.odds.review(live.state.game, live.state.created, () => this.replayOf(live));
  }

  /** Moves are not kept in memory, so this reads them back. */
  async replayOf(live: LiveGame): Promise<Replay> {
    const { created } = live.state;
    const outcome = outcomeOf(live.state.game);
    const delays: number[] = [];
    let [keys, last] = ['', created.at];
    for await (const page of pagesOf(this.store, live.journal.log)) {
      for (const entry of page.map((text) => JSON.parse(text) as GameEntry)) {
        if (entry.type !== 'move' || keys.length === outcome.turn) continue;
        keys += entry.key;
        delays.push(Math.max(0, entry.at - last));
        last = entry.at;
      }
    }
    const { rulesetVersion, level, options, seed, position } = created;
    const about = {
      game: live.id,
      name: live.state.name,
      startedAt: new Date(created.at).toISOString(),
    };
    return {
      format: REPLAY_FORMAT,
      version: REPLAY_VERSION,
      ...about,
      rulesetVersion,
      level,
      options,
      seed,
      position,
      keys,
      delays,
      outcome,
    };
  }
}
