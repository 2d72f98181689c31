import { statSync } from 'node:fs';
import BackgroundDatabase from 'libsql/promise';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import { DURABILITY } from './file.js';

/** So many changed bytes start a checkpoint at once. It bounds the room that one can need on a full disk. */
const MOST_CHANGED_BYTES = 256 * 1024;
/** How long a commit may wait to be flushed to the disk, and so how much a power cut can lose. */
const AFTER_WRITE_MS = 10_000;
/** What was deleted stays readable in the write-ahead log until then. */
const AFTER_DELETION_MS = 2000;
/** A backup reads for longer than this. The log then cannot be emptied, and is left for the next time. */
const WAIT_FOR_READERS_MS = 10;

/**
 * Copies the write-ahead log into the database, and empties it. SQLite would do that inside a commit,
 * with its fsyncs on the event loop. This does it over a second connection, on one of libsql's threads.
 */
export class Checkpoints {
  /** Set while the log is being emptied, which takes a few milliseconds. Commits must wait for it. */
  emptying: Promise<unknown> | undefined;
  private readonly queue = new TaskQueue();
  private connection: BackgroundDatabase | undefined;
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private changedBytes = 0;
  private isClosed = false;

  constructor(private readonly path: string) {}

  committed(changedBytes: number, hasDeleted: boolean): void {
    this.changedBytes += changedBytes;
    if (this.changedBytes > MOST_CHANGED_BYTES) this.within(0);
    else this.within(hasDeleted ? AFTER_DELETION_MS : AFTER_WRITE_MS);
  }

  /** Asks for a checkpoint after `delayMs` at the latest. */
  within(delayMs: number): void {
    const dueAt = performance.now() + delayMs;
    if (dueAt >= this.dueAt || this.isClosed) return;
    this.dueAt = dueAt;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), delayMs).unref();
  }

  /** Never rejects. One that fails, as on a full disk, is tried again later. */
  run(): Promise<void> {
    return this.queue.run(async () => {
      if (this.isClosed) return;
      const isDone = await this.checkpoint().catch(() => false);
      clearTimeout(this.timer);
      [this.emptying, this.dueAt, this.changedBytes] = [undefined, Infinity, 0];
      if (!isDone) this.within(AFTER_DELETION_MS);
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    return this.queue.run(() => Promise.resolve(this.connection?.close()));
  }

  private async checkpoint(): Promise<boolean> {
    const connection = (this.connection ??= new BackgroundDatabase(this.path, {
      timeout: WAIT_FOR_READERS_MS,
    }));
    // The bulk of the work, while commits go on.
    await connection.exec(`${DURABILITY}; PRAGMA wal_checkpoint(PASSIVE)`);
    const emptying = this.empty(connection);
    this.emptying = emptying.catch(() => false);
    return emptying;
  }

  private async empty(connection: BackgroundDatabase): Promise<boolean> {
    await connection.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    const isEmpty = statSync(`${this.path}-wal`).size === 0;
    // A write that changes nothing. The first one to an empty log needs an fsync, which must not fall to
    // a move. It also means that no commit can restart the log just as the next checkpoint begins, a
    // race that can damage the file in this version of SQLite (its "WAL-reset bug").
    await connection.exec('PRAGMA application_id = 0');
    return isEmpty;
  }
}
