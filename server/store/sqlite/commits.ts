import type Database from 'libsql';
import { causeOf } from '@mazecast/shared/basics/errors';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import { StoreAway } from '../../basics/failures.js';
import { time } from '../../basics/time.js';
import type { Checkpoints } from './checkpoints.js';
import type { DiskReserve } from './disk-reserve.js';
import { inTransaction } from './file.js';
import type { Statements } from './statements.js';
import type { SqliteTables } from './tables.js';

/** A write of one statement is atomic by itself. One that deletes is let through on a full disk. */
export type WriteKind = 'one statement' | 'several' | 'deletion';

interface Write {
  /** Runs inside the transaction, and returns what to do once that is committed. */
  readonly run: () => () => void;
  readonly fail: (error: StoreAway) => void;
  readonly kind: WriteKind;
}

/** With so many games moving, a write that waits this long has company, and a shared commit saves a tenth of the CPU. */
const BUSY = { logs: 40, withinMs: 100, gatherMs: 2 };

/** Commits together all the writes that arrive in one turn of the event loop, or on a busy server in a few milliseconds. */
export class Commits {
  isClosed = false;
  /** Whether the last commit failed. */
  private isFailing = false;
  private waiting: Write[] = [];
  private readonly retries = new TaskQueue();
  private readonly recentLogs = new Set<string>();
  private recentUntil = 0;
  private busyUntil = 0;

  constructor(
    private readonly database: Database.Database,
    private readonly sql: Statements,
    private readonly tables: SqliteTables,
    private readonly checkpoints: Checkpoints,
    private readonly reserve: DiskReserve,
  ) {}

  write<Value>(kind: WriteKind, work: () => Value): Promise<Value> {
    const written = this.enqueue(kind, work);
    if (kind !== 'deletion') return written;
    // One at a time, since the reserve has room for any single step but not for many together.
    return written.catch(() =>
      this.retries.run(async () => {
        if (!this.isClosed) this.reserve.release();
        await this.checkpoints.run();
        return this.enqueue(kind, work);
      }),
    );
  }

  /** Logs are counted, and not writes, so that one fast player is never held up. */
  noteAppend(log: string): void {
    const now = time.now();
    if (now > this.recentUntil) {
      this.recentLogs.clear();
      this.recentUntil = now + BUSY.withinMs;
    }
    if (this.recentLogs.add(log).size >= BUSY.logs)
      this.busyUntil = this.recentUntil + BUSY.withinMs;
  }

  /** Whether there is reason to think that the next move would be refused. */
  isInDoubt(): boolean {
    return this.isFailing || !this.reserve.restore() || this.reserve.isAllThatIsLeft();
  }

  /** Commits what waits, now. */
  readonly flush = (): void => {
    const { checkpoints, tables } = this;
    if (checkpoints.emptying) return void checkpoints.emptying.then(() => setImmediate(this.flush));
    const writes = this.takeAllowed();
    if (writes.length === 0) return;
    const changedBefore = tables.changedBytes;
    try {
      const runAll = () => writes.map((write) => write.run());
      const answers =
        writes.length === 1 && writes[0]?.kind === 'one statement'
          ? runAll()
          : inTransaction(this.database, runAll, (text) => this.sql.run(text));
      this.isFailing = false;
      checkpoints.committed(tables.changedBytes - changedBefore, writes.some(isDeletion));
      for (const answer of answers) answer();
    } catch (error) {
      // On a full disk, emptying the write-ahead log may be all that it takes.
      if (!this.isFailing) checkpoints.within(0);
      this.isFailing = true;
      tables.forget();
      for (const write of writes) write.fail(new StoreAway(causeOf(error), error));
    }
  };

  private enqueue<Value>(kind: WriteKind, work: () => Value): Promise<Value> {
    return new Promise((resolve, fail) => {
      if (this.isClosed) throw new StoreAway('the store is closed');
      const run = (): (() => void) => {
        const value = work();
        return () => resolve(value);
      };
      if (this.waiting.push({ run, fail, kind }) > 1) return;
      if (time.now() < this.busyUntil) time.setTimeout(this.flush, BUSY.gatherMs);
      else setImmediate(this.flush);
    });
  }

  /** The room that the reserve has freed is for deletions alone. */
  private takeAllowed(): Write[] {
    const writes = this.waiting;
    this.waiting = [];
    if (writes.every(isDeletion) || this.reserve.restore()) return writes;
    for (const write of writes)
      if (!isDeletion(write)) write.fail(new StoreAway('the disk is full'));
    this.isFailing = true;
    return writes.filter(isDeletion);
  }
}

function isDeletion({ kind }: Write): boolean {
  return kind === 'deletion';
}
