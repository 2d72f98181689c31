import type { Level } from '@mazecast/shared/engine/level';
import { hashOf } from '../basics/secrets.js';
import type { Store } from '../store/store.js';

const ID = /^up-[\da-f]{20}$/;

/** Levels that people have sent in. Only their unguessable id leads to them. */
export class Uploads {
  constructor(private readonly store: Store) {}

  /** The id comes from the content, so sending a level twice stores it once. */
  async save(level: Level): Promise<string> {
    const entry = JSON.stringify({ type: 'uploaded', level });
    const id = `up-${hashOf(entry).slice(0, 20)}`;
    await Promise.all([this.store.append(`level:${id}`, 0, [entry]), this.noteUse(id)]);
    return id;
  }

  async find(id: string): Promise<Level | undefined> {
    const [entry] = ID.test(id) ? await this.store.read(`level:${id}`, 0, 1) : [];
    return entry === undefined ? undefined : (JSON.parse(entry) as { level: Level }).level;
  }

  /** Keeps a level that is still played from being deleted as idle. */
  noteUse(id: string): Promise<void> {
    return this.store.mark(`level:${id}`, { activeAt: Date.now(), listed: false });
  }
}
