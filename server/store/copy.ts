import { pagesOf } from './journal.js';
import type { RedisStore } from './redis/redis-store.js';
import type { SqliteStore } from './sqlite/sqlite-store.js';

const LOGS_AT_ONCE = 100;

/** Copies every log, and can be run again after a break. A log that differs in `target` is left alone. */
export async function copyStore(
  source: SqliteStore,
  target: RedisStore,
): Promise<{ copied: number; clashes: string[] }> {
  const clashes: string[] = [];
  let copied = 0;
  for (
    let logs = await source.logsAfter('', LOGS_AT_ONCE);
    logs.length > 0;
    logs = await source.logsAfter(logs.at(-1) ?? '', LOGS_AT_ONCE)
  ) {
    await Promise.all(
      logs.map(async (log) =>
        (await copyLog(source, target, log)) ? copied++ : clashes.push(log),
      ),
    );
  }
  return { copied, clashes };
}

async function copyLog(source: SqliteStore, target: RedisStore, log: string): Promise<boolean> {
  for (const hash of await source.attachmentsOf(log)) {
    if (!(await target.attach(log, hash)))
      await target.attach(log, hash, await source.readAttachment(hash));
  }
  let at = 0;
  for await (const page of pagesOf(source, log)) {
    const there = await target.read(log, at, page.length);
    if (there.some((entry, index) => entry !== page[index])) return false;
    if (
      there.length < page.length &&
      (await target.append(log, at + there.length, page.slice(there.length))) === 'conflict'
    )
      return false;
    at += page.length;
  }
  // A log that has grown in `target` has a newer last use there.
  const lastUse =
    (await target.read(log, at, 1)).length === 0 ? await source.lastUseOf(log) : undefined;
  if (lastUse) await target.setLastUse(log, lastUse);
  return true;
}
