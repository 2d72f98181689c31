import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError, StoreAway, Unreadable } from '@mazecast/server/basics/failures';
import {
  closeClass,
  eraseClass,
  findClass,
  isStored,
  listClasses,
  replaceKey,
} from '@mazecast/server/classes/directory';
import { checkSqliteLoads } from '@mazecast/server/store/sqlite/platform';
import type { SharedStore, Store } from '@mazecast/server/store/store';
import { counted } from '@mazecast/shared/basics/text';
import { USUAL_SERVER } from '../class/joining.js';
import { Failure } from '../failure.js';
import { Lines } from '../terminal/lines.js';
import { complain, say } from '../terminal/text.js';
import { upgradeProgress } from '../upgrade-progress.js';

interface Flags {
  readonly data: string;
  readonly redis?: string;
  readonly newLink?: string;
  readonly delete?: string;
  readonly publicUrl?: string;
}

const WAIT_FOR_SERVER_MS = 30_000;

export async function run(flags: Flags): Promise<void> {
  const store = await openStore(flags);
  try {
    if (flags.delete !== undefined) await remove(store, asCode(flags.delete), flags);
    else if (flags.newLink !== undefined)
      await issueLink(store, asCode(flags.newLink), flags.publicUrl);
    else await list(store);
  } catch (error) {
    if (error instanceof Unreadable) throw new Failure(error.refusal.message);
    throw error instanceof StoreAway
      ? new Failure(`The store cannot be used: ${error.message}.`)
      : error;
  } finally {
    await store.close();
  }
}

const asCode = (typed: string): string => typed.trim().toUpperCase();
const noClass = (code: string): Failure =>
  new Failure(`No class has the code ${code}. "mazecast classes" lists them.`);

async function openStore({ data, redis }: Flags): Promise<SharedStore> {
  if (redis) return openRedis(redis);
  checkSqliteLoads();
  return (await import('@mazecast/server/store/sqlite/guest')).openSharedSqlite(data);
}

async function openRedis(url: string): Promise<Store> {
  const { RedisStore } = await import('@mazecast/server/store/redis/redis-store');
  return RedisStore.open(url, upgradeProgress(complain));
}

/** Undefined while a server has the data folder. */
async function openWhole({ data, redis }: Flags): Promise<Store | undefined> {
  if (redis) return openRedis(redis);
  const { SqliteStore } = await import('@mazecast/server/store/sqlite/sqlite-store');
  try {
    return new SqliteStore(data);
  } catch (error) {
    if (error instanceof SetupError) return undefined;
    throw error;
  }
}

async function list(store: SharedStore): Promise<void> {
  const classes = await listClasses(store);
  if (classes.length === 0) return say('There are no classes.');
  for (const { code, facts, activeAt } of classes) {
    const used = `last used ${new Date(activeAt).toLocaleDateString('sv')}`;
    const rest = facts
      ? `${counted(facts.students, 'student').padStart(13)}  ${facts.name}`
      : '(damaged)';
    say(`${code}  ${used}  ${rest}`);
  }
}

async function issueLink(
  store: SharedStore,
  code: string,
  publicUrl: string | undefined,
): Promise<void> {
  const issued = await replaceKey(store, code);
  if (!issued) throw noClass(code);
  say(`This is the new secret link of ${issued.name}. The old one no longer works.`);
  say(`${(publicUrl ?? USUAL_SERVER).replace(/\/+$/, '')}/teach/${code}#${issued.key}`);
  if (publicUrl === undefined)
    say(`If the server is not at ${USUAL_SERVER}, put its address in that place.`);
  if (issued.assistants > 0)
    say(
      `It has ${counted(issued.assistants, 'assistant')}, whose links still work until the instructor revokes them.`,
    );
}

async function remove(store: SharedStore, code: string, flags: Flags): Promise<void> {
  const found = await findClass(store, code);
  if (!found) throw noClass(code);
  const { name = code, students = 0 } = found.facts ?? {};
  if (process.stdin.isTTY) await confirm(name, students);
  await closeClass(store, code);
  const whole = await openWhole(flags);
  if (whole) await eraseClass(whole, code).finally(() => whole.close());
  for (
    const deadline = Date.now() + WAIT_FOR_SERVER_MS;
    await isStored(store, code);
    await sleep(100)
  )
    if (Date.now() > deadline)
      throw new Failure(
        `${name} is closed, but the server has not removed its data yet. It does so when it next can, or starts.`,
      );
  say(`${name} has been deleted, with its games and results.`);
}

async function confirm(name: string, students: number): Promise<void> {
  const lines = new Lines();
  complain(
    `This deletes "${name}" for good, with the results of ${counted(students, 'student')}. Type its name to go on:`,
  );
  const typed = await lines.answer().finally(() => lines.close());
  if (typed !== name) throw new Failure('That is not its name, so nothing was deleted.');
}
