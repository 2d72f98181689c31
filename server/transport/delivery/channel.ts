import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { Account } from '../../basics/account.js';
import { costOfBytes, waitForThread } from '../../basics/main-thread.js';
import type { Publisher, Topic } from '../../games/publishing.js';
import { BEHIND_BYTES, type Subscription } from '../../sessions/wire.js';
import type { BroadcastScheduler } from './broadcast-scheduler.js';
import { frameOf } from './frames.js';
import type { Outlet } from './outlet.js';

/** An outlet that can take the same ready bytes as many others. */
export interface DirectWriter {
  readonly canWriteDirectly: boolean;
  writeDirectly(frames: Buffer): void;
}

type DirectSubscriber = Subscriber & { readonly outlet: DirectWriter };

function takesBytes(subscriber: Subscriber): subscriber is DirectSubscriber {
  return (subscriber.outlet as Partial<DirectWriter>).canWriteDirectly === true;
}

class Subscriber implements Subscription {
  /** The number of the next frame to send to this socket. */
  cursor = 0;
  /** Set while the socket is behind. */
  stopWaiting: (() => void) | undefined;

  constructor(
    private readonly channel: Channel,
    readonly outlet: Outlet,
  ) {}

  get isCatchingUp(): boolean {
    return this.stopWaiting !== undefined;
  }

  flush(): void {
    this.channel.serve(this);
  }

  end(): void {
    this.channel.unsubscribe(this);
  }
}

/** How much one channel sends before the next gets its turn. */
const SOCKETS_AT_ONCE = 64;
const BYTES_AT_ONCE = 2_000_000;

/** The frames from one number up to another, in one buffer. */
interface FrameRun {
  readonly from: number;
  readonly to: number;
  readonly bytes: Buffer;
}

/**
 * Sends a topic's messages to its clients. A pass visits each one once, and gives it all its unsent
 * frames in one write, so the busier a game gets, the fewer writes each turn costs.
 */
export class Channel implements Publisher {
  private readonly subscribers = new Set<Subscriber>();
  private messages: ServerMessage[] = [];
  private frames: Buffer[] = [];
  private unsentBytes = 0;
  /** The number of `frames[0]`. */
  private base = 0;
  private pass: Iterator<Subscriber, undefined> | undefined;
  private headAtPassStart = 0;
  private lastRun: FrameRun | undefined;
  private account: Account | undefined;

  private constructor(
    private readonly topic: Topic,
    private readonly scheduler: BroadcastScheduler,
  ) {}

  /** A topic gets its channel with its first subscriber. */
  static of(topic: Topic, scheduler: BroadcastScheduler): Channel {
    return (
      topic.publishers.find((each) => each instanceof Channel) ??
      topic.add(new Channel(topic, scheduler))
    );
  }

  get size(): number {
    return this.subscribers.size;
  }

  /** The number that the next frame will get. */
  private get head(): number {
    return this.base + this.frames.length;
  }

  subscribe(outlet: Outlet): Subscriber {
    const subscriber = new Subscriber(this, outlet);
    this.subscribers.add(subscriber);
    this.sendSnapshot(subscriber);
    return subscriber;
  }

  unsubscribe(subscriber: Subscriber): void {
    subscriber.stopWaiting?.();
    this.subscribers.delete(subscriber);
  }

  publish(message: ServerMessage): void {
    if (this.subscribers.size === 0) return;
    const frame = frameOf(message);
    this.unsentBytes += frame.length;
    this.messages.push(message);
    if (this.frames.push(frame) === 1) this.scheduler.add(this);
  }

  /** Serves some sockets: the larger the frames, the fewer. True if there is more to do. */
  advance(): boolean {
    const quota = Math.min(SOCKETS_AT_ONCE, Math.ceil(BYTES_AT_ONCE / (this.unsentBytes + 1)));
    if (!this.pass) {
      this.pass = this.subscribers.values();
      this.headAtPassStart = this.head;
    }
    // Two loops are faster than one. A write is a system call, which pushes the sockets' objects out
    // of the CPU's cache, so all the sockets are checked first and only then written to.
    const direct: DirectSubscriber[] = [];
    let seen = 0;
    for (let next; seen < quota && (next = this.pass.next().value); seen++) {
      if (this.hasUnsent(next) && takesBytes(next)) direct.push(next);
      else this.serve(next);
    }
    for (const subscriber of direct) {
      subscriber.outlet.writeDirectly(this.takeUnsent(subscriber));
      this.serve(subscriber);
    }
    return seen === quota || this.finishPass();
  }

  /** Sends one socket its unsent frames now. If it falls behind, it gets a snapshot once it has drained. */
  serve(subscriber: Subscriber): void {
    while (this.hasUnsent(subscriber)) {
      const { outlet, cursor } = subscriber;
      if (outlet.isBehind) return this.waitFor(subscriber);
      if (takesBytes(subscriber)) subscriber.outlet.writeDirectly(this.takeUnsent(subscriber));
      else {
        subscriber.cursor = this.head;
        outlet.sendNews(this.messages.slice(cursor - this.base));
      }
    }
  }

  private hasUnsent({ cursor, stopWaiting }: Subscriber): boolean {
    return cursor < this.head && !stopWaiting;
  }

  private takeUnsent(subscriber: Subscriber): Buffer {
    const { bytes, to } = this.runFrom(subscriber.cursor);
    subscriber.cursor = to;
    return bytes;
  }

  private finishPass(): boolean {
    this.messages = this.messages.slice(this.headAtPassStart - this.base);
    this.frames = this.frames.slice(this.headAtPassStart - this.base);
    this.unsentBytes = this.frames.reduce((sum, frame) => sum + frame.length, 0);
    this.base = this.headAtPassStart;
    this.pass = this.lastRun = undefined;
    return this.frames.length > 0;
  }

  /** Most sockets in a pass need the same frames as the one before, so the last buffer is used again. */
  private runFrom(from: number): FrameRun {
    const last = this.lastRun;
    if (last?.from === from && last.to === this.head) return last;
    const parts: Buffer[] = [];
    let length = 0;
    for (
      let frame;
      length < BEHIND_BYTES && (frame = this.frames[from - this.base + parts.length]);
    ) {
      parts.push(frame);
      length += frame.length;
    }
    const to = from + parts.length;
    if (last?.from === from && last.to === to) return last;
    const bytes = parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts, length);
    return (this.lastRun = { from, to, bytes });
  }

  private waitFor(subscriber: Subscriber): void {
    this.scheduler.skips++;
    this.afterDrain(subscriber, () => this.sendSnapshot(subscriber));
  }

  /** The action also waits for its turn, since many sockets can drain together, each for a huge board. */
  private afterDrain(subscriber: Subscriber, action: () => void): void {
    let isWanted = true;
    const stop = subscriber.outlet.whenDrained(() => {
      void waitForThread((this.account ??= new Account()), costOfBytes(BEHIND_BYTES)).then(
        () => isWanted && action(),
      );
    });
    subscriber.stopWaiting = () => {
      isWanted = false;
      stop();
    };
  }

  private sendSnapshot(subscriber: Subscriber): void {
    this.pace(subscriber, this.catchUp(subscriber));
  }

  /**
   * A class's snapshot can be tens of megabytes, and the class goes on while it is being read. So this
   * goes round again with the messages that are new since, until a round has missed nothing.
   */
  private *catchUp(subscriber: Subscriber): Generator<ServerMessage, undefined> {
    let sent = new Set<ServerMessage>();
    do {
      const snapshot = this.topic.snapshot();
      subscriber.cursor = this.head;
      yield* snapshot.filter((message) => !sent.has(message));
      sent = new Set(snapshot);
    } while (subscriber.cursor < this.head);
  }

  /** Sends the messages no faster than the socket takes them. */
  private pace(subscriber: Subscriber, messages: Iterator<ServerMessage, undefined>): void {
    const { outlet } = subscriber;
    subscriber.stopWaiting = undefined;
    for (let message; !outlet.isBehind; outlet.send(message)) {
      message = messages.next().value;
      if (!message) return;
    }
    this.afterDrain(subscriber, () => this.pace(subscriber, messages));
  }
}
