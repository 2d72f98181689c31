import { causeOf, StoreAway } from '../basics/failures.js';
import { inTransaction, openDatabase } from './sqlite-file.js';
import type { OpenDatabase } from './sqlite-file.js';
import type { Mark, Store } from './store.js';

interface Write {
  /** Runs inside the transaction, and returns what to do once that is committed. */
  readonly run: () => () => void;
  readonly fail: (error: StoreAway) => void;
  /** Then it is atomic by itself, and needs no transaction when it is alone. */
  readonly isOneStatement: boolean;
}

const SQL = {
  // One statement checks the length and inserts, because each call into SQLite costs more than the row.
  // It is ignored where the position is taken, or null for want of the entry before it.
  appendOne: `INSERT OR IGNORE INTO entries VALUES (?1, iif(
    ?2 = 0 OR EXISTS (SELECT 1 FROM entries WHERE log = ?1 AND position = ?2 - 1), ?2, NULL), ?3)`,
  appendRest: 'INSERT INTO entries SELECT ?1, ?2 + key, value FROM json_each(?3)',
  read: `SELECT json_group_array(entry) FROM (
    SELECT entry FROM entries WHERE log = ? AND position >= ? ORDER BY position LIMIT ?)`,
  removeEntries: 'DELETE FROM entries WHERE log = ?',
  logs: 'SELECT json_group_array(log) FROM (SELECT DISTINCT log FROM entries WHERE log > ? ORDER BY log LIMIT ?)',
  markOf: `SELECT json_group_array(active_at || ' ' || listed) FROM marks WHERE log = ?`,
  removeMark: 'DELETE FROM marks WHERE log = ?',
  mark: 'INSERT OR REPLACE INTO marks VALUES (?, ?, ?)',
  listed: `SELECT json_group_array(log) FROM (
    SELECT log FROM marks WHERE listed AND active_at >= ? ORDER BY active_at DESC LIMIT ?)`,
  idle: 'SELECT json_group_array(log) FROM (SELECT log FROM marks WHERE active_at < ? LIMIT ?)',
};

type Statement = ReturnType<OpenDatabase['database']['prepare']>;

export class SqliteStore implements Store {
  private readonly file: OpenDatabase;
  private readonly statements = new Map<string, Statement>();
  private waiting: Write[] = [];
  private failing = false;
  private closed = false;

  constructor(folder: string) {
    this.file = openDatabase(folder);
  }

  append(
    log: string,
    at: number,
    [first, ...rest]: readonly string[],
  ): Promise<'appended' | 'conflict'> {
    return this.write(() => {
      if (this.run(SQL.appendOne, [log, at, first]) === 0) return 'conflict';
      if (rest.length > 0) this.run(SQL.appendRest, [log, at + 1, JSON.stringify(rest)]);
      return 'appended';
    }, rest.length === 0);
  }

  read(log: string, from: number, limit: number): Promise<string[]> {
    return this.list(SQL.read, [log, from, limit]);
  }

  remove(log: string): Promise<void> {
    return this.write(() => {
      this.run(SQL.removeEntries, [log]);
      this.run(SQL.removeMark, [log]);
    });
  }

  mark(log: string, { activeAt, listed }: Mark): Promise<void> {
    return this.write(() => void this.run(SQL.mark, [log, activeAt, Number(listed)]));
  }

  listedSince(time: number, limit: number): Promise<string[]> {
    return this.list(SQL.listed, [time, limit]);
  }

  idleSince(time: number, limit: number): Promise<string[]> {
    return this.list(SQL.idle, [time, limit]);
  }

  logsAfter(log: string, limit: number): Promise<string[]> {
    return this.list(SQL.logs, [log, limit]);
  }

  async markOf(log: string): Promise<Mark | undefined> {
    const [activeAt, listed] =
      (await this.list(SQL.markOf, [log]))[0]?.split(' ').map(Number) ?? [];
    return activeAt === undefined ? undefined : { activeAt, listed: listed === 1 };
  }

  /** After a failed write, only a write can show that the trouble is over. */
  async check(): Promise<void> {
    if (!this.failing) return;
    await this.write(() => {
      this.run(SQL.mark, ['probe', 0, 0]);
      this.run(SQL.removeMark, ['probe']);
    });
  }

  close(): Promise<void> {
    if (this.closed) return Promise.resolve();
    this.commitWaiting();
    this.closed = true;
    try {
      // libsql keeps the file open until its statements are collected, so its own checkpoint comes late.
      this.file.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // On a full disk the write-ahead log stays, and the next start reads it.
    }
    this.statements.clear();
    this.file.close();
    return Promise.resolve();
  }

  /** Writes that arrive in one turn of the event loop share a commit. A lone one waits for nothing. */
  private write<Value>(work: () => Value, isOneStatement = false): Promise<Value> {
    return new Promise((resolve, fail) => {
      if (this.closed) throw new StoreAway('the store is closed');
      const run = (): (() => void) => {
        const value = work();
        return () => resolve(value);
      };
      if (this.waiting.push({ run, fail, isOneStatement }) === 1)
        setImmediate(() => this.commitWaiting());
    });
  }

  private commitWaiting(): void {
    const writes = this.waiting;
    if (writes.length === 0) return;
    this.waiting = [];
    try {
      const runAll = () => writes.map((write) => write.run());
      const answers =
        writes.length === 1 && writes[0]?.isOneStatement
          ? runAll()
          : inTransaction(this.file.database, runAll, (sql) => this.run(sql, []));
      this.failing = false;
      for (const answer of answers) answer();
    } catch (error) {
      this.failing = true;
      // A statement that has failed is not reset by libsql, and would fail again.
      this.statements.clear();
      for (const write of writes) write.fail(new StoreAway(causeOf(error), error));
    }
  }

  private run(sql: string, values: unknown[]): number {
    return this.prepared(sql).run(values).changes;
  }

  /** Rows come back as one JSON array: libsql's row iterators hold native memory until collected. */
  private list(sql: string, values: unknown[]): Promise<string[]> {
    try {
      if (this.closed) throw new Error('the store is closed');
      const [json] = this.prepared(sql).raw().get(values) as [string];
      return Promise.resolve(JSON.parse(json) as string[]);
    } catch (error) {
      return Promise.reject(new StoreAway(causeOf(error), error));
    }
  }

  private prepared(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.file.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
