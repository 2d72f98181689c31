import { LRUCache } from 'lru-cache';
import { accept, refuse } from '@mazecast/shared/basics/result';
import type { OddsTable } from '@mazecast/shared/odds/model';
import type { Review } from '@mazecast/shared/protocol/bodies';
import type { Replay } from '@mazecast/shared/protocol/replay';
import type { Answer } from '../basics/failures.js';
import type { Created, Table } from '../games/game-state.js';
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
  private readonly keys = new WeakMap<Created, string>();

  constructor(private readonly workers: Workers) {}

  /** Games look it up on every turn and do not keep it, or the cache would bound nothing. */
  known({ created }: Table): OddsTable | undefined {
    return this.tables.get(this.keyOf(created));
  }

  /** Rejects with `busy` when the queue is full. */
  solve({ created }: Table): Promise<OddsTable> {
    const key = this.keyOf(created);
    const { level, options } = created;
    const run = async (): Promise<OddsTable> => {
      const table = this.tables.get(key) ?? (await this.workers.run('solve', { level, options }));
      this.tables.set(key, table);
      return table;
    };
    const solving = this.solving.get(key) ?? run().finally(() => this.solving.delete(key));
    this.solving.set(key, solving);
    return solving;
  }

  async review(table: Table, readRecord: () => Promise<Replay>): Promise<Answer<Review>> {
    const { ruleset, state } = table.game;
    if (!ruleset.odds?.canSolve(state))
      return refuse('no-odds', ruleset.odds?.limit ?? `${ruleset.guide.title} has no odds.`);
    const solved = await this.solve(table);
    return accept(await this.workers.run('review', { record: await readRecord(), table: solved }));
  }

  private keyOf(created: Created): string {
    const { level, options, rulesetVersion } = created;
    const key =
      this.keys.get(created) ??
      hashOf(JSON.stringify([level.ruleset, rulesetVersion, level.floors, options]));
    this.keys.set(created, key);
    return key;
  }
}
