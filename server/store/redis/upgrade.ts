import type { Redis } from 'ioredis';
import { SetupError } from '../../basics/failures.js';
import { detachLevel } from '../schema-1.js';
import { isLastPage, type UpgradeProgress } from '../store.js';
import { keyOf } from './connection.js';
import {
  ATTACH,
  defineScript,
  defineStoreScripts,
  EVEN_IF_FULL,
  NEEDS_CONTENT,
  withAttachment,
} from './scripts.js';

const SCHEMA_VERSION = 2;
const SCHEMA = 'mazecast:schema';
/** Exists from the start of an upgrade to its end, so that any node can finish one that was cut short. */
const UPGRADING = 'mazecast:upgrading';
/** What nodes of schema 1 call their connections. */
const OLD_CONNECTION = 'mazecast';
const ENTRIES_AT_ONCE = 500;

/** Raises the version first, which keeps older nodes from starting. Gives 1 if there is data to upgrade. */
const BEGIN = `${EVEN_IF_FULL}
  local version = redis.call('GET', KEYS[1])
  if version == '1' then redis.call('SET', '${UPGRADING}', '') end
  if not version or version == '1' then redis.call('SET', KEYS[1], ${SCHEMA_VERSION}) end
  return redis.call('EXISTS', '${UPGRADING}')`;

/** Another node may have finished the upgrade, and be serving. A late script then does nothing. */
const UNLESS_FINISHED = `${EVEN_IF_FULL}
  if redis.call('EXISTS', '${UPGRADING}') == 0 then return 1 end`;

const ATTACH_LEVEL = `${UNLESS_FINISHED}${ATTACH}
  return attach(ARGV[1], ARGV[2]) and 1 or ${NEEDS_CONTENT}`;

/** A stream cannot be edited, so it is copied with the given entries replaced, and takes the old one's place. */
const REPLACE = `${UNLESS_FINISHED}
  local replacements, copy = cjson.decode(ARGV[1]), KEYS[1] .. ':copy'
  redis.call('DEL', copy)
  for position = 0, redis.call('XLEN', KEYS[1]) - 1 do
    local id, entry = '1-' .. position, replacements[tostring(position)]
    if not entry then
      local item = redis.call('XRANGE', KEYS[1], id, id)[1]
      entry = item and item[2][2] or ''
    end
    redis.call('XADD', copy, id, 'entry', entry)
  end
  redis.call('RENAME', copy, KEYS[1])
  return 1`;

/** Brings the data to this release's schema. It is safe to run on several nodes at once, and again after a crash. */
export async function upgradeRedis(redis: Redis, progress: UpgradeProgress): Promise<void> {
  const version = Number(await redis.get(SCHEMA));
  if (version > SCHEMA_VERSION) {
    throw new SetupError(
      `The data in Redis is from a newer Mazecast (schema ${version}). It was left untouched: upgrade Mazecast.`,
    );
  }
  if (version === 1 && (await hasOlderNodes(redis))) {
    throw new SetupError(
      'An older Mazecast is still using this Redis, and could not read the upgraded data. Stop every older node, and then start this one.',
    );
  }
  if ((await defineScript(redis, 'beginUpgrade', BEGIN)(SCHEMA)) === 0) return;

  const upgradeLog = logUpgrader(redis);
  const keys = new Set<string>();
  for await (const found of redis.scanStream({ match: keyOf('*'), type: 'stream', count: 1000 }))
    for (const key of found as string[]) keys.add(key);
  let done = 0;
  for (const key of keys) {
    progress(done++, keys.size);
    await upgradeLog(key);
  }
  await redis.del(UPGRADING);
  progress(keys.size, keys.size);
}

function logUpgrader(redis: Redis): (key: string) => Promise<void> {
  const { read } = defineStoreScripts(redis);
  const attach = defineScript<number>(redis, 'attachLevel', ATTACH_LEVEL);
  const replace = defineScript(redis, 'replaceEntries', REPLACE);
  return async (key) => {
    const replacements: Record<number, string> = {};
    // Only a class has levels after its first entry.
    const limit = key.includes('{class:') ? ENTRIES_AT_ONCE : 1;
    for (let position = 0, isDone = false; !isDone;) {
      const page = await read(key, position, limit);
      for (const text of page) {
        const detached = detachLevel(text);
        if (detached) {
          await withAttachment(detached.attachment, (hash, content) => attach(key, hash, content));
          replacements[position] = detached.entry;
        }
        position++;
      }
      isDone = limit === 1 || isLastPage(page, limit);
    }
    if (Object.keys(replacements).length > 0) await replace(key, JSON.stringify(replacements));
  };
}

/** A hosted Redis may not list its clients. Then it is up to the operator, as the docs say. */
async function hasOlderNodes(redis: Redis): Promise<boolean> {
  const clients = String(await redis.client('LIST').catch(() => ''));
  return clients
    .split('\n')
    .some(
      (line) =>
        line.includes(` name=${OLD_CONNECTION} `) && line.includes(` db=${redis.options.db ?? 0} `),
    );
}
