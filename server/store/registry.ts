import { LRUCache } from 'lru-cache';

export interface Resident {
  readonly id: string;
  readonly journal: { readonly isRemoved: boolean };
}

/** Enough to spare the lobby and a reloading class from loading their games over and over. */
const IDLE = { max: 500, ttl: 60_000, ttlAutopurge: true };

/** Keeps one object for each id while anybody holds it, and for a short while after. */
export class Registry<Item extends Resident> {
  private readonly held = new Map<string, { item: Item; holders: number }>();
  private readonly idle = new LRUCache<string, Item>(IDLE);
  private readonly loading = new Map<string, Promise<Item | undefined>>();

  constructor(private readonly load: (id: string) => Promise<Item | undefined>) {}

  get size(): number {
    return this.held.size + this.idle.size;
  }

  /** Holds the item, loading it if need be, while `work` runs. */
  async use<Value>(
    id: string,
    work: (item: Item | undefined) => Value | Promise<Value>,
  ): Promise<Value> {
    const found = this.find(id) ?? (await this.loadOnce(id));
    if (!found) return work(undefined);
    const item = this.find(id) ?? found;
    const release = this.hold(item);
    try {
      return await work(item.journal.isRemoved ? undefined : item);
    } finally {
      release();
    }
  }

  /** Holds an item that has an audience. Returns the function that lets go again. */
  follow(item: Item): () => void {
    return this.hold(item);
  }

  private hold(item: Item): () => void {
    const entry = this.held.get(item.id) ?? { item, holders: 0 };
    if (entry.holders++ === 0) {
      this.held.set(item.id, entry);
      this.idle.delete(item.id);
    }
    return () => {
      if (--entry.holders > 0) return;
      this.held.delete(item.id);
      if (!item.journal.isRemoved) this.idle.set(item.id, item);
    };
  }

  /** Takes in an item that has just been created. */
  add(item: Item): void {
    if (!this.find(item.id)) this.idle.set(item.id, item);
  }

  clear(): void {
    this.idle.clear();
  }

  protected find(id: string): Item | undefined {
    return this.held.get(id)?.item ?? this.idle.get(id);
  }

  private loadOnce(id: string): Promise<Item | undefined> {
    const loading = this.loading.get(id) ?? this.load(id).finally(() => this.loading.delete(id));
    this.loading.set(id, loading);
    return loading;
  }
}
