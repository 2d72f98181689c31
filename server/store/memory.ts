import { entriesInPage } from './store.js';
import type { AppendOptions, Attachment, Mark, Store } from './store.js';

/** Keeps nothing beyond the process. For tests and throw-away servers. */
export class MemoryStore implements Store {
  private readonly logs = new Map<string, string[]>();
  private readonly marks = new Map<string, Mark>();
  private readonly attachments = new Map<string, { content: string; users: Set<string> }>();

  append(
    log: string,
    at: number,
    entries: readonly string[],
    { attachment }: AppendOptions = {},
  ): Promise<'appended' | 'conflict'> {
    const stored = this.logs.get(log) ?? [];
    if (stored.length !== at) return Promise.resolve('conflict');
    for (const entry of entries) stored.push(entry);
    this.logs.set(log, stored);
    if (attachment) this.attach(log, attachment);
    return Promise.resolve('appended');
  }

  read(log: string, from: number, limit: number): Promise<string[]> {
    const entries = this.logs.get(log)?.slice(from, from + limit) ?? [];
    const sizes = entries.map((entry) => Buffer.byteLength(entry));
    return Promise.resolve(entries.slice(0, entriesInPage(sizes)));
  }

  readAttachment(hash: string): Promise<string | undefined> {
    return Promise.resolve(this.attachments.get(hash)?.content);
  }

  remove(log: string): Promise<void> {
    this.logs.delete(log);
    for (const [hash, { users }] of this.attachments)
      if (users.delete(log) && users.size === 0) this.attachments.delete(hash);
    return this.unmark(log);
  }

  unmark(log: string): Promise<void> {
    this.marks.delete(log);
    return Promise.resolve();
  }

  mark(log: string, mark: Mark): Promise<void> {
    this.marks.set(log, mark);
    return Promise.resolve();
  }

  activeAt(log: string): Promise<number | undefined> {
    return Promise.resolve(this.marks.get(log)?.activeAt);
  }

  listedSince(time: number, limit: number): Promise<string[]> {
    return this.marked((mark) => mark.listed && mark.activeAt >= time, limit);
  }

  idleSince(time: number, limit: number): Promise<string[]> {
    return this.marked((mark) => mark.activeAt < time, limit);
  }

  check(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private attach(log: string, attachment: Attachment): void {
    const stored = this.attachments.get(attachment.hash) ?? {
      content: attachment.content(),
      users: new Set(),
    };
    stored.users.add(log);
    this.attachments.set(attachment.hash, stored);
  }

  private marked(matches: (mark: Mark) => boolean, limit: number): Promise<string[]> {
    const found = [...this.marks].filter(([, mark]) => matches(mark));
    found.sort(([, a], [, b]) => b.activeAt - a.activeAt);
    return Promise.resolve(found.slice(0, limit).map(([log]) => log));
  }
}
