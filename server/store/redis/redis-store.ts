import type { Redis } from 'ioredis';
import type { AppendOptions, LastUse, Store, UpgradeProgress } from '../store.js';
import { asked, channelOf, connectRedis, keyOf } from './connection.js';
import { RECHECK_MS, RedisNodes, type WakeUp } from './nodes.js';
import {
  ACTIVE,
  ATTACHMENT,
  defineStoreScripts,
  LISTED,
  NEEDS_CONTENT,
  withAttachment,
} from './scripts.js';
import { checkRedisSetup, setupErrorFor } from './setup.js';
import { upgradeRedis } from './upgrade.js';

/** One stream for each log, shared by any number of nodes. */
export class RedisStore implements Store {
  private readonly scripts;

  private constructor(
    private readonly redis: Redis,
    readonly otherNodes: RedisNodes,
    /** About how Redis is set up, for its operator. */
    readonly warnings: readonly string[],
  ) {
    this.scripts = defineStoreScripts(redis);
  }

  /** Older data is upgraded first, which may take a while. */
  static async open(
    url: string,
    progress: UpgradeProgress = () => undefined,
    recheckMs = RECHECK_MS,
  ): Promise<RedisStore> {
    const redis = await connectRedis(url, 'mazecast-store');
    let subscriber: Redis | undefined;
    try {
      subscriber = await connectRedis(url, 'mazecast-subscriber');
      const warnings = await checkRedisSetup(redis, subscriber);
      await upgradeRedis(redis, progress);
      return new RedisStore(redis, new RedisNodes(redis, subscriber, recheckMs), warnings);
    } catch (error) {
      redis.disconnect();
      subscriber?.disconnect();
      throw setupErrorFor(error);
    }
  }

  async append(
    log: string,
    at: number,
    entries: readonly string[],
    { attachment, releases = [], freesSpace }: AppendOptions = {},
  ): Promise<'appended' | 'conflict'> {
    const append = freesSpace ? this.scripts.appendEvenIfFull : this.scripts.append;
    const wakeUp = JSON.stringify({ appended: [at, entries] } satisfies WakeUp);
    const answer = await withAttachment(attachment, (hash, content) =>
      append(keyOf(log), channelOf(this.redis, log), wakeUp, hash, content, ...releases),
    );
    return answer === 1 ? 'appended' : 'conflict';
  }

  /** Records that a log uses an attachment, without adding an entry. False if Redis lacks it and `content` is not given. */
  async attach(log: string, hash: string, content = ''): Promise<boolean> {
    return (await this.scripts.attach(keyOf(log), hash, content)) !== NEEDS_CONTENT;
  }

  read(log: string, from: number, limit: number): Promise<string[]> {
    return this.scripts.read(keyOf(log), from, limit);
  }

  async readAttachment(hash: string): Promise<string | undefined> {
    return (await asked(this.redis.get(ATTACHMENT + hash))) ?? undefined;
  }

  async remove(log: string): Promise<void> {
    await this.scripts.remove(keyOf(log), log, channelOf(this.redis, log));
  }

  async clearLastUse(log: string): Promise<void> {
    await asked(Promise.all([this.redis.zrem(ACTIVE, log), this.redis.zrem(LISTED, log)]));
  }

  async setLastUse(log: string, { activeAt, listed }: LastUse): Promise<void> {
    const { redis } = this;
    await asked(
      Promise.all([
        redis.zadd(ACTIVE, activeAt, log),
        listed ? redis.zadd(LISTED, activeAt, log) : redis.zrem(LISTED, log),
      ]),
    );
  }

  async activeAt(log: string): Promise<number | undefined> {
    const score = await asked(this.redis.zscore(ACTIVE, log));
    return score === null ? undefined : Number(score);
  }

  listedSince(time: number, limit: number): Promise<string[]> {
    return asked(this.redis.zrevrangebyscore(LISTED, '+inf', time, 'LIMIT', 0, limit));
  }

  idleSince(time: number, limit: number): Promise<string[]> {
    return asked(this.redis.zrangebyscore(ACTIVE, '-inf', `(${time}`, 'LIMIT', 0, limit));
  }

  /** A write, because a Redis that is full or has become a replica still answers reads. Rights to channels can be taken away too. */
  async check(): Promise<void> {
    const { redis } = this;
    await asked(
      Promise.all([
        redis.set('mazecast:probe', '', 'EX', 60),
        redis.publish(channelOf(redis, 'probe'), '{}'),
      ]),
    );
  }

  async close(): Promise<void> {
    this.otherNodes.close();
    // Answers come in order, so this one means that every write before it is done.
    await this.redis.ping().catch(() => undefined);
    this.redis.disconnect();
  }
}
