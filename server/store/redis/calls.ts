import type { Redis } from 'ioredis';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import { time } from '../../basics/time.js';
import type { NodeCalls } from '../store.js';
import { asked, channelOf } from './connection.js';

/** With `from` it is a question, and otherwise the answer to one. */
interface Letter {
  readonly id: number;
  readonly from?: string;
  readonly text: string;
}

/** Each node listens on a channel of its own. A letter that is lost only makes its caller give up. */
export class RedisCalls implements NodeCalls {
  private readonly waiting = new Map<number, (answer: string | undefined) => void>();
  private answer: ((question: string) => Promise<string>) | undefined;
  private lastId = 0;

  constructor(
    readonly node: string,
    private readonly redis: Redis,
    subscriber: Redis,
  ) {
    const own = this.channelOf(node);
    // If this fails, the connection is down, and coming back subscribes afresh.
    const listen = (): void => void subscriber.subscribe(own).catch(() => undefined);
    subscriber.on('ready', listen).on('message', (channel: string, text: string) => {
      const letter = channel === own ? parseJsonObject(text) : undefined;
      if (letter?.ok) this.receive(letter.value as unknown as Letter);
    });
    listen();
  }

  async call(node: string, question: string, waitMs: number): Promise<string | undefined> {
    const id = ++this.lastId;
    const answered = new Promise<string | undefined>((resolve) => this.waiting.set(id, resolve));
    const timer = time.setTimeout(() => this.waiting.get(id)?.(undefined), waitMs).unref();
    try {
      const listeners = await this.post(node, { id, from: this.node, text: question });
      return listeners === 0 ? undefined : await answered;
    } finally {
      time.clearTimeout(timer);
      this.waiting.delete(id);
    }
  }

  answerWith(answer: (question: string) => Promise<string>): void {
    this.answer = answer;
  }

  private receive({ id, from, text }: Letter): void {
    if (from === undefined) return this.waiting.get(id)?.(text);
    this.answer?.(text)
      .then((answer) => this.post(from, { id, text: answer }))
      .catch(() => undefined);
  }

  private post(node: string, letter: Letter): Promise<number> {
    return asked(this.redis.publish(this.channelOf(node), JSON.stringify(letter)));
  }

  private channelOf(node: string): string {
    return channelOf(this.redis, `node:${node}`);
  }
}
