import { setImmediate as nextTurn } from 'node:timers/promises';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import { Interrupted, StoreAway } from '../basics/failures.js';
import type { Refused } from '../basics/failures.js';
import type { Store } from './store.js';

/** How a kind of log becomes a state. States are immutable. */
export interface Folding<State, Entry> {
  open(first: Entry): State;
  fold(state: State, entry: Entry): State;
  /** The answer once the log is gone. */
  readonly missing: Refused;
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
/** How long a fold may keep other games waiting. */
const SLICE_MS = 4;
/** Some writer wins each conflict, so racing writers all finish long before this many retries. */
const MOST_CONFLICTS = 2000;

/** The state of one log, kept in step with the store. The store settles races between writers. */
export class Journal<State, Entry> {
  listener: JournalListener<State, Entry> | undefined;
  length = 1;
  isRemoved = false;
  state: State;
  private readonly queue = new TaskQueue();
  private waitingSync: Promise<void> | undefined;

  private constructor(
    private readonly store: Store,
    readonly log: string,
    private readonly folding: Folding<State, Entry>,
    private lastEntry: string,
  ) {
    this.state = folding.open(JSON.parse(lastEntry) as Entry);
  }

  /** Undefined if the name is taken. */
  static async create<State, Entry>(
    store: Store,
    log: string,
    folding: Folding<State, Entry>,
    first: Entry,
  ) {
    const text = JSON.stringify(first);
    const journal = new Journal(store, log, folding, text);
    return (await store.append(log, 0, [text])) === 'appended' ? journal : undefined;
  }

  static async load<State, Entry>(store: Store, log: string, folding: Folding<State, Entry>) {
    const [first] = await store.read(log, 0, 1);
    if (first === undefined) return undefined;
    const journal = new Journal(store, log, folding, first);
    await journal.catchUp();
    return journal.isRemoved ? undefined : journal;
  }

  /** Stores what `plan` adds. It is run again after a conflict, so it must change nothing itself. */
  commit<Value>(plan: (draft: Draft<State, Entry>) => Value): Promise<Value> {
    return this.queue.run(async () => {
      for (let conflicts = 0; conflicts < MOST_CONFLICTS; conflicts++) {
        if (this.isRemoved) throw new Interrupted(this.folding.missing);
        const { value, entries, steps } = this.draft(plan);
        if (await this.write(entries)) {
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

  remove(): Promise<void> {
    return this.queue.run(async () => {
      await this.store.remove(this.log);
      this.noteRemoved();
    });
  }

  private draft<Value>(plan: (draft: Draft<State, Entry>) => Value) {
    const entries: string[] = [];
    const steps: (() => void)[] = [];
    const draft = {
      state: this.state,
      add: (entry: Entry, folded: State = this.folding.fold(draft.state, entry)): void => {
        const text = JSON.stringify(entry);
        entries.push(text);
        steps.push(() => this.apply(text, entry, folded));
        draft.state = folded;
      },
      afterwards: (action: () => void): void => void steps.push(action),
    };
    return { value: plan(draft), entries, steps };
  }

  /** False if the plan rested on an old state. */
  private async write(entries: readonly string[]): Promise<boolean> {
    if (entries.length === 0) {
      // A refusal stores nothing that could conflict, yet it may rest on a state that another node has changed.
      const planned = this.state;
      if (this.store.otherNodes) await this.catchUp();
      return this.state === planned && !this.isRemoved;
    }
    if ((await this.store.append(this.log, this.length, entries)) === 'appended') return true;
    await this.catchUp();
    return false;
  }

  /** Reads from the last entry known, which shows whether the store still has the same history. */
  private async catchUp(): Promise<void> {
    let sliceStart = performance.now();
    while (!this.isRemoved) {
      const [known, ...fresh] = await this.store.read(this.log, this.length - 1, PAGE + 1);
      if (known !== this.lastEntry) return this.reload();
      for (const text of fresh) {
        this.applyStored(text);
        if (performance.now() - sliceStart < SLICE_MS) continue;
        await nextTurn();
        sliceStart = performance.now();
      }
      if (fresh.length < PAGE) return;
    }
  }

  private async reload(): Promise<void> {
    const fresh = await Journal.load(this.store, this.log, this.folding);
    if (!fresh) return this.noteRemoved();
    [this.state, this.length, this.lastEntry] = [fresh.state, fresh.length, fresh.lastEntry];
    this.listener?.reloaded();
  }

  private applyStored(text: string): void {
    const entry = JSON.parse(text) as Entry;
    this.apply(text, entry, this.folding.fold(this.state, entry));
  }

  private apply(text: string, entry: Entry, state: State): void {
    const before = this.state;
    this.state = state;
    this.lastEntry = text;
    this.length++;
    this.listener?.applied(entry, before);
  }

  private noteRemoved(): void {
    if (this.isRemoved) return;
    this.isRemoved = true;
    this.listener?.removed();
  }
}

/** A whole log, a page at a time, letting other work run in between. */
export async function* pagesOf(store: Store, log: string): AsyncGenerator<string[]> {
  for (let from = 0; ; from += PAGE) {
    const page = await store.read(log, from, PAGE);
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
    await nextTurn();
  }
}
