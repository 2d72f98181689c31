import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { causeOf, codeOf, SetupError } from '../basics/failures.js';

export const DATABASE_FILE = 'mazecast.db';

/** Step N takes the schema from version N to N + 1. Released steps never change. */
const MIGRATIONS = [
  `CREATE TABLE entries (
     log TEXT NOT NULL, position INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (log, position)
   ) WITHOUT ROWID;
   CREATE TABLE marks (
     log TEXT PRIMARY KEY, active_at INTEGER NOT NULL, listed INTEGER NOT NULL
   ) WITHOUT ROWID;
   CREATE INDEX marks_by_time ON marks (active_at);`,
];

export interface OpenDatabase {
  readonly database: Database.Database;
  close(): void;
}

export function openDatabase(
  folder: string,
  migrations: readonly string[] = MIGRATIONS,
): OpenDatabase {
  let lock: Database.Database | undefined;
  let database: Database.Database | undefined;
  const close = (): void => {
    database?.close();
    lock?.close();
  };
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // The system frees this lock when the process dies. It has its own file so that backups can read.
    lock = new Database(join(folder, 'lock'));
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    database = new Database(join(folder, DATABASE_FILE), { timeout: 1000 });
    migrate(database, folder, migrations);
    return { database, close };
  } catch (error) {
    close();
    if (error instanceof SetupError) throw error;
    if (codeOf(error) === 'SQLITE_BUSY') {
      throw new SetupError(
        `Another Mazecast server is using ${folder}. Stop it, or choose another --data folder.`,
      );
    }
    throw new SetupError(`Cannot use the data folder ${folder}: ${causeOf(error)}`);
  }
}

function migrate(database: Database.Database, folder: string, migrations: readonly string[]): void {
  const [version] = database.prepare('PRAGMA user_version').raw().get() as [number];
  if (version > migrations.length) {
    throw new SetupError(
      `The data in ${folder} is from a newer Mazecast (schema ${version}; this one knows ${migrations.length}). It was left untouched: upgrade Mazecast.`,
    );
  }
  // Each move writes a whole page, so pages are small.
  database.exec(
    'PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 4000; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON',
  );
  migrations.slice(version).forEach((step, index) => {
    inTransaction(database, () =>
      database.exec(`${step}; PRAGMA user_version = ${version + index + 1}`),
    );
  });
}

/** libsql's own helper hides the real error when SQLite has already rolled back, as on a full disk. */
export function inTransaction<Value>(
  database: Database.Database,
  work: () => Value,
  execute: (sql: string) => unknown = (sql) => database.exec(sql),
): Value {
  execute('BEGIN IMMEDIATE');
  try {
    const value = work();
    execute('COMMIT');
    return value;
  } catch (error) {
    if (database.inTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

/** Writes a consistent copy as a new data folder, while a server may be running. */
export function backUp(folder: string, target: string): void {
  const [source, copy] = [join(folder, DATABASE_FILE), join(target, DATABASE_FILE)];
  if (!existsSync(source)) throw new SetupError(`There is no Mazecast data in ${folder}.`);
  if (existsSync(copy)) throw new SetupError(`${copy} exists already. Choose a new folder.`);
  try {
    mkdirSync(target, { recursive: true, mode: 0o700 });
    const database = new Database(source, { timeout: 5000 });
    database.prepare('VACUUM INTO ?').run([copy]);
    database.close();
  } catch (error) {
    throw new SetupError(`Cannot write the backup: ${causeOf(error)}`);
  }
}
