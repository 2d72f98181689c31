// `secure_delete` wipes a row where it lies, but not the old copies that SQLite leaves when it moves rows
// between pages. Those go only when their page is freed. VACUUM would stop every game meanwhile, so the
// rows are moved to a new table in small steps, behind a view that has the table's name.
import { setTimeout } from 'node:timers/promises';
import { entriesInPage } from '../store.js';
import type { Checkpoints } from './checkpoints.js';
import type { Commits } from './commits.js';
import type { Statements } from './statements.js';
import { SCRUB_DUE } from './tables.js';

/** The tables that hold what users wrote. Each has an id, and then these columns. */
const TABLES = { entries: ['entry'], attachments: ['hash', 'content'] };
const ROWS_PER_STEP = 1000;
const LEAST_REST_MS = 1000;
/** However often something is deleted, the disk spends at most a tenth of its time on this. */
const REST_PER_WORK = 9;

/** Runs until the store closes. All its progress is in the file, so it goes on after a crash or a full disk. */
export async function keepScrubbed(
  sql: Statements,
  commits: Commits,
  checkpoints: Checkpoints,
): Promise<void> {
  const step = (work: () => void) => commits.write('several', work).then(() => checkpoints.run());
  const isMoving = (table: string) =>
    !commits.isClosed && sql.value('SELECT 1 FROM sqlite_schema WHERE name = ?', `${table}_old`);
  const scrub = async (): Promise<void> => {
    const isDue = sql.value('SELECT 1 FROM logs WHERE id = ?', SCRUB_DUE);
    if (isDue && !Object.keys(TABLES).some(isMoving)) await step(() => begin(sql));
    for (const [table, columns] of Object.entries(TABLES))
      while (isMoving(table)) await step(() => moveRows(sql, table, columns.join(' || ')));
  };
  for (let workMs = 0; ;) {
    await setTimeout(Math.max(LEAST_REST_MS, REST_PER_WORK * workMs), undefined, { ref: false });
    if (commits.isClosed) return;
    const began = performance.now();
    // A step that fails, as on a full disk, is tried again after the rest.
    await scrub().catch(() => sql.clear());
    workMs = performance.now() - began;
  }
}

function begin(sql: Statements): void {
  sql.run('DELETE FROM logs WHERE id = ?', SCRUB_DUE);
  for (const [table, columns] of Object.entries(TABLES)) {
    // An older release leaves an attachment's id to SQLite, which a view cannot report. That write is refused.
    sql.script(`
      ALTER TABLE ${table} RENAME TO ${table}_old;
      ${sql.text('SELECT sql FROM sqlite_schema WHERE name = ?', table) ?? ''};
      ALTER TABLE ${table} RENAME TO ${table}_new;
      CREATE VIEW ${table} AS SELECT * FROM ${table}_old UNION ALL SELECT * FROM ${table}_new;
      CREATE TRIGGER ${table}_insert INSTEAD OF INSERT ON ${table} BEGIN
        SELECT RAISE(ABORT, 'the row has no id') WHERE NEW.id IS NULL;
        INSERT INTO ${table}_new VALUES (NEW.id, NEW.${columns.join(', NEW.')});
      END;
      CREATE TRIGGER ${table}_delete INSTEAD OF DELETE ON ${table} BEGIN
        DELETE FROM ${table}_old WHERE id = OLD.id;
        DELETE FROM ${table}_new WHERE id = OLD.id;
      END`);
  }
}

function moveRows(sql: Statements, table: string, text: string): void {
  const first = `FROM ${table}_old ORDER BY id LIMIT ?`;
  const count = entriesInPage(sql.column<number>(`octet_length(${text})`, first, ROWS_PER_STEP));
  sql.run(`INSERT INTO ${table}_new SELECT * ${first}`, count);
  sql.run(`DELETE FROM ${table}_old WHERE id IN (SELECT id ${first})`, count);
  if (count === 0)
    sql.script(
      `DROP VIEW ${table}; DROP TABLE ${table}_old; ALTER TABLE ${table}_new RENAME TO ${table}`,
    );
}
