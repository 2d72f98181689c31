import { outcomeOf } from '@mazecast/shared/engine/record';
import type { Review } from '@mazecast/shared/protocol/bodies';
import { REPLAY_FORMAT, REPLAY_VERSION } from '@mazecast/shared/protocol/replay';
import type { Replay } from '@mazecast/shared/protocol/replay';
import type { Answer } from '../basics/failures.js';
import { newCode } from '../basics/secrets.js';
import { Journal, pagesOf } from '../store/journal.js';
import { Registry } from '../store/registry.js';
import { LiveGame } from './live-game.js';
import type { GameParts } from './live-game.js';
import { gameFolding } from './game-state.js';
import type { Created, GameEntry } from './game-state.js';

export const GAME_LOG = 'game:';
const MARK_GAP_MS = 60_000;
/** A game that nobody has touched for this long is no longer shown as live. */
const LIVE_MS = 30 * 60_000;
const MOST_LISTED = 50;

/** All games: those in memory, and the way to those in the store. */
export class Games extends Registry<LiveGame> {
  constructor(private readonly parts: GameParts) {
    super(parts, async (id) => {
      const journal = await Journal.load(parts.store, GAME_LOG + id, gameFolding);
      return journal && new LiveGame(id, journal, parts);
    });
  }

  /** Tries codes until one is free, and returns it. */
  async create(describe: (id: string) => Created): Promise<string> {
    for (;;) {
      const id = newCode();
      const journal = await Journal.create(this.store, GAME_LOG + id, gameFolding, describe(id));
      if (!journal) continue;
      const game = new LiveGame(id, journal, this.parts);
      this.add(game);
      await this.mark(game);
      return id;
    }
  }

  /** Does not load the game just to delete it, but tells those who are in it. */
  async remove(id: string): Promise<void> {
    await (this.find(id)?.journal.remove() ?? this.store.remove(GAME_LOG + id));
  }

  /** Keeps the lobby and retention roughly informed. A game's end is always written. */
  async mark(game: LiveGame): Promise<void> {
    const now = Date.now();
    if (game.isPlaying && now - game.markedAt < MARK_GAP_MS) return;
    game.markedAt = now;
    await this.store.mark(game.journal.log, {
      activeAt: now,
      listed: game.isPlaying && game.table.created.isPublic,
    });
  }

  async listLive<Value>(describe: (game: LiveGame) => Value): Promise<Value[]> {
    const logs = await this.store.listedSince(Date.now() - LIVE_MS, MOST_LISTED);
    const found = logs.map((log) =>
      this.use(log.slice(GAME_LOG.length), (game) => (game?.isPlaying ? [describe(game)] : [])),
    );
    return (await Promise.all(found)).flat();
  }

  reviewOf(game: LiveGame): Promise<Answer<Review>> {
    return this.parts.odds.review(game.table, () => this.replayOf(game));
  }

  /** Moves are not kept in memory, so this reads them back. */
  async replayOf(game: LiveGame): Promise<Replay> {
    const { created } = game.table;
    const outcome = outcomeOf(game.table.game);
    const delays: number[] = [];
    let [keys, last] = ['', created.at];
    for await (const page of pagesOf(this.store, game.journal.log)) {
      for (const entry of page.map((text) => JSON.parse(text) as GameEntry)) {
        if (entry.type !== 'move' || keys.length === outcome.turn) continue;
        keys += entry.key;
        delays.push(Math.max(0, entry.at - last));
        last = entry.at;
      }
    }
    const { rulesetVersion, level, options, seed, position } = created;
    const about = {
      game: game.id,
      name: game.table.name,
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
