import { once } from 'node:events';
import { WebSocket, type ClientOptions } from 'ws';
import type { SessionOptions } from '@mazecast/client';
import { BoardHistory } from '@mazecast/client/board-history';
import { checkedTest } from '@mazecast/client/callers-test';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { answerAmong, asksToJoin, typeOfRequest, type AnswerTo } from './answers.js';
import { REAL_TIME_HOST } from './kit-host.js';
import { sleep } from './real-time.js';

type Type = ServerMessage['type'];
type Patience = Pick<SessionOptions, 'timeoutMs' | 'host'>;

const ANSWERS: readonly Type[] = ['joined', 'board', 'error'];
const PATIENCE_MS = 10_000;
/** Far from any id that a test would choose. */
const FIRST_MARK_ID = 2 ** 48;
const RETRY_MS = 50;

/** The protocol as it is on the wire: nothing is checked, retried or reconnected. */
export class RawSocket {
  /** Every message so far, read or not. */
  readonly received: ServerMessage[] = [];
  /** Settles with the close code. */
  readonly closed: Promise<number>;
  private readonly unread: ServerMessage[] = [];
  private readonly history = new BoardHistory();
  private readonly waiters = new Set<() => void>();
  /** By the id of its ping: where each mark fell in `received`, once it has been answered. */
  private readonly marks = new Map<unknown, { at: number; isRefused: boolean } | undefined>();
  private pings = 0;
  private isInstructor = false;
  /** The last request to join has been answered once this mark has. */
  private markAfterJoin: number | undefined;

  private constructor(
    readonly socket: WebSocket,
    private readonly patience: Patience,
  ) {
    const wake = (): void => this.waiters.forEach((waiter) => waiter());
    socket.on('message', (data: Buffer) => {
      this.receive(JSON.parse(data.toString()) as ServerMessage);
      wake();
    });
    this.closed = new Promise((resolve) =>
      socket.on('error', wake).on('close', resolve).on('close', wake),
    );
  }

  static async open(
    serverUrl: string,
    options?: ClientOptions,
    patience: Patience = {},
  ): Promise<RawSocket> {
    const socket = new WebSocket(`${serverUrl.replace(/^http/, 'ws')}/ws`, options);
    const raw = new RawSocket(socket, patience);
    await once(raw.socket, 'open');
    return raw;
  }

  /** An object goes as JSON, a string as it is, and a buffer as a binary frame. */
  send(...messages: (object | string)[]): void {
    for (const message of messages) {
      if (asksToJoin(message)) this.markAfterJoin = FIRST_MARK_ID + this.marks.size;
      this.socket.send(
        typeof message === 'string' || Buffer.isBuffer(message) ? message : JSON.stringify(message),
      );
    }
  }

  /**
   * Sends one message, and takes its own answer, whatever else is unread. That is undefined for an
   * accepted message that has no answer, such as a vote.
   */
  async request<const Request extends object | string>(
    message: Request,
  ): Promise<AnswerTo<Request>> {
    const type = typeOfRequest(message);
    const what = `answer to ${type ?? 'the message'}`;
    // Only an error echoes an id. But the server answers in order, so two pings enclose any answer.
    const opening = this.sendMark();
    this.send(message);
    const closing = this.sendMark();
    const from = await this.reach(opening, what);
    let to = await this.reach(closing, what);
    // A ping that is over the rate limit may overtake a board. It never overtakes an error.
    const meanwhile = (): ServerMessage[] => this.received.slice(from.at, to.at);
    const isRefused = meanwhile().some((each) => each.type === 'error');
    while (to.isRefused && !isRefused) {
      await sleep(RETRY_MS);
      to = await this.reach(this.sendMark(), what);
    }
    const seen = isRefused ? meanwhile() : meanwhile().filter((each) => each.type !== 'error');
    return this.read(answerAmong(seen, type)) as AnswerTo<Request>;
  }

  /** Takes the first message of a type that arrives after this call and passes `test`. */
  waitForNext<Wanted extends Type>(
    type: Wanted,
    test: (message: Message<Wanted>) => boolean = () => true,
  ): Promise<Message<Wanted>> {
    const passes = checkedTest(test);
    let seen = this.received.length;
    return this.wait(`new ${type}`, () => {
      const fresh = this.received.slice(seen);
      seen = this.received.length;
      const ofType = fresh.filter((each): each is Message<Wanted> => each.type === type);
      return this.read(ofType.find((each) => passes(each)));
    });
  }

  /** The board of exactly that turn of the game that was joined last, read or not. It rejects if none will come. */
  async boardAt(turn: number): Promise<Message<'board'>> {
    const mark = this.markAfterJoin;
    // Until then, the boards at hand may be those of the game before.
    if (mark !== undefined && this.socket.readyState === WebSocket.OPEN)
      await this.reach(this.marks.has(mark) ? mark : this.sendMark(), `board of turn ${turn}`);
    return this.wait(`board of turn ${turn}`, () => {
      if (this.isInstructor)
        throw new Error("This socket gets a whole class's boards. Use waitForNext with a test.");
      return this.history.at(turn);
    });
  }

  /** Takes the oldest unread message of these types; by default a `joined`, a `board` or an `error`. */
  next<Wanted extends Type = 'joined' | 'board' | 'error'>(
    ...types: Wanted[]
  ): Promise<Message<Wanted>> {
    const wanted: readonly Type[] = types.length > 0 ? types : ANSWERS;
    const find = this.finder(({ type }) => wanted.includes(type));
    return this.wait(wanted.join(' or '), find) as Promise<Message<Wanted>>;
  }

  /**
   * Sends one message, and gives the oldest unread `joined`, `board` or `error`, which may answer an
   * earlier one. A ping gets its pong if there is none of those. `request` gives a message's own answer.
   */
  ask(message: {
    readonly type: 'ping';
    readonly id?: number;
  }): Promise<Message<'joined' | 'board' | 'error' | 'pong'>>;
  ask(message: object | string): Promise<Message<'joined' | 'board' | 'error'>>;
  ask(message: object | string): Promise<ServerMessage> {
    this.send(message);
    if (typeOfRequest(message) !== 'ping') return this.next();
    const mark = this.sendMark();
    const find = this.finder(({ type }) => ANSWERS.includes(type));
    return this.wait('answer to ping', () => {
      const at = this.marks.get(mark)?.at;
      const before = at === undefined ? [] : this.received.slice(0, at);
      return find() ?? this.read(before.findLast(({ type }) => type === 'pong'));
    });
  }

  /** Waits for all that the server owes so far, and takes it. This is how to show that nothing came. */
  async drain(): Promise<ServerMessage[]> {
    const id = ++this.pings;
    this.send({ type: 'ping', id });
    await this.wait(
      'pong',
      this.finder((message) => message.type === 'pong' && message.id === id),
    );
    return this.unread.splice(0);
  }

  close(): void {
    this.socket.terminate();
  }

  private receive(message: ServerMessage): void {
    if ((message.type === 'pong' || message.type === 'error') && this.marks.has(message.id)) {
      this.marks.set(message.id, { at: this.received.length, isRefused: message.type === 'error' });
      return;
    }
    this.received.push(message);
    this.unread.push(message);
    if (message.type === 'joined') this.isInstructor = message.role === 'instructor';
    if (message.type === 'board') this.history.add(message);
  }

  /** Sends a ping whose answer the test never sees. */
  private sendMark(): number {
    const id = FIRST_MARK_ID + this.marks.size;
    this.marks.set(id, undefined);
    this.send({ type: 'ping', id });
    return id;
  }

  private reach(mark: number, what: string): Promise<{ at: number; isRefused: boolean }> {
    return this.wait(what, () => this.marks.get(mark));
  }

  private read<Found extends ServerMessage>(message: Found | undefined): Found | undefined {
    const index = message ? this.unread.lastIndexOf(message) : -1;
    if (index >= 0) this.unread.splice(index, 1);
    return message;
  }

  /** A function that takes the oldest unread match. */
  private finder(matches: (message: ServerMessage) => boolean): () => ServerMessage | undefined {
    let isFirstLook = true;
    return () => {
      // After the first look only the newest message can match, and thousands may be unread.
      const found = this.unread.slice(isFirstLook ? 0 : -1).find(matches);
      isFirstLook = false;
      return this.read(found);
    };
  }

  /** Calls `find` now and after each message, until it gives something or throws. */
  private wait<Found>(what: string, find: () => Found | undefined): Promise<Found> {
    const { timeoutMs = PATIENCE_MS, host = REAL_TIME_HOST } = this.patience;
    const unread = (): string => `Unread: ${JSON.stringify(this.unread.slice(-3))}`;
    const cleanUps: ((() => unknown) | undefined)[] = [];
    return new Promise((resolve, reject) => {
      const cleanUp = (): void => cleanUps.forEach((each) => each?.());
      const fail = (error: Error): void => {
        cleanUp();
        reject(error);
      };
      const giveUp = (why: string): void =>
        fail(new Error(`${why} before any ${what}. ${unread()}`));
      const look = (): void => {
        try {
          const found = find();
          if (found !== undefined) {
            cleanUp();
            resolve(found);
          } else if (this.socket.readyState === WebSocket.CLOSED) giveUp('The socket closed');
        } catch (error) {
          fail(error as Error);
        }
      };
      this.waiters.add(look);
      cleanUps.push(() => this.waiters.delete(look));
      if (timeoutMs !== Infinity)
        cleanUps.push(host.after(timeoutMs, () => giveUp(`${timeoutMs} ms passed`)));
      if (this.patience.timeoutMs === undefined)
        cleanUps.push(host.beginWait?.(() => `any ${what}. ${unread()}`));
      look();
    });
  }
}
