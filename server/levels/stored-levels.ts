import { LRUCache } from 'lru-cache';
import { widthOf } from '@mazecast/shared/engine/grid';
import type { Level } from '@mazecast/shared/engine/level';
import { Unreadable } from '../basics/failures.js';
import { hashOf } from '../basics/secrets.js';
import { DAMAGED } from '../store/journal.js';
import type { Attachment, Store } from '../store/store.js';

/** How an entry names a level. The floors are an attachment, which is stored once however many entries use it. */
export interface LevelReference extends Omit<Level, 'floors'> {
  readonly hash: string;
}

type Floors = Level['floors'];

const CACHE_BYTES = 32 * 1024 * 1024;

/** Turns levels into references and back. All the games on one level share one copy of its floors. */
export class StoredLevels {
  private readonly floors = new LRUCache<string, Floors>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (floors) =>
      floors.reduce((sum, rows) => sum + rows.length * (widthOf(rows) + 32), 1),
    fetchMethod: (hash) => this.load(hash),
    // Without this, making room for another level would fail those who wait for this one.
    ignoreFetchAbort: true,
  });
  private readonly hashes = new WeakMap<Floors, string>();

  constructor(private readonly store: Store) {}

  /** The attachment must be stored together with the entry that holds the reference. */
  refer({ name, ruleset, floors }: Level): { level: LevelReference; attachment: Attachment } {
    const content = (): string => JSON.stringify(floors);
    const hash = this.hashes.get(floors) ?? hashOf(content());
    if (!this.floors.has(hash)) this.floors.set(hash, frozen(floors));
    this.hashes.set(floors, hash);
    return { level: { name, ruleset, hash }, attachment: { hash, content } };
  }

  async resolve({ name, ruleset, hash }: LevelReference): Promise<Level> {
    return { name, ruleset, floors: await this.floors.forceFetch(hash) };
  }

  private async load(hash: string): Promise<Floors> {
    const content = await this.store.readAttachment(hash);
    if (content === undefined || hashOf(content) !== hash)
      throw new Unreadable(`level ${hash}`, DAMAGED, 'The level is missing, or has been changed.');
    const floors = frozen(JSON.parse(content) as Floors);
    this.hashes.set(floors, hash);
    return floors;
  }
}

/** Frozen boards let the rules share what they work out about each: see `oncePerBoard`. */
function frozen(floors: Floors): Floors {
  for (const rows of floors) Object.freeze(rows);
  return floors;
}
