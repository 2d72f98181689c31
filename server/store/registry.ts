import { LRUCache } from 'lru-cache';
import { Unreadable, type Explain } from '../basics/failures.js';
import type { Store } from './store.js';

export interface Registered {
  readonly id: string;
  readonly journal: {
    readonly log: string;
    readonly isRemoved: boolean;
    sync(): Promise<void>;
    receive(at: number, entries: readonly string[]): Promise<void>;
  };
  /** Spectators and votes are in no log, so nodes tell each other about them directly. */
  readonly audience?: { refresh(): Promise<void>; receive(node: string, news: string): void };
}

export interface RegistryParts {
  readonly store: Store;
  /** Logs a failure that no request is waiting for. */
  readonly explain: Explain;
}

interface Held<Item> {
  readonly item: Item;
  holders: number;
  followers: number;
  unsubscribe?: (() => void) | undefined;
}

/** Enough to spare the lobby and a reloading class from loading their games over and over. */
const IDLE = { max: 500, ttl: 60_000, ttlAutopurge: true };

/** Keeps one object for each id while anybody holds it, and for a short while after. */
export class Registry<Item extends Registered> {
  protected readonly store: Store;
  protected readonly explain: Explain;
  private readonly held = new Map<string, Held<Item>>();
  private readonly idle = new LRUCache<string, Item>(IDLE);
  /** The lobby and the wall ask again and again, and a damaged log may be a long one. */
  private readonly unreadable = new LRUCache<string, Unreadable>({ max: IDLE.max, ttl: 10_000 });
  private readonly loading = new Map<string, Promise<Item | undefined>>();

  constructor(
    { store, explain }: RegistryParts,
    private readonly load: (id: string) => Promise<Item | undefined>,
  ) {
    this.store = store;
    this.explain = explain;
  }

  get size(): number {
    return this.held.size + this.idle.size;
  }

  /** Holds the item while `work` runs. It is as new as the store, whichever node wrote last. */
  async use<Value>(
    id: string,
    work: (item: Item | undefined) => Value | Promise<Value>,
  ): Promise<Value> {
    const found = this.find(id) ?? (await this.loadOnce(id));
    if (!found) return work(undefined);
    const held = this.hold(this.find(id) ?? found);
    const { item } = held;
    try {
      if (this.store.otherNodes)
        await Promise.all([item.journal.sync(), held.followers === 0 && item.audience?.refresh()]);
      return await work(item.journal.isRemoved ? undefined : item);
    } finally {
      this.release(held);
    }
  }

  /** For work that goes through many items. One that is unreadable is logged, and counts as missing. */
  async useIfReadable<Value>(
    id: string,
    work: (item: Item | undefined) => Value | Promise<Value>,
  ): Promise<Value> {
    try {
      return await this.use(id, work);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.explain(error);
      return work(undefined);
    }
  }

  /** Holds an item that has an audience here, and keeps it up to date. Returns the function that lets go. */
  follow(item: Item): () => void {
    const held = this.hold(item);
    if (held.followers++ === 0) held.unsubscribe = this.subscribe(item);
    return () => {
      if (--held.followers === 0) held.unsubscribe?.();
      this.release(held);
    };
  }

  /** Without asking the store. */
  followed(id: string): Item | undefined {
    const held = this.held.get(id);
    return held?.followers ? held.item : undefined;
  }

  clear(): void {
    this.idle.clear();
  }

  /** Takes in an item that has just been created. */
  protected add(item: Item): void {
    if (!this.find(item.id)) this.idle.set(item.id, item);
  }

  protected find(id: string): Item | undefined {
    return this.held.get(id)?.item ?? this.idle.get(id);
  }

  private subscribe({ journal, audience }: Item): (() => void) | undefined {
    return this.store.otherNodes?.follow(journal.log, {
      appended: (at, entries) => void journal.receive(at, entries).catch(this.explain),
      recheck: () => void Promise.all([journal.sync(), audience?.refresh()]).catch(this.explain),
      reported: (node, news) => audience?.receive(node, news),
    });
  }

  private hold(item: Item): Held<Item> {
    const held = this.held.get(item.id) ?? { item, holders: 0, followers: 0 };
    if (held.holders++ === 0) {
      this.held.set(item.id, held);
      this.idle.delete(item.id);
    }
    return held;
  }

  private release(held: Held<Item>): void {
    const { item } = held;
    if (--held.holders > 0) return;
    this.held.delete(item.id);
    if (!item.journal.isRemoved) this.idle.set(item.id, item);
  }

  private loadOnce(id: string): Promise<Item | undefined> {
    const failure = this.unreadable.get(id);
    if (failure) return Promise.reject(failure);
    const remember = (error: unknown): never => {
      if (error instanceof Unreadable) this.unreadable.set(id, error);
      throw error;
    };
    const loading =
      this.loading.get(id) ??
      this.load(id)
        .catch(remember)
        .finally(() => this.loading.delete(id));
    this.loading.set(id, loading);
    return loading;
  }
}
