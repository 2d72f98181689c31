import { accept, required } from '@mazecast/shared/basics/result';
import { outcomeOf } from '@mazecast/shared/engine/record';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { oddsModelFor } from '@mazecast/shared/odds/chance';
import type { Review } from '@mazecast/shared/protocol/bodies';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import { REPLAY_FORMAT, type Replay } from '@mazecast/shared/protocol/replay';
import type { Caller } from '../basics/caller.js';
import type { Answer, Explain } from '../basics/failures.js';
import type { Metrics } from '../basics/metrics.js';
import { newCode } from '../basics/secrets.js';
import { inSlices } from '../basics/slices.js';
import type { StoredLevels } from '../levels/stored-levels.js';
import type { Odds } from '../odds/odds.js';
import { Journal, type Folding } from '../store/journal.js';
import { Registry } from '../store/registry.js';
import type { Store } from '../store/store.js';
import { gameFolding } from './game-folding.js';
import type {
  Created,
  CreatedEntry,
  Drawn,
  GameEntry,
  GameState,
  Membership,
  Moved,
} from './game-state.js';
import { LiveGame, type LiveGameParts } from './live-game.js';

export const GAME_LOG = 'game:';
const USE_GAP_MS = 60_000;
/** A game that nobody has touched for this long is no longer shown as live. */
const LIVE_MS = 30 * 60_000;
const MOST_LISTED = 50;

interface Parts {
  readonly gameSet: GameSet;
  readonly store: Store;
  readonly levels: StoredLevels;
  readonly odds: Odds;
  readonly metrics: Metrics;
  readonly explain: Explain;
  readonly maxTurns: number;
}

/** All games: those in memory, and the way to those in the store. */
export class Games extends Registry<LiveGame> {
  /** Told of a game whenever its last use is written: at its start, about once a minute while it is played, and at its end. */
  readonly observers = new Set<(live: LiveGame) => void>();
  private readonly parts: LiveGameParts;
  private readonly folding: Folding<GameState, GameEntry>;
  private readonly levels: StoredLevels;

  constructor({ gameSet, store, levels, odds, metrics, explain, maxTurns }: Parts) {
    const folding = gameFolding(gameSet, levels);
    const noteTurns = (live: LiveGame, { game: before }: GameState): void => {
      if (live.state.game === before) return;
      metrics.moves.inc(Math.max(0, live.state.game.turn - before.turn));
      this.recordUse(live).catch(explain);
    };
    const parts = { otherNodes: store.otherNodes, odds, explain, maxTurns, noteTurns };
    super({ store, explain }, async (id) => {
      const journal = await Journal.load(store, GAME_LOG + id, folding);
      return journal && new LiveGame(id, journal, parts);
    });
    this.parts = parts;
    this.folding = folding;
    this.levels = levels;
  }

  /** Tries codes until one is free, and returns it. */
  async create(describe: (id: string) => Created): Promise<string> {
    for (;;) {
      const id = newCode();
      const created = describe(id);
      const { level, attachment } = this.levels.refer(created.level);
      const first = { type: 'created', ...created, level } as const;
      const journal = await Journal.create(this.store, GAME_LOG + id, this.folding, first, {
        attachment,
      });
      if (!journal) continue;
      const live = new LiveGame(id, journal, this.parts);
      this.add(live);
      await this.recordUse(live);
      return id;
    }
  }

  /** About the size of the game's board. It does not load the game. */
  boardBytesOf(id: string): number {
    return this.find(id)?.boardBytes ?? 0;
  }

  /** Does not load the game just to delete it, but tells those who are in it. */
  async remove(id: string): Promise<void> {
    await (this.find(id)?.journal.remove() ?? this.store.remove(GAME_LOG + id));
  }

  /** Updates the game's last use for the lobby and retention: once a minute while it is played, and at its end. */
  async recordUse(live: LiveGame): Promise<void> {
    const now = Date.now();
    if (live.isPlaying && now - live.useRecordedAt < USE_GAP_MS) return;
    live.useRecordedAt = now;
    for (const observer of this.observers) observer(live);
    await this.store.setLastUse(live.journal.log, {
      activeAt: now,
      listed: live.isPlaying && live.state.created.isPublic,
    });
  }

  async listLive<Value>(describe: (live: LiveGame) => Value): Promise<Value[]> {
    const logs = await this.store.listedSince(Date.now() - LIVE_MS, MOST_LISTED);
    const look = (log: string): Promise<Value[]> =>
      this.useIfReadable(log.slice(GAME_LOG.length), (live) =>
        live?.isPlaying ? [describe(live)] : [],
      );
    return (await inSlices(logs, look, { atOnce: 10 })).flat();
  }

  /** The class that a stored game is in, if any, without loading the game. */
  async membershipOf(id: string): Promise<Membership | undefined> {
    const [first = ''] = await this.store.read(GAME_LOG + id, 0, 1);
    const entry = parseJsonObject(first);
    return entry.ok ? (entry.value as Partial<CreatedEntry>).class : undefined;
  }

  async reviewOf(live: LiveGame, caller: Caller): Promise<Answer<Review>> {
    const model = oddsModelFor(live.state.game);
    if (!model.ok) return model;
    const [review] = await this.parts.odds.review([await this.replayOf(live, caller)], caller);
    return accept(required(review, 'a review'));
  }

  /** Moves are not kept in memory, so this reads them back. */
  async replayOf(live: LiveGame, caller?: Caller): Promise<Replay> {
    const { created, kind, game } = live.state;
    const turns: (Moved | Drawn)[] = [];
    for await (const page of live.journal.pages()) {
      const entries = await inSlices(page, (text) => JSON.parse(text) as GameEntry, { caller });
      turns.push(...entries.filter((entry) => entry.type === 'move' || entry.type === 'cast'));
    }
    const { version, keys, steps } = kind.recordOf(turns);
    const { rulesetVersion, level, options, seed, position } = created;
    const about = {
      game: live.id,
      name: live.state.name,
      startedAt: new Date(created.at).toISOString(),
    };
    return {
      format: REPLAY_FORMAT,
      version,
      ...about,
      rulesetVersion,
      level,
      options,
      seed,
      position,
      steered: live.state.isSteered || undefined,
      keys,
      steps,
      delays: turns.map(({ at }, index) => Math.max(0, at - (turns[index - 1] ?? created).at)),
      outcome: outcomeOf(game),
    };
  }
}
