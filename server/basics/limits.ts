import { time } from './time.js';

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
  checklistBytes: 128 * 1024,
  /** Room for a whole hand-in as base64. */
  handInBodyBytes: 6 * 1024 * 1024,
  /** And for its pictures too. */
  paperBodyBytes: 10 * 1024 * 1024,
  papers: 2000,
  /** A hand-in's report, with its sources. */
  verdictBytes: 4 * 1024 * 1024,
  /** What is kept of one student's, and of a class's. */
  handIns: 20,
  studentHandInBytes: 20_000_000,
  classHandInBytes: 500_000_000,
  classTerminals: 50,
  terminalIdleMinutes: 5,
  terminalMinutes: 30,
  /** The messages that a client without a WebSocket sends in one request. */
  sendingBytes: 128 * 1024,
  turns: 30_000,
  /** What the steps of one cast may take in the store. */
  castBytes: 4 * 1024 * 1024,
  students: 1000,
  assistants: 50,
  /** The earlier boards of a game that one request may ask for. */
  pastTurns: 500,
  pastBytes: 2_000_000,
} as const;

/**
 * Limits on rates and counts. An address may be a whole school. A connection that is past its own
 * allowance of something may use only half of its address's burst, so the other half is left for the room.
 */
export const QUOTAS = {
  messagesPerSocket: { burst: 500, perSecond: 100 },
  bytesPerConnection: { burst: 32_000_000, perSecond: 8_000_000 },
  requestsPerConnection: { burst: 30, perSecond: 1 },
  requestsPerAddress: { burst: 12_000, perSecond: 1000 },
  gamesPerConnection: { burst: 20, perSecond: 0.2 },
  gamesPerAddress: { burst: 3000, perSecond: 50 },
  games: { burst: 20_000, perSecond: 200 },
  uploadsPerConnection: { burst: 5, perSecond: 0.1 },
  uploadsPerAddress: { burst: 1400, perSecond: 2 },
  classesPerConnection: { burst: 3, perSecond: 0.1 },
  classesPerAddress: { burst: 1200, perSecond: 2 },
  guessesPerConnection: { burst: 3, perSecond: 0.2 },
  guessesPerAddress: { burst: 200, perSecond: 1 },
  namesPerConnection: { burst: 100, perSecond: 0.2 },
  castBytesPerConnection: { burst: 1_000_000, perSecond: 100_000 },
  castBytesPerAddress: { burst: 40_000_000, perSecond: 2_000_000 },
  checklistsPerStudent: { burst: 20, perSecond: 0.1 },
  checklistBytesPerAddress: { burst: 50_000_000, perSecond: 200_000 },
  handInsPerStudent: { burst: 10, perSecond: 0.1 },
  handInBytesPerAddress: { burst: 200_000_000, perSecond: 2_000_000 },
  terminalsPerPerson: { burst: 10, perSecond: 0.2 },
  handsPerStudent: { burst: 10, perSecond: 0.1 },
  controlsPerClass: { burst: 30_000, perSecond: 500 },
  /** In the spotlight, each student of a full class holds two. */
  socketsPerAddress: 2500,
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

  /** Whether `cost` fits into the given share of the burst. */
  has(cost = 1, share = 1): boolean {
    const owed = (Math.max(0, this.restedAt - time.now()) / 1000) * this.rate.perSecond;
    return owed + cost <= this.rate.burst * share;
  }

  take(cost = 1): boolean {
    if (!this.has(cost)) return false;
    this.spend(cost);
    return true;
  }

  /** Takes `cost` even if it is not there. The debt stops growing at twice the burst. */
  spend(cost: number): void {
    const { burst, perSecond } = this.rate;
    const now = time.now();
    this.restedAt = Math.min(
      Math.max(this.restedAt, now) + (cost * 1000) / perSecond,
      now + (2 * burst * 1000) / perSecond,
    );
  }

  /** How long it takes until what `spend` has overdrawn is paid back. */
  get overdrawnMs(): number {
    const { burst, perSecond } = this.rate;
    return Math.max(0, this.restedAt - time.now() - (burst * 1000) / perSecond);
  }
}
