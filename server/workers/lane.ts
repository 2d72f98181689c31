import { refuse } from '@mazecast/shared/basics/result';
import { ClientGone, Interrupted } from '../basics/failures.js';
import { FairQueue, type Waiting } from '../basics/fair-queue.js';
import { time } from '../basics/time.js';
import { Thread, type JobRequest, type JobResult, type ThreadSetup } from './thread.js';

export interface Job extends Waiting, JobRequest {
  readonly isWanted: () => boolean;
  readonly finish: (result: JobResult) => void;
}

export const BUSY = refuse('busy', 'The server has too much work waiting. Try again in a moment.');
/** A shorter job is left to finish, since that is quicker than starting a new thread. */
const WANTED_CHECK_MS = 250;

/** Some threads, and the jobs that wait for them. */
export class Lane {
  private readonly queue = new FairQueue<Job>();
  private readonly threads: Thread[];
  private started = 0;

  constructor(
    threads: number,
    private readonly mostWaiting: number,
    setup: ThreadSetup,
  ) {
    this.threads = Array.from({ length: threads }, () => new Thread(setup));
  }

  get waiting(): number {
    return this.queue.size;
  }

  /** A full queue turns away its costliest job, which need not be the new one. */
  add(job: Job): void {
    this.queue.add(job);
    if (this.queue.size > this.mostWaiting)
      for (const costliest of this.wanted().slice(this.mostWaiting))
        this.drop(costliest, new Interrupted(BUSY));
    this.startNext();
  }

  async close(): Promise<void> {
    const error = new Interrupted(BUSY);
    for (const job of this.queue.ranked()) this.drop(job, error);
    await Promise.all(this.threads.map((thread) => thread.stop(error)));
  }

  private startNext(): void {
    const thread = this.threads.find(({ isFree }) => isFree);
    const [cheapest] = thread ? this.wanted() : [];
    const job = cheapest && ++this.started % 4 === 0 ? this.queue.oldest() : cheapest;
    if (!thread || !job) return;
    this.queue.delete(job);
    void this.run(thread, job);
  }

  private async run(thread: Thread, { name, input, account, costMs, isWanted, finish }: Job) {
    // The estimate, because a clock would count the thread's start, and its waits for a core.
    account.charge(costMs);
    const check = time.setInterval(
      () => isWanted() || void thread.stop(new ClientGone()),
      WANTED_CHECK_MS,
    );
    const result = await thread.run({ name, input });
    time.clearInterval(check);
    finish(result);
    this.startNext();
  }

  /** Drops the jobs that nobody waits for, and ranks the rest. */
  private wanted(): Job[] {
    return this.queue.ranked().filter((job) => {
      const isWanted = job.isWanted();
      if (!isWanted) this.drop(job, new ClientGone());
      return isWanted;
    });
  }

  private drop(job: Job, error: Error): void {
    this.queue.delete(job);
    job.finish({ error });
  }
}
