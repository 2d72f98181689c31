import { entriesInPage } from './store.js';
import type { AppendOptions, Attachment, LastUse, Store } from './store.js';

/** Keeps nothing beyond the process. For tests and throw-away servers. */
export class MemoryStore implements Store {
  private readonly logs = new Map<string, string[]>();
  private readonly lastUses = new Map<string, LastUse>();
  private readonly attachments = new Map<string, { content: string; users: Set<string> }>();

  append(
    log: string,
    at: number,
    entries: readonly string[],
    { attachment, releases = [] }: AppendOptions = {},
  ): Promise<'appended' | 'conflict'> {
    const stored = this.logs.get(log) ?? [];
    if (stored.length !== at) return Promise.resolve('conflict');
    for (const entry of entries) stored.push(entry);
    this.logs.set(log, stored);
    if (attachment) this.attach(log, attachment);
    for (const hash of releases) this.detach(log, hash);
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
    for (const hash of this.attachments.keys()) this.detach(log, hash);
    return this.clearLastUse(log);
  }

  clearLastUse(log: string): Promise<void> {
    this.lastUses.delete(log);
    return Promise.resolve();
  }

  setLastUse(log: string, lastUse: LastUse): Promise<void> {
    this.lastUses.set(log, lastUse);
    return Promise.resolve();
  }

  activeAt(log: string): Promise<number | undefined> {
    return Promise.resolve(this.lastUses.get(log)?.activeAt);
  }

  listedSince(time: number, limit: number): Promise<string[]> {
    return this.logsWhere((lastUse) => lastUse.listed && lastUse.activeAt >= time, limit);
  }

  idleSince(time: number, limit: number): Promise<string[]> {
    return this.logsWhere((lastUse) => lastUse.activeAt < time, limit);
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

  private detach(log: string, hash: string): void {
    const users = this.attachments.get(hash)?.users;
    if (users?.delete(log) && users.size === 0) this.attachments.delete(hash);
  }

  private logsWhere(matches: (lastUse: LastUse) => boolean, limit: number): Promise<string[]> {
    const found = [...this.lastUses].filter(([, lastUse]) => matches(lastUse));
    found.sort(([, a], [, b]) => b.activeAt - a.activeAt);
    return Promise.resolve(found.slice(0, limit).map(([log]) => log));
  }
}
