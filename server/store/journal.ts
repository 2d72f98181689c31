import { refuse } from '@mazecast/shared/basics/result';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import { Interrupted, StoreAway, Unreadable, type Refused } from '../basics/failures.js';
import { inSlices } from '../basics/slices.js';
import { isLastPage, type AppendOptions, type Store } from './store.js';

/** How a kind of log becomes a state. A state that anybody else holds is never changed. */
export interface Folding<State, Entry> {
  open(first: Entry): State | Promise<State>;
  /** While `isLoading`, nobody else holds the state, so the fold may change it in place to save copying. */
  fold(state: State, entry: Entry, isLoading?: boolean): State;
  /** The hashes of the attachments that the log no longer needs after this entry. */
  releasedBy?(entry: Entry, before: State, after: State): string[];
  /** The answer once the log is gone. */
  readonly missing: Refused;
  /** Given where earlier states are wanted: one is kept every so many entries. */
  checkpointGap?(state: State): number;
}

/** The state that a log's first `length` entries made. */
export interface Checkpoint<State> {
  readonly length: number;
  readonly state: State;
}

export interface JournalListener<State, Entry> {
  /** One stored entry has been applied. */
  applied(entry: Entry, before: State): void;
  /** The store's history differs from the one applied so far, so the state has been folded afresh. */
  reloaded(): void;
  removed(): void;
}

/** Changes being planned. Nobody sees them until they are stored. */
export interface Draft<State, Entry> {
  readonly state: State;
  /** `folded` spares the fold where the plan has already worked it out. */
  add(entry: Entry, folded?: State): void;
  /** Runs once everything added before it has been stored and announced. */
  afterwards(action: () => void): void;
}

const PAGE = 500;
export const DAMAGED = refuse(
  'damaged',
  'What the server has stored of this is damaged, so it cannot be opened.',
);
/** Some writer wins each conflict, so racing writers all finish long before this many retries. */
const MOST_CONFLICTS = 2000;

/** The state of one log, kept in step with the store. The store settles races between writers. */
export class Journal<State, Entry> {
  listener: JournalListener<State, Entry> | undefined;
  length = 1;
  isRemoved = false;
  checkpoints: Checkpoint<State>[];
  private isLoading = false;
  private readonly queue = new TaskQueue();
  private waitingSync: Promise<void> | undefined;

  private constructor(
    private readonly store: Store,
    readonly log: string,
    private readonly folding: Folding<State, Entry>,
    private lastEntry: string,
    public state: State,
  ) {
    this.checkpoints = folding.checkpointGap ? [{ length: 1, state }] : [];
  }

  /** Undefined if the name is taken. */
  static async create<State, Entry>(
    store: Store,
    log: string,
    folding: Folding<State, Entry>,
    first: Entry,
    options?: AppendOptions,
  ) {
    const text = JSON.stringify(first);
    const state = await folding.open(JSON.parse(text) as Entry);
    const isFree = (await store.append(log, 0, [text], options)) === 'appended';
    return isFree ? new Journal(store, log, folding, text, state) : undefined;
  }

  /** Undefined if there is no such log. It throws `Unreadable` for one that cannot be folded. */
  static async load<State, Entry>(store: Store, log: string, folding: Folding<State, Entry>) {
    const [first] = await store.read(log, 0, 1);
    if (first === undefined) return undefined;
    try {
      const state = await folding.open(JSON.parse(first) as Entry);
      const journal = new Journal(store, log, folding, first, state);
      journal.isLoading = true;
      await journal.catchUp();
      journal.isLoading = false;
      return journal.isRemoved ? undefined : journal;
    } catch (error) {
      if (error instanceof StoreAway) throw error;
      // A deletion may have taken the log's attachment away between the two reads.
      if ((await store.read(log, 0, 1)).length === 0) return undefined;
      throw new Unreadable(log, error instanceof Interrupted ? error.refusal : DAMAGED, error);
    }
  }

  /** Stores what `plan` adds. It is run again after a conflict, so it must change nothing itself. */
  commit<Value>(
    plan: (draft: Draft<State, Entry>) => Value,
    options?: AppendOptions,
  ): Promise<Value> {
    return this.queue.run(async () => {
      for (let conflicts = 0; conflicts < MOST_CONFLICTS; conflicts++) {
        if (this.isRemoved) throw new Interrupted(this.folding.missing);
        const { value, entries, steps, releases } = this.draft(plan);
        if (await this.write(entries, releases.length > 0 ? { ...options, releases } : options)) {
          for (const step of steps) step();
          return value;
        }
      }
      throw new StoreAway('too many writers at once');
    });
  }

  /**
   * Reads what other nodes have stored. Callers that arrive before the read has begun share it, so a
   * crowd of joining spectators puts one task, and not hundreds, ahead of the player's next move.
   */
  sync(): Promise<void> {
    return (this.waitingSync ??= this.queue.run(() => {
      this.waitingSync = undefined;
      return this.catchUp();
    }));
  }

  /** Takes entries that another node has stored. After a gap, it reads the log instead. */
  receive(at: number, entries: readonly string[]): Promise<void> {
    return this.queue.run(async () => {
      if (at > this.length) await this.catchUp();
      else if (at === this.length) for (const text of entries) this.applyStored(text);
    });
  }

  /** The stored entries that the state is now made of. */
  pages(from = 0): AsyncGenerator<string[]> {
    return pagesOf(this.store, this.log, this.length, from);
  }

  remove(): Promise<void> {
    return this.queue.run(async () => {
      await this.store.remove(this.log);
      this.noteRemoved();
    });
  }

  private draft<Value>(plan: (draft: Draft<State, Entry>) => Value) {
    const entries: string[] = [];
    const steps: (() => void)[] = [];
    const releases: string[] = [];
    const draft = {
      state: this.state,
      add: (entry: Entry, folded: State = this.folding.fold(draft.state, entry)): void => {
        const text = JSON.stringify(entry);
        entries.push(text);
        steps.push(() => this.apply(text, entry, folded));
        if (this.folding.releasedBy)
          releases.push(...this.folding.releasedBy(entry, draft.state, folded));
        draft.state = folded;
      },
      afterwards: (action: () => void): void => void steps.push(action),
    };
    return { value: plan(draft), entries, steps, releases };
  }

  /** False if the plan rested on an old state. */
  private async write(
    entries: readonly string[],
    options: AppendOptions | undefined,
  ): Promise<boolean> {
    if (entries.length === 0) {
      // A refusal stores nothing that could conflict, yet it may rest on a state that another node has changed.
      const planned = this.state;
      if (this.store.otherNodes) await this.catchUp();
      return this.state === planned && !this.isRemoved;
    }
    if ((await this.store.append(this.log, this.length, entries, options)) === 'appended')
      return true;
    await this.catchUp();
    return false;
  }

  /** Reads from the last entry known, which shows whether the store still has the same history. */
  private async catchUp(): Promise<void> {
    while (!this.isRemoved) {
      const page = await this.store.read(this.log, this.length - 1, PAGE);
      const [known, ...fresh] = page;
      if (known !== this.lastEntry) {
        if (known === undefined && this.isLoading) return this.noteRemoved();
        // Loading again from within a load would never end, if the store kept contradicting itself.
        if (this.isLoading) throw new StoreAway('a log changed while it was being read');
        return this.reload();
      }
      await inSlices(fresh, (text) => this.applyStored(text));
      if (isLastPage(page, PAGE)) return;
    }
  }

  private async reload(): Promise<void> {
    const fresh = await Journal.load(this.store, this.log, this.folding);
    if (!fresh) return this.noteRemoved();
    [this.state, this.length, this.lastEntry] = [fresh.state, fresh.length, fresh.lastEntry];
    this.checkpoints = fresh.checkpoints;
    this.listener?.reloaded();
  }

  private applyStored(text: string): void {
    const entry = JSON.parse(text) as Entry;
    this.apply(text, entry, this.folding.fold(this.state, entry, this.isLoading));
  }

  private apply(text: string, entry: Entry, state: State): void {
    const before = this.state;
    this.state = state;
    this.lastEntry = text;
    const length = ++this.length;
    if (length % (this.folding.checkpointGap?.(state) ?? Infinity) === 0)
      this.checkpoints.push({ length, state });
    this.listener?.applied(entry, before);
  }

  private noteRemoved(): void {
    if (this.isRemoved) return;
    this.isRemoved = true;
    this.listener?.removed();
  }
}

/** A log, or its first `length` entries, a page at a time. */
export async function* pagesOf(
  store: Pick<Store, 'read'>,
  log: string,
  length = Infinity,
  start = 0,
): AsyncGenerator<string[]> {
  for (let from = start; from < length;) {
    const page = await store.read(log, from, PAGE);
    if (page.length > 0) yield page.slice(0, length - from);
    if (isLastPage(page, PAGE)) return;
    from += page.length;
  }
}
