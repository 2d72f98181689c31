import { StoreAway, Unreadable } from '@mazecast/server/basics/failures';
import { listClasses, replaceKey } from '@mazecast/server/classes/directory';
import { checkSqliteLoads } from '@mazecast/server/store/sqlite/platform';
import type { SharedStore } from '@mazecast/server/store/store';
import { counted } from '@mazecast/shared/basics/text';
import { USUAL_SERVER } from '../class/joining.js';
import { Failure } from '../failure.js';
import { complain, say } from '../terminal/text.js';
import { upgradeProgress } from '../upgrade-progress.js';

interface Flags {
  readonly data: string;
  readonly redis?: string;
  readonly newLink?: string;
  readonly publicUrl?: string;
}

export async function run(flags: Flags): Promise<void> {
  const store = await openStore(flags);
  try {
    if (flags.newLink === undefined) await list(store);
    else await issueLink(store, flags.newLink.trim().toUpperCase(), flags.publicUrl);
  } catch (error) {
    if (error instanceof Unreadable) throw new Failure(error.refusal.message);
    throw error instanceof StoreAway
      ? new Failure(`The store cannot be used: ${error.message}.`)
      : error;
  } finally {
    await store.close();
  }
}

async function openStore({ data, redis }: Flags): Promise<SharedStore> {
  if (redis) {
    const { RedisStore } = await import('@mazecast/server/store/redis/redis-store');
    return RedisStore.open(redis, upgradeProgress(complain));
  }
  checkSqliteLoads();
  return (await import('@mazecast/server/store/sqlite/guest')).openSharedSqlite(data);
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
  if (!issued) throw new Failure(`No class has the code ${code}. "mazecast classes" lists them.`);
  say(`This is the new secret link of ${issued.name}. The old one no longer works.`);
  say(`${(publicUrl ?? USUAL_SERVER).replace(/\/+$/, '')}/teach/${code}#${issued.key}`);
  if (publicUrl === undefined)
    say(`If the server is not at ${USUAL_SERVER}, put its address in that place.`);
}
