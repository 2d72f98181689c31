// `secure_delete` wipes a row where it lies. But when SQLite moves rows between pages, it can leave an old
// copy in a page's unused middle. This wipes those. See "B-tree Pages" in SQLite's file format document.
import type { Statements } from './statements.js';

/** Marks a page of a table's rows. No other kind of page begins with it, in a file under 200 GB. */
const TABLE_LEAF = 0x0d;
const HEADER_BYTES = 8;
export const PAGES_PER_STEP = 200;

/** Goes through the pages from `last` downwards. Deletions move pages only that way, so none slips past. */
export function scrubPages(sql: Statements, last: number): void {
  // Page 1 holds the schema alone.
  for (let number = last; number > Math.max(1, last - PAGES_PER_STEP); number--) {
    const page = sql.value('SELECT data FROM sqlite_dbpage WHERE pgno = ?', number);
    if (!Buffer.isBuffer(page) || page[0] !== TABLE_LEAF) continue;
    const [rows, firstRowAt] = [page.readUInt16BE(3), page.readUInt16BE(5)];
    const unused = page.subarray(HEADER_BYTES + 2 * rows, firstRowAt);
    // Nearly every page has old pointers there, but their high bytes are below the first printable character.
    if (!/[ -\xff]{2}/.test(unused.toString('latin1'))) continue;
    unused.fill(0);
    sql.run('UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?', page, number);
  }
}
