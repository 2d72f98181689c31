import { LRUCache } from 'lru-cache';

export interface Rate {
  /** How many at once, after a rest. */
  readonly burst: number;
  readonly perSecond: number;
}

/** Limits on sizes. Nothing lifts them. */
export const SIZES = {
  frameBytes: 16 * 1024,
  bodyBytes: 16 * 1024,
  /** Room for a level of 1 MiB as base64, or with its line ends escaped. */
  uploadBytes: 2 * 1024 * 1024,
  turns: 30_000,
  students: 1000,
} as const;

/** Limits on rates and counts. An address may be a whole school. */
export const QUOTAS = {
  messagesPerSocket: { burst: 500, perSecond: 100 },
  requestsPerAddress: { burst: 6000, perSecond: 1000 },
  gamesPerAddress: { burst: 1500, perSecond: 20 },
  games: { burst: 10_000, perSecond: 200 },
  uploadsPerAddress: { burst: 600, perSecond: 2 },
  guessesPerAddress: { burst: 100, perSecond: 1 },
  socketsPerAddress: 2000,
  sockets: 15_000,
};
export type Quotas = typeof QUOTAS;

export function liftedQuotas(): Quotas {
  const lift = (quota: Rate | number) =>
    typeof quota === 'number' ? Infinity : { burst: Infinity, perSecond: 1 };
  return Object.fromEntries(
    Object.entries(QUOTAS).map(([name, quota]) => [name, lift(quota)]),
  ) as Quotas;
}

/** A token bucket kept as one number, since every socket has one and asks on every message. */
export class Allowance {
  private restedAt = 0;

  constructor(private readonly rate: Rate) {}

  has(cost = 1): boolean {
    const owed = (Math.max(0, this.restedAt - performance.now()) / 1000) * this.rate.perSecond;
    return owed + cost <= this.rate.burst;
  }

  take(cost = 1): boolean {
    if (!this.has(cost)) return false;
    this.restedAt =
      Math.max(this.restedAt, performance.now()) + (cost * 1000) / this.rate.perSecond;
    return true;
  }
}

const ADDRESSES_REMEMBERED = 10_000;

export class Allowances {
  // Bounded by size and not by `max`, which would set aside room for all of them at once.
  private readonly byAddress = new LRUCache<string, Allowance>({
    maxSize: ADDRESSES_REMEMBERED,
    sizeCalculation: () => 1,
  });

  constructor(private readonly rate: Rate) {}

  of(address: string): Allowance {
    let allowance = this.byAddress.get(address);
    if (!allowance) this.byAddress.set(address, (allowance = new Allowance(this.rate)));
    return allowance;
  }
}
