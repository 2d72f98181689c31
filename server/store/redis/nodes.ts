import type { Redis } from 'ioredis';
import { newSecret } from '../../basics/secrets.js';
import type { Follower, OtherNodes } from '../store.js';
import { RedisCalls } from './calls.js';
import { channelOf, keyOf } from './connection.js';
import { defineScript, type Script } from './scripts.js';

export const RECHECK_MS = 5000;
/** A report is renewed at each recheck, and outlives two that are missed. */
const REPORT_LIFE_IN_RECHECKS = 3;

/** What travels over pub/sub. With neither field, it only says to look again. */
export interface WakeUp {
  readonly appended?: readonly [at: number, entries: readonly string[]];
  readonly shared?: readonly [node: string, report: string];
}

/** Writes this node's report, drops those that have expired by Redis's own clock, and returns the rest. */
const EXCHANGE = `
  local key, node, report, life, channel, news = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[5]
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  if report ~= '' then
    redis.call('HSET', key, node, string.format('%.0f %s', now + life, report))
    redis.call('PEXPIRE', key, life)
  end
  if news ~= '' then redis.pcall('PUBLISH', channel, news) end
  local stored, others = redis.call('HGETALL', key), {}
  for i = 1, #stored, 2 do
    local expiry, value = string.match(stored[i + 1], '^(%d+) (.*)$')
    if tonumber(expiry) < now or (stored[i] == node and report == '') then redis.call('HDEL', key, stored[i])
    elseif stored[i] ~= node then table.insert(others, { stored[i], value }) end
  end
  return others`;

/** Hears of other nodes' writes. Any message may be lost, so followers are also told to look for themselves. */
export class RedisNodes implements OtherNodes {
  readonly calls: RedisCalls;
  private readonly node = newSecret().slice(0, 12);
  private readonly followers = new Map<string, Follower>();
  private readonly timer;
  private readonly exchange: Script<[string, string][]>;

  constructor(
    private readonly redis: Redis,
    private readonly subscriber: Redis,
    private readonly recheckMs: number,
  ) {
    this.calls = new RedisCalls(this.node, redis, subscriber);
    this.exchange = defineScript(redis, 'exchange', EXCHANGE);
    subscriber.on('message', (channel: string, text: string) => this.deliver(channel, text));
    subscriber.on('ready', () => this.followers.forEach((_, channel) => this.subscribe(channel)));
    redis.on('ready', () => this.recheckAll());
    this.timer = setInterval(() => {
      this.recheckAll();
      // A connection that only listens would never notice that it is dead.
      subscriber.ping().catch(leaveToRecheck);
    }, recheckMs).unref();
  }

  follow(log: string, follower: Follower): () => void {
    const channel = channelOf(this.redis, log);
    this.followers.set(channel, follower);
    this.subscribe(channel);
    return () => {
      if (this.followers.get(channel) !== follower) return;
      this.followers.delete(channel);
      this.subscriber.unsubscribe(channel).catch(leaveToRecheck);
    };
  }

  async exchangeReports(
    log: string,
    report: string | undefined,
    news?: string,
  ): Promise<Map<string, string>> {
    const wakeUp =
      news === undefined ? '' : JSON.stringify({ shared: [this.node, news] } satisfies WakeUp);
    const life = REPORT_LIFE_IN_RECHECKS * this.recheckMs;
    return new Map(
      await this.exchange(
        `${keyOf(log)}:shares`,
        this.node,
        report ?? '',
        life,
        channelOf(this.redis, log),
        wakeUp,
      ),
    );
  }

  close(): void {
    clearInterval(this.timer);
    this.followers.clear();
    this.subscriber.disconnect();
  }

  /** The look afterwards covers whatever was written before the subscription began. */
  private subscribe(channel: string): void {
    this.subscriber
      .subscribe(channel)
      .then(() => this.followers.get(channel)?.recheck(), leaveToRecheck);
  }

  private recheckAll(): void {
    for (const follower of this.followers.values()) follower.recheck();
  }

  private deliver(channel: string, text: string): void {
    const follower = this.followers.get(channel);
    if (!follower) return;
    const { appended, shared } = parse(text);
    if (appended) follower.appended(...appended);
    else if (!shared) follower.recheck();
    else if (shared[0] !== this.node) follower.reported(...shared);
  }
}

function parse(text: string): WakeUp {
  try {
    return (JSON.parse(text) as WakeUp | null) ?? {};
  } catch {
    return {};
  }
}

function leaveToRecheck(): void {
  // The connection is down. Coming back subscribes afresh, and the slow timer covers the time between.
}
