// All that the server knows of BullMQ.
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import {
  checkResult,
  fromRunner,
  QUEUE,
  QUEUE_PREFIX,
  runnerFacts,
} from '@mazecast/shared/protocol/jobs';
import type { CheckResult, Job, RunnerFacts } from '@mazecast/shared/protocol/jobs';
import type { TerminalNews, ToRunner } from '@mazecast/shared/protocol/jobs';
import { newSecret } from '../basics/secrets.js';
import { time } from '../basics/time.js';
import { asked, connectRedis } from '../store/redis/connection.js';
import { RUNNER_LOST, type CheckStanding, type RemoteTerminal, type Runners } from './runners.js';

type Standing = { -readonly [Field in keyof CheckStanding]: CheckStanding[Field] };

/** Any number of `mazecast runner` processes. What is published may be lost, so a check's state is read from its queue. */
export class RedisRunners implements Runners {
  onChange: (() => void) | undefined;
  private readonly checkQueue: Queue<Job>;
  private readonly terminalQueue: Queue<Job>;
  private known = new Map<string, Standing>();
  /** Each is told of its runner's every letter, also of one with no news. */
  private readonly terminals = new Map<string, (news: TerminalNews | undefined) => void>();

  private constructor(
    private readonly redis: Redis,
    private readonly subscriber: Redis,
  ) {
    const streams = { events: { maxLen: 100 } };
    // The commands that fail say what is wrong.
    const open = (name: string) =>
      new Queue<Job>(name, { connection: redis, prefix: QUEUE_PREFIX, streams }).on(
        'error',
        ignore,
      );
    [this.checkQueue, this.terminalQueue] = [open(QUEUE.checks), open(QUEUE.terminals)];
    const listen = (): void => {
      const topics = [QUEUE.checks, ...this.terminals.keys()];
      subscriber.subscribe(...topics.map((topic) => this.channel('server', topic))).catch(ignore);
    };
    subscriber.on('ready', listen).on('message', (_channel, text: string) => this.receive(text));
    listen();
  }

  static async open(url: string): Promise<RedisRunners> {
    const redis = await connectRedis(url, 'mazecast-queue');
    const subscriber = await connectRedis(url, 'mazecast-queue-subscriber').catch(
      (error: unknown) => {
        redis.disconnect();
        throw error;
      },
    );
    return new RedisRunners(redis, subscriber);
  }

  async list(): Promise<RunnerFacts[]> {
    const { redis } = this;
    const look = async (name: string): Promise<RunnerFacts[]> => {
      const json = parseJsonObject((await redis.get(`${QUEUE.runners}:${name}`)) ?? '');
      const facts = json.ok ? runnerFacts.safeParse(json.value).data : undefined;
      if (!facts) await redis.srem(QUEUE.runners, name);
      return facts ? [facts] : [];
    };
    const names = await asked(redis.smembers(QUEUE.runners));
    return (await asked(Promise.all(names.map(look)))).flat();
  }

  async checks(): Promise<ReadonlyMap<string, CheckStanding>> {
    const found = new Map<string, Standing>();
    // In the order in which a job goes through them, so that none is missed on its way.
    for (const [state, types] of [
      ['waiting', ['waiting']],
      ['running', ['active']],
      ['over', ['completed', 'failed']],
    ] as const)
      for (const id of await asked(this.checkQueue.getRanges([...types], 0, -1)))
        found.set(id, Object.assign(this.known.get(id) ?? {}, { state }));
    return (this.known = found);
  }

  async addCheck(id: string, job: Job): Promise<void> {
    await asked(this.checkQueue.add('check', job, { jobId: id }));
  }

  async resultOf(id: string): Promise<CheckResult | undefined> {
    return checkResult.safeParse((await asked(this.checkQueue.getJob(id)))?.data).data;
  }

  async removeCheck(id: string): Promise<void> {
    if (!(await asked(this.checkQueue.remove(id)))) this.post(QUEUE.checks, { type: 'stop', id });
  }

  openTerminal(job: Job, onNews: (news: TerminalNews) => void): RemoteTerminal {
    const { subscriber, terminalQueue: queue, terminals } = this;
    const id = `t${newSecret()}`;
    const channel = this.channel('server', id);
    const type = (text: string): void => this.post(id, { type: 'input', id, text });
    const lose = (): void => terminals.get(id)?.(RUNNER_LOST);
    let heardAt: number | undefined;
    const beat = time.setInterval(() => {
      if (heardAt === undefined) this.list().then(({ length }) => length > 0 || lose(), lose);
      else if (time.now() - heardAt > QUEUE.silenceMs) lose();
      type('');
    }, QUEUE.beatMs);
    terminals.set(id, (news) => {
      heardAt = time.now();
      if (news) onNews(news);
    });
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    const added = subscriber
      .subscribe(channel)
      .then(() => queue.add('terminal', job, options))
      .catch(lose);
    const stop = (): void => {
      if (!terminals.delete(id)) return;
      time.clearInterval(beat);
      this.post(id, { type: 'stop', id });
      added
        .then(() => Promise.all([queue.remove(id), subscriber.unsubscribe(channel)]))
        .catch(ignore);
    };
    return { type, stop };
  }

  async close(): Promise<void> {
    await Promise.all([this.checkQueue.close(), this.terminalQueue.close()]).catch(ignore);
    // Answers come in order, so this one means that every letter has gone out.
    await this.redis.ping().catch(ignore);
    for (const each of [this.redis, this.subscriber]) each.disconnect();
  }

  private receive(text: string): void {
    const json = parseJsonObject(text);
    const letter = json.ok ? fromRunner.safeParse(json.value).data : undefined;
    if (letter?.type === 'terminal') return this.terminals.get(letter.id)?.(letter.news);
    const check = letter && this.known.get(letter.id);
    if (check && letter.soFar) check.soFar = letter.soFar;
    else this.onChange?.();
  }

  private post(topic: string, letter: ToRunner): void {
    this.redis.publish(this.channel('runner', topic), JSON.stringify(letter)).catch(ignore);
  }

  private channel(to: 'server' | 'runner', topic: string): string {
    return QUEUE.channel(this.redis.options.db ?? 0, to, topic);
  }
}

function ignore(): void {
  // Redis is away. The queue is looked at again each second, and a silent terminal is ended.
}
