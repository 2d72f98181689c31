// Finds the ways of setting Redis up that would seem to work at first, and then fail or lose games.
import type { Redis } from 'ioredis';
import { causeOf } from '@mazecast/shared/basics/errors';
import { SetupError } from '../../basics/failures.js';
import { channelOf } from './connection.js';

const RIGHTS =
  'Mazecast needs all commands, on its own keys and channels. Grant them with: ACL SETUSER NAME +@all ~mazecast:* &*:mazecast:*';

/** Throws for a Redis that cannot serve. Gives warnings about one that can, but should not. */
export async function checkRedisSetup(redis: Redis, subscriber: Redis): Promise<string[]> {
  // A hosted Redis may refuse INFO. Then only the tries below can tell.
  const info = await redis.info().catch(() => '');
  const fact = (name: string) => new RegExp(`^(?:${name}):(\\S+)`, 'm').exec(info)?.[1];
  const mode = fact('redis_mode|server_mode');
  if (mode === 'sentinel') {
    throw new SetupError(
      'That address is a Redis Sentinel, which holds no data. Give --redis the address of the primary, or of a proxy that follows it.',
    );
  }
  if (mode === 'cluster' || fact('cluster_enabled') === '1') {
    throw new SetupError(
      'That Redis is part of a Cluster, and Mazecast needs all its keys on one server. Give --redis a single Redis, started without cluster-enabled.',
    );
  }
  if (parseInt(fact('redis_version') ?? '7') < 7)
    throw new SetupError(
      `That Redis is version ${fact('redis_version') ?? ''}. Upgrade it to 7 or later.`,
    );
  if (fact('role') === 'slave')
    throw new SetupError(
      'That Redis is a replica, which takes no writes. Give --redis the address of its primary.',
    );
  await checkDatabase(redis);
  await checkChannels(redis, subscriber);

  const policy = fact('maxmemory_policy') ?? 'noeviction';
  return policy === 'noeviction'
    ? []
    : [
        `Redis has the maxmemory-policy ${policy}, so it may evict Mazecast's data when it is full. Set it with: CONFIG SET maxmemory-policy noeviction`,
      ];
}

/** Words what stopped the start, with the cure where Redis names a missing right. */
export function setupErrorFor(error: unknown): SetupError {
  if (error instanceof SetupError) return error;
  const cause = causeOf(error instanceof Error && error.cause ? error.cause : error);
  return new SetupError(
    `Cannot use Redis: ${cause}${/NOPERM|permission/.test(cause) ? `. ${RIGHTS}` : ''}`,
  );
}

/** When the database of the URL does not exist, ioredis carries on in database 0. */
async function checkDatabase(redis: Redis): Promise<void> {
  const { db = 0 } = redis.options;
  if (db === 0) return;
  await redis.select(db).catch((error: unknown) => {
    throw new SetupError(
      `Redis cannot select database ${db} (${causeOf(error)}). Choose a lower number in --redis, or raise "databases" in Redis's settings. An older Mazecast with this address has kept its games in database 0.`,
    );
  });
}

/** Since Redis 7, a new user has no channels. */
async function checkChannels(redis: Redis, subscriber: Redis): Promise<void> {
  const channel = channelOf(redis, 'probe');
  try {
    await redis.publish(channel, '{}');
    await subscriber.subscribe(channel);
    await subscriber.unsubscribe(channel);
  } catch (error) {
    if (!causeOf(error).includes('NOPERM')) throw error;
    throw new SetupError(
      `This Redis user may not use channels, through which nodes hear of moves (${causeOf(error)}). ${RIGHTS}`,
    );
  }
}
