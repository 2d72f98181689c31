import { join } from 'node:path';
import { causeOf } from '@mazecast/shared/basics/errors';
import { SetupError, StoreAway } from '../../basics/failures.js';
import type { AppendOptions, LastUse, Store, UpgradeProgress } from '../store.js';
import { Checkpoints } from './checkpoints.js';
import { Commits } from './commits.js';
import { DiskReserve } from './disk-reserve.js';
import { DATABASE_FILE, openDatabase, type OpenDatabase } from './file.js';
import { keepScrubbed } from './scrub.js';
import { Statements } from './statements.js';
import { SqliteTables } from './tables.js';
import { upgradeSchema1 } from './upgrade.js';

/** Keeps everything in one file of a data folder, for one server at a time. */
export class SqliteStore implements Store {
  private readonly file: OpenDatabase;
  private readonly tables: SqliteTables;
  private readonly checkpoints: Checkpoints;
  private readonly commits: Commits;
  private closing: Promise<void> | undefined;

  /** Older data is upgraded first, which may take a while. */
  constructor(folder: string, progress: UpgradeProgress = () => undefined) {
    const reserve = new DiskReserve(folder);
    this.file = openUpgraded(folder, reserve, progress);
    const { database } = this.file;
    database.exec('PRAGMA wal_autocheckpoint = 0');
    const sql = new Statements(database);
    this.tables = new SqliteTables(sql);
    this.checkpoints = new Checkpoints(join(folder, DATABASE_FILE));
    this.commits = new Commits(database, sql, this.tables, this.checkpoints, reserve);
    reserve.restore();
    // A crash may have left a deletion unfinished, or deleted text in the write-ahead log.
    this.checkpoints.committed(0, true);
    for (const id of this.tables.unnamed()) this.purge(() => id).catch(leaveToNextStart);
    void keepScrubbed(sql, this.commits, this.checkpoints);
  }

  async append(
    log: string,
    at: number,
    entries: readonly string[],
    { attachment, releases, freesSpace }: AppendOptions = {},
  ): Promise<'appended' | 'conflict'> {
    const isOneStatement = at > 0 && entries.length === 1 && !attachment && !releases;
    const kind = freesSpace ? 'deletion' : isOneStatement ? 'one statement' : 'several';
    this.commits.noteAppend(log);
    const isAppended = await this.commits.write(kind, () =>
      this.tables.append(log, at, entries, attachment, releases),
    );
    return isAppended ? 'appended' : 'conflict';
  }

  read(log: string, from: number, limit: number): Promise<string[]> {
    return this.query(() => this.tables.read(log, from, limit));
  }

  readAttachment(hash: string): Promise<string | undefined> {
    return this.query(() => this.tables.readAttachment(hash));
  }

  remove(log: string): Promise<void> {
    return this.purge(() => this.tables.unname(log));
  }

  setLastUse(log: string, lastUse: LastUse): Promise<void> {
    return this.commits.write('one statement', () => this.tables.setLastUse(log, lastUse));
  }

  clearLastUse(log: string): Promise<void> {
    return this.commits.write('deletion', () => this.tables.clearLastUse(log));
  }

  async activeAt(log: string): Promise<number | undefined> {
    return (await this.lastUseOf(log))?.activeAt;
  }

  listedSince(time: number, limit: number): Promise<string[]> {
    return this.query(() => this.tables.listedSince(time, limit));
  }

  idleSince(time: number, limit: number): Promise<string[]> {
    return this.query(() => this.tables.idleSince(time, limit));
  }

  logsAfter(log: string, limit: number): Promise<string[]> {
    return this.query(() => this.tables.logsAfter(log, limit));
  }

  lastUseOf(log: string): Promise<LastUse | undefined> {
    return this.query(() => this.tables.lastUseOf(log));
  }

  /** The hashes of those that a log uses. */
  attachmentsOf(log: string): Promise<string[]> {
    return this.query(() => this.tables.attachmentsOf(log));
  }

  /** After a failed write, or on a disk with little room, only a write can show that all is well. */
  async check(): Promise<void> {
    if (!this.commits.isInDoubt()) return;
    await this.commits.write('several', () => {
      this.tables.setLastUse('probe', { activeAt: 0, listed: false });
      this.tables.clearLastUse('probe');
    });
  }

  close(): Promise<void> {
    return (this.closing ??= this.checkpoints.close().then(() => {
      this.commits.flush();
      try {
        // libsql keeps the file open until its statements are collected, so its own checkpoint comes late.
        this.file.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      } catch {
        // On a full disk the write-ahead log stays, and the next start reads it.
      }
      this.commits.isClosed = true;
      this.tables.forget();
      this.file.close();
    }));
  }

  private async purge(findId: () => number | undefined): Promise<void> {
    const unfinished = await this.commits.write('deletion', () => {
      const id = findId();
      return id === undefined || this.tables.purge(id) ? undefined : id;
    });
    if (unfinished !== undefined) await this.purge(() => unfinished);
  }

  private query<Value>(work: () => Value): Promise<Value> {
    try {
      if (this.commits.isClosed) throw new Error('the store is closed');
      return Promise.resolve(work());
    } catch (error) {
      this.tables.forget();
      return Promise.reject(new StoreAway(causeOf(error), error));
    }
  }
}

function openUpgraded(
  folder: string,
  reserve: DiskReserve,
  progress: UpgradeProgress,
): OpenDatabase {
  // Opening takes a little room too, and a server must start on a full disk for anything to be deleted.
  if (reserve.isAllThatIsLeft()) reserve.release();
  const file = openDatabase(folder);
  try {
    upgradeSchema1(file.database, progress);
    return file;
  } catch (error) {
    file.close();
    throw new SetupError(
      `The upgrade of ${folder} has stopped: ${causeOf(error)}. Nothing is lost. Make room on the disk, and start again to finish it.`,
    );
  }
}

function leaveToNextStart(): void {
  // The log has no name, so nobody can see it meanwhile.
}
