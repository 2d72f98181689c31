import { LRUCache } from 'lru-cache';
import { CLASS_LOG, entriesInPage, type Attachment, type LastUse } from '../store.js';
import type { Statements } from './statements.js';

/**
 * An entry's id is its log's id times this, plus its position. So a log's entries lie side by side in
 * one table with no index, and a move changes only the page that it is added to.
 */
const LOG_SPAN = 2 ** 24;
/** A log is deleted in steps of this many entries, so that no step needs much time or much disk. */
const ENTRIES_PER_PURGE = 1000;
/** What a row costs in the file beyond its text, roughly. */
const ROW_BYTES = 16;
/** More than a node has games in play. Any other log costs two small queries to find again. */
const MOST_ENDS_REMEMBERED = 5000;

/** A row of `logs` with this id and no name says that something has been deleted since the last scrub began. */
export const SCRUB_DUE = 0;

interface LogEnd {
  readonly id: number;
  length: number;
}

/** The SQL of the store. Every method is synchronous, and the caller supplies the transaction. */
export class SqliteTables {
  /** Roughly how many bytes have been added or deleted, in all. */
  changedBytes = 0;
  /** Only this process writes to these logs, so what it remembers stays true. A class's is left out: see `SharedStore`. */
  private readonly ends = new LRUCache<string, LogEnd>({
    maxSize: MOST_ENDS_REMEMBERED,
    sizeCalculation: () => 1,
  });

  constructor(private readonly sql: Statements) {}

  append(
    log: string,
    at: number,
    entries: readonly string[],
    attachment?: Attachment,
    releases: readonly string[] = [],
  ): boolean {
    const found = this.endOf(log);
    if ((found?.length ?? 0) !== at) return false;
    if (at + entries.length > LOG_SPAN) throw new Error(`the log ${log} is full`);
    const end = found ?? this.create(log);
    for (const entry of entries) {
      this.sql.run('INSERT INTO entries VALUES (?, ?)', end.id * LOG_SPAN + end.length++, entry);
      this.changedBytes += entry.length + ROW_BYTES;
    }
    if (attachment) this.attach(end.id, attachment);
    for (const id of releases.map((hash) => this.idOf(hash)))
      if (id !== undefined) this.detach(end.id, id);
    return true;
  }

  lengthOf(log: string): number {
    return this.endOf(log)?.length ?? 0;
  }

  read(log: string, from: number, limit: number): string[] {
    const end = this.endOf(log);
    const count = Math.min(limit, (end?.length ?? 0) - from);
    if (!end || count <= 0) return [];
    const first = end.id * LOG_SPAN + from;
    const range = 'FROM entries WHERE id >= ? AND id < ? ORDER BY id';
    const column = <Value>(what: string, rows: number): Value[] =>
      this.sql.column<Value>(what, range, first, first + rows);
    const texts = (rows: number): string[] => column('CAST(entry AS TEXT)', rows);
    if (count <= 2) {
      const few = texts(count);
      if (few.length === count) return few;
    }
    const sizes = column<number>('octet_length(entry)', count);
    if (sizes.length === count) return texts(entriesInPage(sizes));

    // A lost row is read as an empty entry. Leaving it out would give the game another history.
    const beforeGap = column<number>('id', count).filter((id, at) => id === first + at).length;
    const taken = entriesInPage(sizes.slice(0, beforeGap));
    return taken < beforeGap ? texts(taken) : [...texts(taken), ''];
  }

  readAttachment(hash: string): string | undefined {
    return this.sql.text('SELECT content FROM attachments WHERE hash = ?', hash);
  }

  attachmentsOf(log: string): string[] {
    const rest = 'FROM uses JOIN attachments ON attachment = attachments.id WHERE log = ?';
    return this.sql.column('hash', rest, this.endOf(log)?.id ?? 0);
  }

  /** Makes the log vanish at once, by taking its name away. Returns the id to `purge`, if it had one. */
  unname(log: string): number | undefined {
    const id = this.endOf(log)?.id;
    this.ends.delete(log);
    if (id !== undefined) this.sql.run('UPDATE logs SET name = NULL WHERE id = ?', id);
    this.clearLastUse(log);
    return id;
  }

  /** Logs whose deletion was cut short. */
  unnamed(): number[] {
    return this.sql.column('id', 'FROM logs WHERE name IS NULL AND id != ?', SCRUB_DUE);
  }

  /** One step in deleting an unnamed log. Returns true after the last. */
  purge(id: number): boolean {
    const first = id * LOG_SPAN;
    const last = this.lastEntryOf(id) ?? first;
    const sizes = this.sql.column<number>(
      'octet_length(entry)',
      'FROM entries WHERE id >= ? AND id <= ? ORDER BY id DESC',
      Math.max(first, last - ENTRIES_PER_PURGE),
      last,
    );
    const count = entriesInPage(sizes);
    const from =
      count === sizes.length ? Math.max(first, last - ENTRIES_PER_PURGE) : last - count + 1;
    this.sql.run('DELETE FROM entries WHERE id >= ? AND id <= ?', from, last);
    this.changedBytes += sizes.slice(0, count).reduce((sum, size) => sum + size + ROW_BYTES, 0);
    if (from > first) return false;

    const [attachment, another] = this.sql.column<number>(
      'attachment',
      'FROM uses WHERE log = ? LIMIT 2',
      id,
    );
    if (attachment !== undefined) this.detach(id, attachment);
    if (another !== undefined) return false;
    this.sql.run('UPDATE OR REPLACE logs SET id = ? WHERE id = ?', SCRUB_DUE, id);
    return true;
  }

  setLastUse(log: string, { activeAt, listed }: LastUse): void {
    this.sql.run('INSERT OR REPLACE INTO marks VALUES (?, ?, ?)', log, activeAt, Number(listed));
    this.changedBytes += 2 * (log.length + ROW_BYTES);
  }

  clearLastUse(log: string): void {
    this.sql.run('DELETE FROM marks WHERE log = ?', log);
  }

  lastUseOf(log: string): LastUse | undefined {
    const [row] = this.sql.column<[number, number]>(
      'json_array(active_at, listed)',
      'FROM marks WHERE log = ?',
      log,
    );
    return row && { activeAt: row[0], listed: row[1] === 1 };
  }

  listedSince(time: number, limit: number): string[] {
    const rest = 'FROM marks WHERE listed AND active_at >= ? ORDER BY active_at DESC LIMIT ?';
    return this.sql.column('log', rest, time, limit);
  }

  idleSince(time: number, limit: number): string[] {
    return this.sql.column('log', 'FROM marks WHERE active_at < ? LIMIT ?', time, limit);
  }

  logsAfter(log: string, limit: number): string[] {
    return this.sql.column('name', 'FROM logs WHERE name > ? ORDER BY name LIMIT ?', log, limit);
  }

  /** After a rollback, what was remembered may be untrue. */
  forget(): void {
    this.ends.clear();
    this.sql.clear();
  }

  private endOf(log: string): LogEnd | undefined {
    const known = this.ends.get(log);
    if (known) return known;
    const id = this.sql.number('SELECT id FROM logs WHERE name = ?', log);
    if (id === undefined) return undefined;
    const last = this.lastEntryOf(id);
    return this.keepEnd(log, { id, length: last === undefined ? 0 : last - id * LOG_SPAN + 1 });
  }

  /** During a scrub the table is a view, in which `max` would read the whole log. */
  private lastEntryOf(id: number): number | undefined {
    const query = 'SELECT id FROM entries WHERE id >= ? AND id < ? ORDER BY id DESC LIMIT 1';
    return this.sql.number(query, id * LOG_SPAN, (id + 1) * LOG_SPAN);
  }

  private create(log: string): LogEnd {
    const end = { id: this.sql.run('INSERT INTO logs (name) VALUES (?)', log), length: 0 };
    return this.keepEnd(log, end);
  }

  private keepEnd(log: string, end: LogEnd): LogEnd {
    if (!log.startsWith(CLASS_LOG)) this.ends.set(log, end);
    return end;
  }

  private idOf(hash: string): number | undefined {
    return this.sql.number('SELECT id FROM attachments WHERE hash = ?', hash);
  }

  private attach(logId: number, attachment: Attachment): void {
    let id = this.idOf(attachment.hash);
    if (id === undefined) {
      const content = attachment.content();
      id = (this.sql.number('SELECT id FROM attachments ORDER BY id DESC LIMIT 1') ?? 0) + 1;
      this.sql.run('INSERT INTO attachments VALUES (?, ?, ?)', id, attachment.hash, content);
      this.changedBytes += content.length;
    }
    this.sql.run('INSERT OR IGNORE INTO uses VALUES (?, ?)', logId, id);
  }

  private detach(logId: number, attachment: number): void {
    this.sql.run('DELETE FROM uses WHERE log = ? AND attachment = ?', logId, attachment);
    if (this.sql.value('SELECT 1 FROM uses WHERE attachment = ?', attachment)) return;
    this.changedBytes +=
      this.sql.number('SELECT octet_length(content) FROM attachments WHERE id = ?', attachment) ??
      0;
    this.sql.run('DELETE FROM attachments WHERE id = ?', attachment);
  }
}
