import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import { SetupError } from '../../basics/failures.js';

export const DATABASE_FILE = 'mazecast.db';

/**
 * Each move writes a whole page, so pages are small; smaller still, they would split too often.
 * `auto_vacuum` gives the space of what is deleted back to the disk. Both apply to a new file only.
 */
export const FILE_LAYOUT = 'PRAGMA page_size = 2048; PRAGMA auto_vacuum = FULL';

/** For every connection that writes. On macOS, a plain fsync leaves the data in the drive's cache. */
export const DURABILITY = 'PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON';

/** Step N takes the schema from version N to N + 1. Released steps never change. */
const MIGRATIONS = [
  `CREATE TABLE entries (
     log TEXT NOT NULL, position INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (log, position)
   ) WITHOUT ROWID;
   CREATE TABLE marks (
     log TEXT PRIMARY KEY, active_at INTEGER NOT NULL, listed INTEGER NOT NULL
   ) WITHOUT ROWID;
   CREATE INDEX marks_by_time ON marks (active_at);`,
  // The rows of `entries_1` are moved over in batches, by `upgradeSchema1`.
  `ALTER TABLE entries RENAME TO entries_1;
   CREATE TABLE logs (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
   CREATE TABLE entries (id INTEGER PRIMARY KEY, entry TEXT NOT NULL);
   CREATE TABLE attachments (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, content TEXT NOT NULL);
   CREATE TABLE uses (
     log INTEGER NOT NULL, attachment INTEGER NOT NULL, PRIMARY KEY (log, attachment)
   ) WITHOUT ROWID;
   CREATE INDEX uses_by_attachment ON uses (attachment);`,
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

/** Takes no lock and upgrades nothing, since a server may be running. */
export function openAsGuest(folder: string): Database.Database {
  const path = join(folder, DATABASE_FILE);
  if (!existsSync(path))
    throw new SetupError(
      `There is no Mazecast data in ${folder}. Name the server's folder with --data.`,
    );
  try {
    const database = new Database(path, { timeout: 5000 });
    const [version] = database.prepare('PRAGMA user_version').raw().get() as [number];
    const isUpgrading = database
      .prepare("SELECT 1 FROM sqlite_schema WHERE name = 'entries_1'")
      .raw()
      .get();
    if (version === MIGRATIONS.length && !isUpgrading) return database;
    database.close();
  } catch (error) {
    throw new SetupError(`Cannot use the data folder ${folder}: ${causeOf(error)}`);
  }
  throw new SetupError(
    `The data in ${folder} is from another version of Mazecast. Start the newer version's server on it once, and use that version's command.`,
  );
}

function migrate(database: Database.Database, folder: string, migrations: readonly string[]): void {
  const [version] = database.prepare('PRAGMA user_version').raw().get() as [number];
  if (version > migrations.length) {
    throw new SetupError(
      `The data in ${folder} is from a newer Mazecast (schema ${version}; this one knows ${migrations.length}). It was left untouched: upgrade Mazecast.`,
    );
  }
  database.exec(
    `${version === 0 ? FILE_LAYOUT : ''}; PRAGMA journal_mode = WAL; ${DURABILITY}; PRAGMA secure_delete = ON`,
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
