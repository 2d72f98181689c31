import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { ClientOptions } from 'ws';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';

type Type = ServerMessage['type'];
const ANSWERS: readonly Type[] = ['joined', 'board', 'error'];
const PATIENCE_MS = 10_000;

/** The protocol as it is on the wire: nothing is checked, retried or reconnected. */
export class RawSocket {
  /** Every message so far, read or not. */
  readonly received: ServerMessage[] = [];
  /** Settles with the close code. */
  readonly closed: Promise<number>;
  private readonly unread: ServerMessage[] = [];
  private readonly waiters = new Set<() => void>();
  private pings = 0;

  private constructor(readonly socket: WebSocket) {
    const wake = (): void => this.waiters.forEach((waiter) => waiter());
    socket.on('message', (data: Buffer) => {
      const message = JSON.parse(data.toString()) as ServerMessage;
      this.received.push(message);
      this.unread.push(message);
      wake();
    });
    this.closed = new Promise((resolve) =>
      socket.on('error', wake).on('close', resolve).on('close', wake),
    );
  }

  static async open(serverUrl: string, options?: ClientOptions): Promise<RawSocket> {
    const raw = new RawSocket(new WebSocket(`${serverUrl.replace(/^http/, 'ws')}/ws`, options));
    await once(raw.socket, 'open');
    return raw;
  }

  /** An object goes as JSON, a string as it is, and a buffer as a binary frame. */
  send(...messages: (object | string)[]): void {
    for (const message of messages) {
      this.socket.send(
        typeof message === 'string' || Buffer.isBuffer(message) ? message : JSON.stringify(message),
      );
    }
  }

  /** Takes the oldest unread message of these types; by default a `joined`, a `board` or an `error`. */
  next<Wanted extends Type = 'joined' | 'board' | 'error'>(
    ...types: Wanted[]
  ): Promise<Message<Wanted>> {
    const wanted: readonly Type[] = types.length > 0 ? types : ANSWERS;
    return this.take(wanted.join(' or '), ({ type }) => wanted.includes(type)) as Promise<
      Message<Wanted>
    >;
  }

  /** Sends one message, and gives the first answer. */
  ask(message: object | string): Promise<Message<'joined' | 'board' | 'error'>> {
    this.send(message);
    return this.next();
  }

  /** Waits for all that the server owes so far, and takes it. This is how to show that nothing came. */
  async drain(): Promise<ServerMessage[]> {
    const id = ++this.pings;
    this.send({ type: 'ping', id });
    await this.take('pong', (message) => message.type === 'pong' && message.id === id);
    return this.unread.splice(0);
  }

  close(): void {
    this.socket.terminate();
  }

  private take(what: string, matches: (message: ServerMessage) => boolean): Promise<ServerMessage> {
    return new Promise((resolve, reject) => {
      const settle = (outcome: ServerMessage | string): void => {
        clearTimeout(timer);
        this.waiters.delete(look);
        if (typeof outcome !== 'string') resolve(outcome);
        else
          reject(
            new Error(
              `${outcome} before any ${what}. Unread: ${JSON.stringify(this.unread.slice(-3))}`,
            ),
          );
      };
      // After the first look only the newest message can match, and thousands may be unread.
      const look = (from = this.unread.length - 1): void => {
        const found = this.unread.slice(from).find(matches);
        if (found) this.unread.splice(this.unread.indexOf(found), 1);
        if (found) settle(found);
        else if (this.socket.readyState === WebSocket.CLOSED) settle('The socket closed');
      };
      const timer = setTimeout(() => settle(`${PATIENCE_MS} ms passed`), PATIENCE_MS);
      this.waiters.add(look);
      look(0);
    });
  }
}
