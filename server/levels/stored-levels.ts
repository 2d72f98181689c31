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
  private readonly floors = new LRUCache<string, Floors>({ maxSize: CACHE_BYTES });
  private readonly hashes = new WeakMap<Floors, string>();
  private readonly loading = new Map<string, Promise<Floors>>();

  constructor(private readonly store: Store) {}

  /** The attachment must be stored together with the entry that holds the reference. */
  refer({ name, ruleset, floors }: Level): { level: LevelReference; attachment: Attachment } {
    const content = (): string => JSON.stringify(floors);
    const hash = this.hashes.get(floors) ?? hashOf(content());
    if (!this.floors.has(hash)) this.keep(hash, floors);
    this.hashes.set(floors, hash);
    return { level: { name, ruleset, hash }, attachment: { hash, content } };
  }

  async resolve({ name, ruleset, hash }: LevelReference): Promise<Level> {
    return { name, ruleset, floors: this.floors.get(hash) ?? (await this.loadOnce(hash)) };
  }

  private loadOnce(hash: string): Promise<Floors> {
    const loading =
      this.loading.get(hash) ?? this.load(hash).finally(() => this.loading.delete(hash));
    this.loading.set(hash, loading);
    return loading;
  }

  private async load(hash: string): Promise<Floors> {
    const content = await this.store.readAttachment(hash);
    if (content === undefined || hashOf(content) !== hash)
      throw new Unreadable(`level ${hash}`, DAMAGED, 'The level is missing, or has been changed.');
    const floors = JSON.parse(content) as Floors;
    this.keep(hash, floors);
    this.hashes.set(floors, hash);
    return floors;
  }

  /** Frozen boards let the rules share what they work out about each: see `oncePerBoard`. */
  private keep(hash: string, floors: Floors): void {
    for (const rows of floors) Object.freeze(rows);
    const size = floors.reduce((sum, rows) => sum + rows.length * (widthOf(rows) + 32), 1);
    this.floors.set(hash, floors, { size });
  }
}
