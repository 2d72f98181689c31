import type Database from 'libsql';
import { codeOf } from '@mazecast/shared/basics/errors';
import { required } from '@mazecast/shared/basics/result';
import { detachLevel } from '../schema-1.js';
import { entriesInPage, type UpgradeProgress } from '../store.js';
import { FILE_LAYOUT, inTransaction } from './file.js';
import { Statements } from './statements.js';
import { SqliteTables } from './tables.js';

const ROWS_AT_ONCE = 2000;
const OLDEST = 'FROM entries_1 ORDER BY log, position LIMIT ?';
const AUTO_VACUUM_FULL = 1;

/**
 * Moves the entries of schema 1 into the new tables. Each batch is moved in one transaction, so after
 * a crash or a full disk the next start goes on from there. It needs almost no disk of its own.
 */
export function upgradeSchema1(database: Database.Database, progress: UpgradeProgress): void {
  const sql = new Statements(database);
  if (sql.value("SELECT 1 FROM sqlite_schema WHERE name = 'entries_1'")) {
    const tables = new SqliteTables(sql);
    const total = sql.number('SELECT count(*) FROM entries_1') ?? 0;
    for (let done = 0; done < total;) {
      progress(done, total);
      done += inTransaction(database, () => moveBatch(sql, tables));
    }
    database.exec('DROP TABLE entries_1');
    if (total > 0) progress(total, total);
  }
  if (sql.value('PRAGMA auto_vacuum') !== AUTO_VACUUM_FULL) rebuild(database);
}

function moveBatch(sql: Statements, tables: SqliteTables): number {
  const count = entriesInPage(sql.column<number>('octet_length(entry)', OLDEST, ROWS_AT_ONCE));
  const rows = sql.column<[string, number, string]>(
    'json_array(log, position, CAST(entry AS TEXT))',
    OLDEST,
    count,
  );
  for (const [log, position, text] of rows) {
    const { entry = text, attachment } = detachLevel(text) ?? {};
    // An empty entry stands in for each row that is missing, so that the log reads as damaged.
    const gap = Array<string>(Math.max(0, position - tables.lengthOf(log))).fill('');
    tables.append(log, position - gap.length, [...gap, entry], attachment);
  }
  const [log, position] = required(rows.at(-1), 'a row to move');
  sql.run('DELETE FROM entries_1 WHERE (log, position) <= (?, ?)', log, position);
  return rows.length;
}

/** Shrinks the file, and gives it the new layout. Without room for that it works as it is, and the next start tries again. */
function rebuild(database: Database.Database): void {
  try {
    database.exec(`PRAGMA journal_mode = DELETE; PRAGMA temp_store = FILE; ${FILE_LAYOUT}; VACUUM`);
  } catch (error) {
    if (!/^SQLITE_(FULL|IOERR|BUSY|CANTOPEN)/.test(String(codeOf(error)))) throw error;
  } finally {
    database.exec('PRAGMA journal_mode = WAL; PRAGMA temp_store = DEFAULT');
  }
}
