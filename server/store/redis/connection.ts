import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { causeOf } from '@mazecast/shared/basics/errors';
import { SetupError, StoreAway } from '../../basics/failures.js';

const ANSWER_MS = 3000;
const LOOKS_FOR_AN_ANSWER = 6;

/** Messages name the host alone, since the URL may hold a password. */
export async function connectRedis(address: string, name: string): Promise<Redis> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !['redis:', 'rediss:'].includes(url.protocol) || !/^(\/\d*)?$/.test(url.pathname)) {
    throw new SetupError(
      '--redis needs an address like redis://:PASSWORD@HOST:6379/0. Escape any / # ? or % in the password.',
    );
  }
  let redis: Redis | undefined;
  let lastError: unknown;
  try {
    redis = new Redis(address, {
      connectionName: name,
      lazyConnect: true,
      // A command fails at once while Redis is away, and is never repeated behind our back.
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      autoResendUnfulfilledCommands: false,
      autoResubscribe: false,
      connectTimeout: ANSWER_MS,
      disconnectTimeout: 100,
      retryStrategy: (attempts) => Math.min(1000, attempts * 100),
      // After a failover, the old primary answers as a replica.
      reconnectOnError: (error) => error.message.includes('READONLY'),
      ...(url.protocol === 'rediss:' &&
        isIP(url.hostname) === 0 && { tls: { servername: url.hostname } }),
    });
    redis.on('error', (error) => (lastError = error));
    hangUpOnSilence(redis);
    await redis.connect();
    return redis;
  } catch (error) {
    redis?.disconnect();
    throw new SetupError(`Cannot use Redis at ${url.host}: ${causeOf(lastError ?? error)}`);
  }
}

/**
 * Fails the waiting commands of a Redis that has gone silent. This counts forms, not time: after a
 * pause of our own process, ioredis's time-outs would fire before the answer that is waiting is read.
 */
function hangUpOnSilence(redis: Redis): void {
  redis.on('connect', () => {
    const { stream } = redis;
    let heard = 0;
    let silentLooks = 0;
    const timer = setInterval(() => {
      if (stream.destroyed) return clearInterval(timer);
      const isSilent = redis.commandQueue.length > 0 && stream.bytesRead === heard;
      heard = stream.bytesRead;
      silentLooks = isSilent ? silentLooks + 1 : 0;
      if (silentLooks === LOOKS_FOR_AN_ANSWER) stream.destroy(new Error('it does not answer'));
    }, ANSWER_MS / LOOKS_FOR_AN_ANSWER).unref();
  });
}

/** Clients see the reason, so it holds no address. */
export async function asked<Value>(command: Promise<Value>): Promise<Value> {
  try {
    return await command;
  } catch (error) {
    const refusal =
      error instanceof Error && error.name === 'ReplyError'
        ? error.message.split(' ')[0]
        : undefined;
    throw new StoreAway(
      refusal === undefined ? 'Redis is not answering' : `Redis refuses with ${refusal}`,
      error,
    );
  }
}

/** The braces put all of one log's keys in one hash slot. */
export function keyOf(log: string): string {
  return `mazecast:{${log}}`;
}

/** Channels are shared by all of a server's databases, so their names say which. */
export function channelOf(redis: Redis, log: string): string {
  return `${redis.options.db ?? 0}:${keyOf(log)}`;
}
