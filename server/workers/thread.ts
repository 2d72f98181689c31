import { Worker } from 'node:worker_threads';
import { causeOf } from '@mazecast/shared/basics/errors';
import { Shortage } from '../basics/failures.js';
import { WORKER_FILE } from '../basics/paths.js';
import { time } from '../basics/time.js';
import type * as jobs from './jobs.js';

export type Jobs = typeof jobs;

export interface JobRequest {
  readonly name: keyof Jobs;
  readonly input: unknown;
}

export type JobResult = { readonly value: unknown } | { readonly error: Error };

export interface ThreadSetup {
  /** Lowers the thread's priority, so that the games win a core when there are too few for all. */
  readonly nicerBy: number;
  readonly gameModules: readonly string[];
}

const IDLE_MS = 30_000;
/** A job that needs more ends its own thread, and not the server. */
const LIMITS = { maxOldGenerationSizeMb: 1024 };

/**
 * Runs one job at a time. The thread is started when it is needed, and again after it has died in any
 * way. Pool libraries would bring a queue of their own, which knows nothing of accounts.
 */
export class Thread {
  private worker: Worker | undefined;
  private finish: ((result: JobResult) => void) | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly setup: ThreadSetup) {}

  get isFree(): boolean {
    return this.finish === undefined;
  }

  /** Never rejects. If the thread cannot start or dies, the error is a `Shortage`. */
  run(request: JobRequest): Promise<JobResult> {
    time.clearTimeout(this.idleTimer);
    return new Promise((resolve) => {
      this.finish = (result) => {
        this.finish = undefined;
        this.idleTimer = time.setTimeout(() => void this.stop(), IDLE_MS).unref();
        resolve(result);
      };
      try {
        (this.worker ??= this.start()).postMessage(request);
      } catch (error) {
        this.finish({ error: new Shortage(`A worker thread cannot start: ${causeOf(error)}`) });
      }
    });
  }

  /** A job that is running ends with `error`. */
  async stop(error: Error = new Shortage('A worker thread was stopped.')): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    this.finish?.({ error });
    time.clearTimeout(this.idleTimer);
    await worker?.terminate();
  }

  private start(): Worker {
    const worker = new Worker(WORKER_FILE, {
      execArgv: [],
      resourceLimits: LIMITS,
      workerData: this.setup,
    });
    const died = (cause: string): void => {
      if (this.worker === worker) void this.stop(new Shortage(`A worker thread died: ${cause}`));
    };
    return worker
      .on('message', (result: JobResult) => this.worker === worker && this.finish?.(result))
      .on('messageerror', (error) => died(causeOf(error)))
      .on('error', (error) => died(causeOf(error)))
      .on('exit', (status) => died(`it exited with ${status}`));
  }
}
