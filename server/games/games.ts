import { accept, required } from '@mazecast/shared/basics/result';
import type { CastStep } from '@mazecast/shared/engine/cast';
import { outcomeOf } from '@mazecast/shared/engine/record';
import { oddsModelFor } from '@mazecast/shared/odds/chance';
import type { Review } from '@mazecast/shared/protocol/bodies';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import {
  CAST_REPLAY_VERSION,
  REPLAY_FORMAT,
  REPLAY_VERSION,
} from '@mazecast/shared/protocol/replay';
import type { Replay } from '@mazecast/shared/protocol/replay';
import type { Account } from '../basics/account.js';
import type { Answer, Explain } from '../basics/failures.js';
import { costOfBytes, REQUEST_MS } from '../basics/main-thread.js';
import { Pacer } from '../basics/pacer.js';
import { newCode } from '../basics/secrets.js';
import type { StoredLevels } from '../levels/stored-levels.js';
import type { Odds } from '../odds/odds.js';
import { Journal, pagesOf } from '../store/journal.js';
import type { Folding } from '../store/journal.js';
import { Registry } from '../store/registry.js';
import type { Store } from '../store/store.js';
import { gameFolding } from './game-state.js';
import type { Created, CreatedEntry, GameEntry, GameState, Membership } from './game-state.js';
import { LiveGame } from './live-game.js';
import type { LiveGameParts } from './live-game.js';

export const GAME_LOG = 'game:';
const MARK_GAP_MS = 60_000;
/** A game that nobody has touched for this long is no longer shown as live. */
const LIVE_MS = 30 * 60_000;
const MOST_LISTED = 50;

/** All games: those in memory, and the way to those in the store. */
export class Games extends Registry<LiveGame> {
  /** Told of a game whenever its mark is written: at its start, about once a minute while it is played, and at its end. */
  readonly observers = new Set<(live: LiveGame) => void>();
  private readonly parts: LiveGameParts;
  private readonly folding: Folding<GameState, GameEntry>;

  constructor(
    store: Store,
    private readonly levels: StoredLevels,
    odds: Odds,
    explain: Explain,
  ) {
    const folding = gameFolding(levels);
    const parts = { otherNodes: store.otherNodes, odds, explain };
    super({ store, explain }, async (id) => {
      const journal = await Journal.load(store, GAME_LOG + id, folding);
      return journal && new LiveGame(id, journal, parts);
    });
    this.parts = parts;
    this.folding = folding;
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
      await this.mark(live);
      return id;
    }
  }

  /** About the CPU time that one board of the game takes. It does not load the game. */
  boardCostOf(id: string): number {
    return REQUEST_MS + costOfBytes(this.find(id)?.boardBytes ?? 0);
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
    for (const observer of this.observers) observer(live);
    await this.store.mark(live.journal.log, {
      activeAt: now,
      listed: live.isPlaying && live.state.created.isPublic,
    });
  }

  async listLive<Value>(describe: (live: LiveGame) => Value): Promise<Value[]> {
    const logs = await this.store.listedSince(Date.now() - LIVE_MS, MOST_LISTED);
    const found: Value[][] = [];
    await new Pacer().each([...logs.entries()], 10, async ([place, log]) => {
      found[place] = await this.useIfReadable(log.slice(GAME_LOG.length), (live) =>
        live?.isPlaying ? [describe(live)] : [],
      );
    });
    return found.flat();
  }

  /** The class that a stored game is in, if any, without loading the game. */
  async membershipOf(id: string): Promise<Membership | undefined> {
    const [first = ''] = await this.store.read(GAME_LOG + id, 0, 1);
    const entry = parseJsonObject(first);
    return entry.ok ? (entry.value as Partial<CreatedEntry>).class : undefined;
  }

  async reviewOf(live: LiveGame, account: Account): Promise<Answer<Review>> {
    const model = oddsModelFor(live.state.game);
    if (!model.ok) return model;
    const [review] = await this.parts.odds.review([await this.replayOf(live, account)], account);
    return accept(required(review, 'a review'));
  }

  /** Moves are not kept in memory, so this reads them back. */
  async replayOf(live: LiveGame, account: Account): Promise<Replay> {
    const { created } = live.state;
    const outcome = outcomeOf(live.state.game);
    const [delays, steps]: [number[], CastStep[]] = [[], []];
    let [keys, last] = ['', created.at];
    for await (const page of pagesOf(this.store, live.journal.log, new Pacer(account))) {
      for (const entry of page.map((text) => JSON.parse(text) as GameEntry)) {
        if (entry.type === 'cast') steps.push(entry.step);
        else if (entry.type === 'move' && keys.length < outcome.turn) keys += entry.key;
        else continue;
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
      version: created.cast ? CAST_REPLAY_VERSION : REPLAY_VERSION,
      ...about,
      rulesetVersion,
      level,
      options,
      seed,
      position,
      keys,
      steps: created.cast && steps,
      delays,
      outcome,
    };
  }
}
