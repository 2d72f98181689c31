import { availableParallelism } from 'node:os';
import { Account } from '../basics/account.js';
import type { Caller } from '../basics/caller.js';
import { Interrupted } from '../basics/failures.js';
import { BUSY, Lane } from './lane.js';
import type { Jobs } from './thread.js';

export interface JobTerms {
  /** Left out for work in the background. */
  readonly caller?: Caller | undefined;
  /** A rough guess, which decides the job's lane and its place in the queue. */
  readonly costMs: number;
  /** The job is dropped, even half way, once this is false. By default, it is wanted while its client is there. */
  readonly isWanted?: () => boolean;
}

const SHORT_MS = 200;
const MEDIUM_MS = 2000;

/** Runs slow work off the main thread. Jobs of very different lengths never wait for each other. */
export class Workers {
  private readonly short: Lane;
  private readonly medium: Lane;
  private readonly long: Lane;
  private isClosed = false;

  /** Each thread adds the games of these modules to the shipped ones. */
  constructor(gameModules: readonly string[]) {
    // A whole school can upload, or ask for a random level, at once.
    this.short = new Lane(Math.min(2, availableParallelism()), 1400, { nicerBy: 0, gameModules });
    this.medium = new Lane(1, 400, { nicerBy: 3, gameModules });
    this.long = new Lane(1, 400, { nicerBy: 6, gameModules });
  }

  get waiting(): number {
    return this.short.waiting + this.medium.waiting + this.long.waiting;
  }

  /** Rejects with `busy` if too much waits, or if the job's thread dies. */
  run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[1],
    { caller, costMs, isWanted }: JobTerms,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    if (this.isClosed) return Promise.reject(new Interrupted(BUSY));
    const account = caller?.account ?? new Account();
    const lane = costMs <= SHORT_MS ? this.short : costMs <= MEDIUM_MS ? this.medium : this.long;
    return new Promise((resolve, reject) =>
      lane.add({
        name,
        input,
        account,
        costMs,
        isWanted: isWanted ?? (() => !account.isGone),
        finish: (result) =>
          'error' in result
            ? reject(result.error)
            : resolve(result.value as Awaited<ReturnType<Jobs[Name]>>),
      }),
    );
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.short, this.medium, this.long].map((lane) => lane.close()));
  }
}
