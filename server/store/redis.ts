import type { Redis } from 'ioredis';
import { causeOf, SetupError } from '../basics/failures.js';
import { asked, channelOf, connectRedis, keyOf } from './redis-connection.js';
import { RECHECK_MS, RedisNodes } from './redis-nodes.js';
import type { WakeUp } from './redis-nodes.js';
import type { Mark, Store } from './store.js';

const SCHEMA_VERSION = 1;
const SCHEMA = 'mazecast:schema';
const ACTIVE = 'mazecast:{index}:active';
const LISTED = 'mazecast:{index}:listed';

/** An entry's id is "1-" and its position. The first entry wakes nobody, since nobody follows the log yet. */
const APPEND = `
  local at, entries = unpack(cjson.decode(ARGV[2]).appended)
  if redis.call('XLEN', KEYS[1]) ~= at then return 0 end
  for i, entry in ipairs(entries) do redis.call('XADD', KEYS[1], '1-' .. (at + i - 1), 'entry', entry) end
  if at > 0 then redis.call('PUBLISH', ARGV[1], ARGV[2]) end
  return 1`;

type Scripted = Redis & { appendAt(key: string, channel: string, wakeUp: string): Promise<0 | 1> };

/** One stream for each log, shared by any number of nodes. */
export class RedisStore implements Store {
  private constructor(
    private readonly redis: Redis,
    readonly otherNodes: RedisNodes,
  ) {
    redis.defineCommand('appendAt', { numberOfKeys: 1, lua: APPEND });
  }

  static async open(url: string, recheckMs = RECHECK_MS): Promise<RedisStore> {
    const redis = await connectRedis(url, 'mazecast');
    try {
      await redis.setnx(SCHEMA, SCHEMA_VERSION);
      const version = Number(await redis.get(SCHEMA));
      if (version > SCHEMA_VERSION) {
        throw new SetupError(
          `The data in Redis is from a newer Mazecast (schema ${version}). It was left untouched: upgrade Mazecast.`,
        );
      }
      return new RedisStore(
        redis,
        new RedisNodes(redis, await connectRedis(url, 'mazecast-subscriber'), recheckMs),
      );
    } catch (error) {
      redis.disconnect();
      throw error instanceof SetupError
        ? error
        : new SetupError(`Cannot use Redis: ${causeOf(error)}`);
    }
  }

  async append(
    log: string,
    at: number,
    entries: readonly string[],
  ): Promise<'appended' | 'conflict'> {
    const wakeUp = JSON.stringify({ appended: [at, entries] } satisfies WakeUp);
    return (await asked(
      (this.redis as Scripted).appendAt(keyOf(log), channelOf(this.redis, log), wakeUp),
    ))
      ? 'appended'
      : 'conflict';
  }

  async read(log: string, from: number, limit: number): Promise<string[]> {
    const entries = await asked(this.redis.xrange(keyOf(log), `1-${from}`, '+', 'COUNT', limit));
    return entries.map(([, [, entry = '']]) => entry);
  }

  async remove(log: string): Promise<void> {
    const { redis } = this;
    await asked(redis.del(keyOf(log), `${keyOf(log)}:shares`));
    await asked(
      Promise.all([
        redis.zrem(ACTIVE, log),
        redis.zrem(LISTED, log),
        redis.publish(channelOf(redis, log), '{}'),
      ]),
    );
  }

  async mark(log: string, { activeAt, listed }: Mark): Promise<void> {
    const { redis } = this;
    await asked(
      Promise.all([
        redis.zadd(ACTIVE, activeAt, log),
        listed ? redis.zadd(LISTED, activeAt, log) : redis.zrem(LISTED, log),
      ]),
    );
  }

  listedSince(time: number, limit: number): Promise<string[]> {
    return asked(this.redis.zrevrangebyscore(LISTED, '+inf', time, 'LIMIT', 0, limit));
  }

  idleSince(time: number, limit: number): Promise<string[]> {
    return asked(this.redis.zrangebyscore(ACTIVE, '-inf', `(${time}`, 'LIMIT', 0, limit));
  }

  /** A write, because a Redis that is full or has become a replica still answers reads. */
  async check(): Promise<void> {
    await asked(this.redis.set('mazecast:probe', '', 'EX', 60));
  }

  async close(): Promise<void> {
    this.otherNodes.close();
    // Answers come in order, so this one means that every write before it is done.
    await this.redis.ping().catch(() => undefined);
    this.redis.disconnect();
  }
}
