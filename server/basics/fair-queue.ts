import type { Account } from './account.js';
import { time } from './time.js';

export interface Waiting {
  readonly account: Account;
  /** About how much CPU time it will take. */
  readonly costMs: number;
}

/** Work that waits for a thread. It is ranked by its cost, plus what its account has cost lately. */
export class FairQueue<Item extends Waiting> {
  /** In the order of arrival. */
  private readonly items = new Set<Item>();

  get size(): number {
    return this.items.size;
  }

  /** Its user serves this one now and then, so that costly work is slowed but never starved. */
  oldest(among: (item: Item) => boolean = () => true): Item | undefined {
    return [...this.items].find(among);
  }

  add(item: Item): void {
    this.items.add(item);
  }

  delete(item: Item): boolean {
    return this.items.delete(item);
  }

  /** The cheapest first. An account's later items also count the cost of its earlier ones. */
  ranked(): Item[] {
    const now = time.now();
    const totals = new Map<Account, number>();
    const ranks = [...this.items].map((item) => {
      const rank = (totals.get(item.account) ?? item.account.load(now)) + item.costMs;
      totals.set(item.account, rank);
      return { item, rank };
    });
    return ranks.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
