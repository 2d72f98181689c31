import type { Level } from '@mazecast/shared/engine/level';
import { hashOf } from '../basics/secrets.js';
import type { Store } from '../store/store.js';
import type { LevelReference, StoredLevels } from './stored-levels.js';

const ID = /^up-[\da-f]{20}$/;

/** Levels that people have sent in. Only their unguessable id leads to them. */
export class Uploads {
  constructor(
    private readonly store: Store,
    private readonly levels: StoredLevels,
  ) {}

  /** The id comes from the content, so sending a level twice stores it once. */
  async save(level: Level): Promise<string> {
    const id = `up-${hashOf(JSON.stringify({ type: 'uploaded', level })).slice(0, 20)}`;
    const { level: reference, attachment } = this.levels.refer(level);
    const entry = JSON.stringify({ type: 'uploaded', level: reference });
    await Promise.all([
      this.store.append(`level:${id}`, 0, [entry], { attachment }),
      this.noteUse(id),
    ]);
    return id;
  }

  async find(id: string): Promise<Level | undefined> {
    const [entry] = ID.test(id) ? await this.store.read(`level:${id}`, 0, 1) : [];
    return entry === undefined
      ? undefined
      : this.levels.resolve((JSON.parse(entry) as { level: LevelReference }).level);
  }

  /** Keeps a level that is still played from being deleted as idle. */
  noteUse(id: string): Promise<void> {
    return this.store.setLastUse(`level:${id}`, { activeAt: Date.now(), listed: false });
  }
}
