import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Explain } from '../basics/failures.js';
import { runsOf } from '../basics/groups.js';
import { hashOf, newClassCode, newSecret } from '../basics/secrets.js';
import { inSlices } from '../basics/slices.js';
import type { Games } from '../games/games.js';
import { Journal } from '../store/journal.js';
import { Registry } from '../store/registry.js';
import { CLASS_LOG, QUEUE_LOG, type Store } from '../store/store.js';
import { LiveClass } from './live-class.js';
import { classFolding } from './state/class-folding.js';
import { allGamesOf, type ClassEntry } from './state/class-state.js';

/** Such a log has one entry, which holds the code of its class. */
export const SPOTLIGHT_LOG = 'spotlight:';
const PAPERS_AT_ONCE = 10;
const USE_GAP_MS = 60_000;
const IN_USE_MS = 24 * 60 * 60_000;

/** All classes: those in memory, and the way to those in the store. */
export class Classes extends Registry<LiveClass> {
  constructor(
    store: Store,
    readonly gameSet: GameSet,
    private readonly games: Games,
    explain: Explain,
    readonly takesHandIns: boolean,
  ) {
    super({ store, explain }, async (code) => {
      const journal = await Journal.load(store, CLASS_LOG + code, classFolding);
      return (
        journal &&
        new LiveClass(code, journal, {
          gameSet,
          games,
          otherNodes: store.otherNodes,
          explain,
          takesHandIns,
        })
      );
    });
  }

  /** It begins with its `entries`, such as the server's course files. */
  async create(
    name: string,
    entries: readonly ClassEntry[] = [],
  ): Promise<{ code: string; classKey: string }> {
    for (;;) {
      const [code, classKey] = [newClassCode(), newSecret()];
      const journal = await Journal.create(this.store, CLASS_LOG + code, classFolding, {
        type: 'created',
        name,
        keyHash: hashOf(classKey),
      });
      if (!journal) continue;
      const { gameSet, games, store, explain, takesHandIns } = this;
      const liveClass = new LiveClass(code, journal, {
        gameSet,
        games,
        otherNodes: store.otherNodes,
        explain,
        takesHandIns,
      });
      await journal.commit((draft) => entries.forEach((entry) => draft.add(entry)));
      this.add(liveClass);
      await this.recordUse(liveClass);
      return { code, classKey };
    }
  }

  /** Keeps a class that is in use from being deleted as idle. */
  async recordUse(liveClass: LiveClass): Promise<void> {
    if (liveClass.state.isDeleted || Date.now() - liveClass.useRecordedAt < USE_GAP_MS) return;
    liveClass.useRecordedAt = Date.now();
    await this.store.setLastUse(liveClass.journal.log, {
      activeAt: liveClass.useRecordedAt,
      listed: false,
    });
  }

  /** Whether anybody has made, monitored or played in it within the last day, on any node. */
  async isInUse({ journal }: LiveClass): Promise<boolean> {
    return Date.now() - ((await this.store.activeAt(journal.log)) ?? 0) < IN_USE_MS;
  }

  /** Like `recordUse`, for a request that must also work when the store takes no writes. */
  noteUse(liveClass: LiveClass): void {
    this.recordUse(liveClass).catch(this.explain);
  }

  /** From now on `codeBehind` knows the class. */
  async shareSpotlight({ id: code, state }: LiveClass): Promise<void> {
    if ((await this.codeBehind(state.spotlightId)) === undefined)
      await this.store.append(SPOTLIGHT_LOG + state.spotlightId, 0, [JSON.stringify({ code })]);
  }

  async codeBehind(spotlightId: string): Promise<string | undefined> {
    const [entry] = await this.store.read(SPOTLIGHT_LOG + spotlightId, 0, 1);
    return entry === undefined ? undefined : (JSON.parse(entry) as { code: string }).code;
  }

  async removePapers(
    { journal }: LiveClass,
    all: readonly { readonly id: string }[],
  ): Promise<void> {
    for (const some of runsOf(all, PAPERS_AT_ONCE))
      await journal.commit(
        (draft) => draft.add({ type: 'papers-removed', papers: some.map(({ id }) => id) }),
        { freesSpace: true },
      );
  }

  /** The class closes first and its log goes last, so asking again finishes a deletion that was cut short. */
  async delete(liveClass: LiveClass): Promise<void> {
    const { journal } = liveClass;
    await journal.commit((draft) => draft.state.isDeleted || draft.add({ type: 'deleted' }), {
      freesSpace: true,
    });
    const attempts = [...liveClass.state.students.values()].flatMap(allGamesOf);
    await inSlices(attempts, ({ game: gameId }) => this.games.remove(gameId), { atOnce: 20 });
    // One at a time, since all of a class's hand-ins at once would hold the store up.
    for (const { id: student, handIns } of liveClass.state.students.values())
      if (handIns.length > 0)
        await journal.commit((draft) => draft.add({ type: 'remove', student }), {
          freesSpace: true,
        });
    await this.removePapers(liveClass, [...liveClass.state.papers.values()]);
    await this.store.remove(SPOTLIGHT_LOG + liveClass.state.spotlightId);
    await this.store.remove(QUEUE_LOG + liveClass.id);
    await journal.remove();
  }
}
