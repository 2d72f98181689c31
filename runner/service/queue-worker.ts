// All that a runner knows of Redis.
import { randomUUID } from 'node:crypto';
import { Worker, type Job as Queued } from 'bullmq';
import type { Redis } from 'ioredis';
import { QUEUE, QUEUE_PREFIX } from '@mazecast/shared/protocol/jobs';
import type { CheckResult, FromRunner, Job, ToRunner } from '@mazecast/shared/protocol/jobs';
import type { Service } from './service.js';

/** The server counts a hand-in's tries, so a job whose runner has died simply fails. */
const STALLING = {
  lockDuration: QUEUE.silenceMs,
  stalledInterval: QUEUE.beatMs,
  maxStalledCount: 0,
};

/** Takes jobs until the process ends. `redis` waits out an outage. */
export async function workOnQueue(
  redis: Redis,
  service: Service,
  onError: (error: unknown) => void,
): Promise<void> {
  const { db = 0 } = redis.options;
  const subscriber = redis.on('error', onError).duplicate().on('error', onError);
  const listeners = new Map<string, (letter: ToRunner) => void>();
  subscriber.on('message', (_channel: string, text: string) => {
    const letter = JSON.parse(text) as ToRunner;
    listeners.get(letter.id)?.(letter);
  });
  await subscriber.subscribe(QUEUE.channel(db, 'runner', QUEUE.checks));
  const post = (letter: FromRunner): void => {
    const topic = letter.type === 'check' ? QUEUE.checks : letter.id;
    redis.publish(QUEUE.channel(db, 'server', topic), JSON.stringify(letter)).catch(onError);
  };

  // A return value would stay in BullMQ's stream of events after its class has been deleted. A job's data goes with the job.
  const check = async (queued: Queued<Job | CheckResult>): Promise<void> => {
    const [{ id = '' }, stopping] = [queued, new AbortController()];
    listeners.set(id, () => stopping.abort());
    post({ type: 'check', id });
    const checking = service.check(
      queued.data as Job,
      (soFar) => post({ type: 'check', id, soFar }),
      stopping.signal,
    );
    checking.catch((error: unknown) => stopping.signal.aborted || onError(error));
    await queued.updateData(await checking.finally(() => listeners.delete(id)));
  };

  const play = async ({ id = '', data }: Queued<Job>): Promise<void> => {
    const channel = QUEUE.channel(db, 'runner', id);
    await subscriber.subscribe(channel);
    const terminal = service.play(data, (news) => post({ type: 'terminal', id, news }));
    const silence = setTimeout(() => terminal.stop(), QUEUE.silenceMs);
    const beat = setInterval(() => post({ type: 'terminal', id }), QUEUE.beatMs);
    post({ type: 'terminal', id });
    listeners.set(id, (letter) => {
      silence.refresh();
      if (letter.type === 'stop') terminal.stop();
      else if (letter.text !== '') terminal.type(letter.text);
    });
    await terminal.ended;
    clearTimeout(silence);
    clearInterval(beat);
    listeners.delete(id);
    await subscriber.unsubscribe(channel);
  };

  const { facts } = service;
  const options = { connection: redis, prefix: QUEUE_PREFIX, ...STALLING };
  const checks = new Worker(QUEUE.checks, check, { ...options, concurrency: facts.checks });
  const terminals = new Worker(QUEUE.terminals, play, { ...options, concurrency: facts.terminals });
  const tellEnd = (queued: Queued | undefined): void =>
    post({ type: 'check', id: queued?.id ?? '' });
  checks.on('completed', tellEnd).on('failed', tellEnd).on('error', onError);
  terminals.on('error', onError);
  await Promise.all([checks.waitUntilReady(), terminals.waitUntilReady()]);

  const name = randomUUID();
  const showPresence = async (): Promise<void> => {
    await redis.set(`${QUEUE.runners}:${name}`, JSON.stringify(facts), 'PX', QUEUE.silenceMs);
    await redis.sadd(QUEUE.runners, name);
  };
  await showPresence();
  setInterval(() => redis.status === 'ready' && void showPresence().catch(onError), QUEUE.beatMs);
  tellEnd(undefined);
}
