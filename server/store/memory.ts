import type { Mark, Store } from './store.js';

/** Keeps nothing beyond the process. For tests and throw-away servers. */
export class MemoryStore implements Store {
  private readonly logs = new Map<string, string[]>();
  private readonly marks = new Map<string, Mark>();

  append(log: string, at: number, entries: readonly string[]): Promise<'appended' | 'conflict'> {
    const stored = this.logs.get(log) ?? [];
    if (stored.length !== at) return Promise.resolve('conflict');
    for (const entry of entries) stored.push(entry);
    this.logs.set(log, stored);
    return Promise.resolve('appended');
  }

  read(log: string, from: number, limit: number): Promise<string[]> {
    return Promise.resolve(this.logs.get(log)?.slice(from, from + limit) ?? []);
  }

  remove(log: string): Promise<void> {
    this.logs.delete(log);
    this.marks.delete(log);
    return Promise.resolve();
  }

  mark(log: string, mark: Mark): Promise<void> {
    this.marks.set(log, mark);
    return Promise.resolve();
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

  private marked(matches: (mark: Mark) => boolean, limit: number): Promise<string[]> {
    const found = [...this.marks].filter(([, mark]) => matches(mark));
    found.sort(([, a], [, b]) => b.activeAt - a.activeAt);
    return Promise.resolve(found.slice(0, limit).map(([log]) => log));
  }
}
