import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { refuse } from '@mazecast/shared/basics/result';
import { Interrupted } from '../basics/failures.js';
import { WORKER_FILE } from '../basics/paths.js';
import type * as jobs from './jobs.js';

type Jobs = typeof jobs;

/** How many of each job may wait. A whole school can upload, or ask for a random level, at once. */
const QUEUES: Record<keyof Jobs, number> = { check: 400, generate: 1000, solve: 32, review: 200 };
const IDLE_MS = 30_000;
const BUSY = refuse('busy', 'The server has too much work waiting. Try again in a moment.');

/** Runs slow work off the main thread. Each kind has its own thread, so one cannot starve another. */
export class Workers {
  private readonly pools = new Map<string, Tinypool>();
  private isClosed = false;

  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
  ): Promise<ReturnType<Jobs[Name]>> {
    const pool = this.isClosed ? undefined : this.poolFor(name);
    if (!pool || pool.queueSize >= QUEUES[name]) throw new Interrupted(BUSY);
    try {
      return (await pool.run(input, { name })) as ReturnType<Jobs[Name]>;
    } catch (error) {
      throw this.isClosed ? new Interrupted(BUSY) : error;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.pools.values()].map((pool) => pool.destroy()));
  }

  private poolFor(name: string): Tinypool {
    const filename = pathToFileURL(WORKER_FILE).href;
    const pool =
      this.pools.get(name) ??
      new Tinypool({ filename, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS, execArgv: [] });
    this.pools.set(name, pool);
    return pool;
  }
}
