import { LRUCache } from 'lru-cache';
import { required } from '@mazecast/shared/basics/result';
import type { OddsTable } from '@mazecast/shared/engine/odds';
import type { GameRecord, GameSetup } from '@mazecast/shared/engine/record';
import type { Review } from '@mazecast/shared/protocol/bodies';
import { addTo } from '../basics/groups.js';
import { hashOf } from '../basics/secrets.js';
import type { Workers } from '../workers/workers.js';

const CACHE_BYTES = 64 * 1024 * 1024;

/** Solves each level once, off the main thread, and keeps the tables that were used last. */
export class Odds {
  private readonly tables = new LRUCache<string, OddsTable>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (table) => table.byteLength + 1000,
  });
  private readonly solving = new Map<string, Promise<OddsTable>>();
  private readonly keys = new WeakMap<GameSetup, string>();

  constructor(private readonly workers: Workers) {}

  /** Games look their table up on every turn. If they kept it, the cache's limit would free no memory. */
  known(setup: GameSetup): OddsTable | undefined {
    return this.tables.get(this.keyOf(setup));
  }

  /** Rejects with `busy` when the queue is full. */
  solve(setup: GameSetup): Promise<OddsTable> {
    const key = this.keyOf(setup);
    const { level, options, rulesetVersion } = setup;
    const run = async (): Promise<OddsTable> => {
      const table =
        this.tables.get(key) ??
        (await this.workers.run('solve', { level, options, rulesetVersion }));
      this.tables.set(key, table);
      return table;
    };
    const solving = this.solving.get(key) ?? run().finally(() => this.solving.delete(key));
    this.solving.set(key, solving);
    return solving;
  }

  /** Reviews games that have odds, in their order. Those on one level make one job. It may reject with `busy`. */
  async review(records: readonly GameRecord[]): Promise<Review[]> {
    const groups = new Map<string, GameRecord[]>();
    for (const record of records) addTo(groups, this.keyOf(record), record);
    const reviews = new Map<GameRecord, Review | undefined>();
    for (const group of groups.values()) {
      const table = await this.solve(required(group[0], 'a record'));
      const made = await this.workers.run('review', { records: group, table });
      group.forEach((record, index) => reviews.set(record, made[index]));
    }
    return records.map((record) => required(reviews.get(record), 'a review'));
  }

  private keyOf(setup: GameSetup): string {
    const { level, options, rulesetVersion } = setup;
    const key =
      this.keys.get(setup) ??
      hashOf(JSON.stringify([level.ruleset, rulesetVersion, level.floors, options]));
    this.keys.set(setup, key);
    return key;
  }
}
