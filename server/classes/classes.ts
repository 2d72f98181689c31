import { hashOf, newClassCode, newSecret } from '../basics/secrets.js';
import { Journal } from '../store/journal.js';
import { Registry } from '../store/registry.js';
import { Classroom } from './live-class.js';
import type { ClassroomParts } from './live-class.js';
import { classFolding } from './class-state.js';

export const CLASS_LOG = 'class:';
const MARK_GAP_MS = 60_000;

/** All classes: those in memory, and the way to those in the store. */
export class Classes extends Registry<Classroom> {
  constructor(private readonly parts: ClassroomParts) {
    super(parts, async (code) => {
      const journal = await Journal.load(parts.store, CLASS_LOG + code, classFolding);
      return journal && new Classroom(code, journal, parts);
    });
  }

  async create(name: string): Promise<{ code: string; key: string }> {
    for (;;) {
      const [code, key] = [newClassCode(), newSecret()];
      const journal = await Journal.create(this.store, CLASS_LOG + code, classFolding, {
        type: 'created',
        name,
        keyHash: hashOf(key),
      });
      if (!journal) continue;
      const room = new Classroom(code, journal, this.parts);
      this.add(room);
      await this.mark(room);
      return { code, key };
    }
  }

  /** Keeps a class that is in use from being deleted as idle. */
  async mark(room: Classroom): Promise<void> {
    if (Date.now() - room.markedAt < MARK_GAP_MS) return;
    room.markedAt = Date.now();
    await this.store.mark(room.journal.log, { activeAt: room.markedAt, listed: false });
  }

  /** The class closes first and its log goes last, so asking again finishes a deletion that was cut short. */
  async delete(room: Classroom): Promise<void> {
    await room.journal.commit((draft) => draft.state.isDeleted || draft.add({ type: 'deleted' }));
    for (const { attempts } of room.roster.students.values()) {
      await Promise.all(attempts.map(({ game }) => this.parts.games.remove(game)));
    }
    await room.journal.remove();
  }
}
