import { LRUCache } from 'lru-cache';
import { oncePer } from '@mazecast/shared/basics/once';
import { required, unwrap } from '@mazecast/shared/basics/result';
import type { OddsTable } from '@mazecast/shared/engine/odds';
import type { GameRecord, GameSetup } from '@mazecast/shared/engine/record';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { restoreGame } from '@mazecast/shared/games/playing';
import type { Review } from '@mazecast/shared/protocol/bodies';
import type { Caller } from '../basics/caller.js';
import { addTo } from '../basics/groups.js';
import { hashOf } from '../basics/secrets.js';
import type { JobTerms, Workers } from '../workers/workers.js';

const CACHE_BYTES = 64 * 1024 * 1024;
const POSITIONS_PER_MS = 20;
const TURNS_PER_MS = 100;

interface Solving {
  readonly table: Promise<OddsTable>;
  /** One for each who has asked. It says whether they still wait. */
  readonly wishes: (() => boolean)[];
}

const keyOf = oncePer(({ level, options, rulesetVersion }: GameSetup) =>
  hashOf(JSON.stringify([level.ruleset, rulesetVersion, level.floors, options])),
);

/** Solves each level once, off the main thread, and keeps the tables that were used last. */
export class Odds {
  private readonly tables = new LRUCache<string, OddsTable>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (table) => table.byteLength + 1000,
  });
  private readonly solving = new Map<string, Solving>();

  constructor(
    private readonly gameSet: GameSet,
    private readonly workers: Workers,
  ) {}

  /** Games look their table up on every turn. If they kept it, the cache's limit would free no memory. */
  known(setup: GameSetup): OddsTable | undefined {
    return this.tables.get(keyOf(setup));
  }

  /** Those who ask for one level share its job, which goes on while any of them wants it. It may reject with `busy`. */
  async solve(
    setup: GameSetup,
    { caller, isWanted }: Omit<JobTerms, 'costMs'>,
  ): Promise<OddsTable> {
    const wish = isWanted ?? (() => !caller?.account.isGone);
    const key = keyOf(setup);
    const table = this.tables.get(key);
    if (table) return table;
    const solving = this.solving.get(key) ?? this.startSolving(setup, caller, wish);
    solving.wishes.push(wish);
    return solving.table;
  }

  /** Reviews games that have odds, in their order. Those on one level make one job. It may reject with `busy`. */
  async review(records: readonly GameRecord[], caller?: Caller): Promise<Review[]> {
    const groups = new Map<string, GameRecord[]>();
    for (const record of records) addTo(groups, keyOf(record), record);
    const reviews = new Map<GameRecord, Review | undefined>();
    for (const group of groups.values()) {
      const table = await this.solve(required(group[0], 'a record'), { caller });
      const costMs = group.reduce((sum, { keys }) => sum + 1 + keys.length / TURNS_PER_MS, 0);
      const made = await this.workers.run('review', { records: group, table }, { caller, costMs });
      group.forEach((record, index) => reviews.set(record, made[index]));
    }
    return records.map((record) => required(reviews.get(record), 'a review'));
  }

  private startSolving(
    setup: GameSetup,
    caller: Caller | undefined,
    firstWish: () => boolean,
  ): Solving {
    const key = keyOf(setup);
    const { level, options, rulesetVersion } = setup;
    const { ruleset, state } = unwrap(restoreGame(this.gameSet, setup));
    const wishes = [firstWish];
    const terms = {
      caller,
      costMs: (ruleset.odds?.positions?.(state) ?? 0) / POSITIONS_PER_MS,
      isWanted: () => wishes.some((isWanted) => isWanted()),
    };
    const table = this.workers
      .run('solve', { level, options, rulesetVersion }, terms)
      .then((solved) => (this.tables.set(key, solved), solved))
      .finally(() => this.solving.delete(key));
    this.solving.set(key, { table, wishes });
    return { table, wishes };
  }
}
