import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import type {
  Board,
  ErrorMessage,
  Message,
  ServerMessage,
} from '@mazecast/shared/protocol/server-messages';
import { BoardQueue } from './board-queue.js';
import { checkedTest } from './callers-test.js';
import { MazecastError, type WaitOptions } from './errors.js';
import { PLAIN_HOST, type Host } from './host.js';
import { adviceOn, Link, retryDelay, type LinkOptions } from './link.js';

export type ConnectionState = 'connecting' | 'connected' | 'reconnecting' | 'closed';

export interface SessionOptions extends LinkOptions {
  /** How long a request may take, reconnections included. 10 seconds by default. */
  readonly timeoutMs?: number | undefined;
  /** Whether to come back after a lost connection. True by default. */
  readonly reconnect?: boolean | undefined;
  /** Whether to keep trying when the very first connection fails. False by default. */
  readonly waitForServer?: boolean | undefined;
  /** @internal The test kit brings its own. */
  readonly host?: Host | undefined;
}

/** A message from the server, or a change in the connection. */
export type SessionEvent =
  | ServerMessage
  | { readonly type: 'connection'; readonly state: ConnectionState }
  | { readonly type: 'lag'; readonly isBehind: boolean };
type EventOf<Type> = Extract<SessionEvent, { type: Type }>;

/** Forgotten on joining: the server sends them again only if there is something to say. */
const NEWS_OF_ONE_GAME = ['audience', 'next', 'error', 'paused', 'odds', 'lecture'] as const;

/** A connection that stays in one game or class, and joins it again after each lost connection. */
export abstract class Session {
  state: ConnectionState = 'connecting';
  /** Whether news arrives more than two seconds late. Only a session with `keepUp` finds out. */
  isBehind = false;
  /** @internal Why the session closed, unless `close` was called. Every call that waits rejects with it. */
  failure: MazecastError | undefined;
  protected readonly link: Link;
  protected readonly queue = new BoardQueue();
  private readonly host: Host;
  private readonly listeners = new Set<(event: SessionEvent) => void>();
  private readonly newest = new Map<string, ServerMessage>();
  private readonly requests = new TaskQueue();
  private isJoining = true;
  private hasOpened = false;
  private failures = 0;
  private lastId = 0;

  constructor(
    private readonly url: string,
    private joinRequest: ClientMessage,
    protected readonly options: SessionOptions,
  ) {
    // What cannot be sent must fail for the caller now, and not later inside a socket's event.
    JSON.stringify(joinRequest);
    this.host = options.host ?? PLAIN_HOST;
    this.link = new Link(url, options, this.host, {
      opened: () => {
        this.hasOpened = true;
        this.join(this.joinRequest);
      },
      received: (message) => this.receive(message),
      dropped: (cause) => this.comeBack(cause),
      measured: (isBehind) => {
        if (isBehind !== this.isBehind)
          this.emit({ type: 'lag', isBehind: (this.isBehind = isBehind) });
      },
    });
    this.link.open();
  }

  /** Returns the function that stops listening. */
  on<Type extends SessionEvent['type']>(
    type: Type,
    listener: (event: EventOf<Type>) => void,
  ): () => void {
    return this.onAny((event) => {
      if (event.type === type) listener(event as EventOf<Type>);
    });
  }

  onAny(listener: (event: SessionEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The newest message of a type. */
  latest<Type extends ServerMessage['type']>(type: Type): Message<Type> | undefined {
    return this.newest.get(type) as Message<Type> | undefined;
  }

  /** The newest message of a type if it passes `test`, and otherwise the first that does. */
  async waitFor<Type extends ServerMessage['type']>(
    type: Type,
    test: (message: Message<Type>) => boolean = () => true,
    options: WaitOptions = {},
  ): Promise<Message<Type>> {
    const known = this.latest(type);
    return known && checkedTest(test)(known) ? known : this.waitForNext(type, test, options);
  }

  /** The first message of a type that arrives after this call and passes `test`. */
  waitForNext<Type extends ServerMessage['type']>(
    type: Type,
    test: (message: Message<Type>) => boolean = () => true,
    options: WaitOptions = {},
  ): Promise<Message<Type>> {
    const passes = checkedTest(test);
    const pick = (event: SessionEvent) =>
      event.type === type && passes(event as Message<Type>) ? (event as Message<Type>) : undefined;
    return this.wait(`a matching ${type} message`, pick, options);
  }

  /** Settles once the session has joined. If it cannot, it is closed. */
  async ready(options: WaitOptions = {}): Promise<this> {
    try {
      if (this.state !== 'connected')
        await this.wait('the server', (event) => isConnected(event) || undefined, options);
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Tries at once, for when the network is known to be back. */
  reconnectNow(): void {
    if (this.state === 'reconnecting') this.link.open();
  }

  /** For when the device wakes or changes network: a connection that has died is given up within two seconds. */
  checkConnection(): void {
    if (this.state === 'connected') this.link.check();
    else this.reconnectNow();
  }

  close(): void {
    this.link.close();
    this.queue.close(this.failure);
    this.setState('closed');
  }

  /** Sees each message first. False hides it from listeners. */
  protected abstract absorb(message: ServerMessage): boolean;

  /** Whether the message is the last that joining brings. */
  protected abstract completesJoin(message: ServerMessage): boolean;

  protected rejoinWith(request: ClientMessage): void {
    this.joinRequest = request;
  }

  protected join(request: ClientMessage): void {
    this.joinRequest = request;
    this.isJoining = true;
    this.link.send(request);
  }

  /** Sends one request at a time, because the next depends on how this one went. */
  protected inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    return this.requests.run(task);
  }

  /** Sends now and after every reconnection, until `pick` finds the answer. */
  protected ask<Value>(
    requests: readonly ClientMessage[],
    pick: (event: SessionEvent) => Value | undefined,
    options: WaitOptions,
  ): Promise<Value> {
    const send = (): void => requests.forEach((request) => this.link.send(request));
    let cancelRetry: (() => void) | undefined;
    let refusals = 0;
    const pickOrResend = (event: SessionEvent): Value | undefined => {
      if (isConnected(event)) {
        cancelRetry?.();
        send();
      }
      const picked = pick(event);
      if (picked === undefined || !isPassing(event)) return picked;
      cancelRetry = this.host.after(
        retryDelay(refusals++) / 4,
        () => this.state === 'connected' && send(),
      );
      return undefined;
    };
    const answer = this.wait(
      `an answer to ${requests[0]?.type ?? 'a request'}`,
      pickOrResend,
      options,
    );
    if (this.state === 'connected' && !options.signal?.aborted) send();
    return answer.finally(() => cancelRetry?.());
  }

  /** For requests whose only answer is an error: the pong shows that none is coming. */
  protected tell(request: ClientMessage, options: WaitOptions): Promise<ErrorMessage | undefined> {
    return this.inTurn(async () => {
      const [id, pingId] = [++this.lastId, ++this.lastId];
      // After an error, the ping's own answer is still to come, and says nothing about a second try.
      let isRefused = false;
      const pick = (event: SessionEvent) => {
        if (isConnected(event)) isRefused = false;
        if (event.type !== 'error' && event.type !== 'pong') return undefined;
        if (event.id === pingId) {
          const answer = isRefused ? undefined : event;
          isRefused = false;
          return answer;
        }
        // An older server echoes no id.
        if (event.type === 'pong' || (event.id ?? id) !== id) return undefined;
        isRefused = true;
        return event;
      };
      const answer = await this.ask(
        [
          { ...request, id },
          { type: 'ping', id: pingId },
        ],
        pick,
        options,
      );
      return answer.type === 'error' ? answer : undefined;
    });
  }

  protected wait<Value>(
    what: string,
    pick: (event: SessionEvent) => Value | undefined,
    options: WaitOptions,
  ): Promise<Value> {
    const { signal, timeoutMs = this.options.timeoutMs ?? 10_000 } = options;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.state === 'closed') throw this.whyClosed();
      const cleanUp = (): void => {
        stop();
        cancelTimer?.();
        endWait?.();
        signal?.removeEventListener('abort', abort);
      };
      const fail = (error: Error): void => {
        cleanUp();
        reject(error);
      };
      const abort = (): void => fail(signal?.reason as Error);
      const describe = (): string => `${what}.${this.whereabouts()}`;
      const giveUp = (): void =>
        fail(new MazecastError('timeout', `Waited ${timeoutMs} ms for ${describe()}`));
      const cancelTimer = timeoutMs === Infinity ? undefined : this.host.after(timeoutMs, giveUp);
      const isDefault = (options.timeoutMs ?? this.options.timeoutMs) === undefined;
      // A first join can be slow through no fault of the caller's, as when its level must be generated.
      const endWait =
        isDefault && this.state !== 'connecting' ? this.host.beginWait?.(describe) : undefined;
      const stop = this.onAny((event) => {
        if (this.state === 'closed') return fail(this.whyClosed());
        try {
          const picked = pick(event);
          if (picked === undefined) return;
          cleanUp();
          resolve(picked);
        } catch (error) {
          // The caller's test may assert, and nobody could catch that inside a socket's event.
          fail(error as Error);
        }
      });
      signal?.addEventListener('abort', abort);
    });
  }

  private whereabouts(): string {
    const board: Board | undefined = this.latest('board');
    const error = this.latest('error');
    const position = board ? ` The game is at turn ${board.turn} (${board.status}).` : '';
    return `${position}${error?.retryable ? ` The server said: ${error.message}` : ''}`;
  }

  private whyClosed(): MazecastError {
    return this.failure ?? new MazecastError('closed', 'The connection has been closed.');
  }

  private receive(message: ServerMessage): void {
    if (message.type === 'joined') for (const type of NEWS_OF_ONE_GAME) this.newest.delete(type);
    const isNews = this.absorb(message);
    this.newest.set(message.type, message);
    // A request to join has no id, so an error with one is about something else.
    const isRefusal = message.type === 'error' && this.isJoining && message.id === undefined;
    if (message.type === 'left' || isRefusal) {
      if (message.type === 'error' && message.retryable && this.isPatient(message))
        return this.link.drop(message.message);
      return this.fail(new MazecastError(message.code, message.message));
    }
    const hasJoined = this.isJoining && this.completesJoin(message);
    if (hasJoined) [this.isJoining, this.failures] = [false, 0];
    if (isNews) this.emit(message);
    if (hasJoined) this.setState('connected');
  }

  /** A first join waits out a short outage, but says at once that a limit has been reached. */
  private isPatient(error: ErrorMessage): boolean {
    return this.options.reconnect !== false && (this.state !== 'connecting' || isPassing(error));
  }

  private comeBack(cause: string): void {
    if (!this.hasOpened && !this.options.waitForServer) {
      const message = `Cannot connect to ${this.url}: ${cause}${adviceOn(cause, this.options)}`;
      return this.fail(new MazecastError('unreachable', message));
    }
    if (this.options.reconnect === false) return this.fail(new MazecastError('closed', cause));
    this.link.open(retryDelay(this.failures++));
    this.setState('reconnecting');
  }

  private fail(failure: MazecastError): void {
    this.failure = failure;
    this.close();
  }

  private setState(state: ConnectionState): void {
    if (this.state === state || this.state === 'closed') return;
    [this.state, this.isBehind] = [state, false];
    this.emit({ type: 'connection', state });
  }

  private emit(event: SessionEvent): void {
    for (const listener of [...this.listeners]) listener(event);
  }
}

function isConnected(event: SessionEvent): boolean {
  return event.type === 'connection' && event.state === 'connected';
}

/** Trouble that goes away by itself within moments. */
function isPassing(event: SessionEvent): boolean {
  return event.type === 'error' && (event.code === 'too-fast' || event.code === 'store-away');
}
