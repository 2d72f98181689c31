// The store's Lua scripts. Each is atomic. KEYS[1] is a log's stream, where an entry's id is "1-" and its position.
import type { Redis } from 'ioredis';
import { required } from '@mazecast/shared/basics/result';
import { PAGE_BYTES, type Attachment } from '../store.js';
import { asked } from './connection.js';

export const ACTIVE = 'mazecast:{index}:active';
export const LISTED = 'mazecast:{index}:listed';
/** Before an attachment's hash. */
export const ATTACHMENT = 'mazecast:attachment:';
/** For each attachment's hash, how many logs use it. */
const USES = 'mazecast:{index}:uses';

/** Lets a script run on a Redis that is over its `maxmemory`. It is for those that make room. */
export const EVEN_IF_FULL = '#!lua flags=allow-oom';

/** What a script answers when it must be run again, with the attachment's content. */
export const NEEDS_CONTENT = 2;

/** Defines `attach`, which gives false, and writes nothing, if it needs the content and has none. */
export const ATTACH = `
  local function attach(hash, content)
    if hash == '' then return true end
    if redis.call('EXISTS', '${ATTACHMENT}' .. hash) == 0 then
      if content == '' then return false end
      redis.call('SET', '${ATTACHMENT}' .. hash, content)
    end
    if redis.call('SADD', KEYS[1] .. ':attachments', hash) == 1 then redis.call('HINCRBY', '${USES}', hash, 1) end
    return true
  end`;

const DETACH = `
  local function detach(hash)
    if redis.call('SREM', KEYS[1] .. ':attachments', hash) == 1 and redis.call('HINCRBY', '${USES}', hash, -1) <= 0 then
      redis.call('HDEL', '${USES}', hash)
      redis.call('DEL', '${ATTACHMENT}' .. hash)
    end
  end`;

/**
 * The first entry wakes nobody, since nobody follows the log yet. Redis undoes no write, so a PUBLISH
 * that is refused must not fail the script. Other nodes then find the entries when they next look.
 */
const APPEND = `${ATTACH}${DETACH}
  local at, entries = unpack(cjson.decode(ARGV[2]).appended)
  if redis.call('XLEN', KEYS[1]) ~= at then return 0 end
  if not attach(ARGV[3], ARGV[4]) then return ${NEEDS_CONTENT} end
  for i, entry in ipairs(entries) do redis.call('XADD', KEYS[1], '1-' .. (at + i - 1), 'entry', entry) end
  for i = 5, #ARGV do detach(ARGV[i]) end
  if at > 0 then redis.pcall('PUBLISH', ARGV[1], ARGV[2]) end
  return 1`;

/** Stops as `entriesInPage` does. It takes a few entries at a time, since it cannot know their size beforehand. */
const READ = `
  local from, limit, entries, bytes = tonumber(ARGV[1]), tonumber(ARGV[2]), {}, 0
  while #entries < limit do
    local count = math.min(16, limit - #entries)
    local some = redis.call('XRANGE', KEYS[1], '1-' .. (from + #entries), '+', 'COUNT', count)
    for _, item in ipairs(some) do
      table.insert(entries, item[2][2] or '')
      bytes = bytes + #entries[#entries]
      if bytes > ${PAGE_BYTES} and #entries > 1 then return entries end
    end
    if #some < count then break end
  end
  return entries`;

const REMOVE = `${EVEN_IF_FULL}${DETACH}
  local log, channel = ARGV[1], ARGV[2]
  for _, hash in ipairs(redis.call('SMEMBERS', KEYS[1] .. ':attachments')) do detach(hash) end
  redis.call('DEL', KEYS[1], KEYS[1] .. ':shares')
  redis.call('ZREM', '${ACTIVE}', log)
  redis.call('ZREM', '${LISTED}', log)
  redis.pcall('PUBLISH', channel, '{}')`;

export type Script<Value> = (key: string, ...args: (string | number)[]) => Promise<Value>;

export function defineScript<Value>(redis: Redis, name: string, lua: string): Script<Value> {
  redis.defineCommand(name, { numberOfKeys: 1, lua });
  const script = (redis as unknown as Record<string, Script<Value>>)[name];
  return (...args) => asked(required(script, 'a script').apply(redis, args));
}

export function defineStoreScripts(redis: Redis) {
  return {
    append: defineScript<number>(redis, 'appendAt', APPEND),
    appendEvenIfFull: defineScript<number>(redis, 'appendEvenIfFull', EVEN_IF_FULL + APPEND),
    attach: defineScript<number>(
      redis,
      'attach',
      `${ATTACH}\n  return attach(ARGV[1], ARGV[2]) and 1 or ${NEEDS_CONTENT}`,
    ),
    read: defineScript<string[]>(redis, 'readPage', READ),
    remove: defineScript<null>(redis, 'removeLog', REMOVE),
  };
}

/** Runs a script that takes an attachment as its hash and its content. Its content is sent only if Redis lacks it. */
export async function withAttachment(
  attachment: Attachment | undefined,
  run: (hash: string, content: string) => Promise<number>,
): Promise<number> {
  const answer = await run(attachment?.hash ?? '', '');
  return attachment && answer === NEEDS_CONTENT
    ? run(attachment.hash, attachment.content())
    : answer;
}
