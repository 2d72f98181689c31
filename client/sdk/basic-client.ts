import type { Request } from '@mazecast/shared/protocol/client-messages';
import { BasicApi } from './basic-api.js';
import { AttendedClass } from './attended-class.js';
import { MonitoredClass } from './classes.js';
import { MazecastError, type WaitOptions } from './errors.js';
import { PlayedGame, WatchedGame } from './games.js';
import type { Session, SessionOptions } from './session.js';

export type StartOptions = Omit<Request<'start'>, 'type'>;

export interface WatchOptions extends WaitOptions {
  /** Whether to go along when the player starts the next game. True by default. */
  readonly follow?: boolean | undefined;
  /** An instructor's key or a student's token, for a class that has watching off. A student also needs theirs to answer or steer. */
  readonly key?: string | undefined;
}

/** The part of `Client` that the page needs. The rest stays out of its bundle. */
export class BasicClient {
  readonly api: BasicApi;
  /** @internal Those that are open. */
  readonly sessions = new Set<Session>();
  /** @internal */
  readonly socketUrl: string;

  constructor(
    url: string,
    /** @internal */
    readonly options: SessionOptions = {},
  ) {
    this.api = new BasicApi(baseOf(url), options.timeoutMs);
    this.socketUrl = `${this.api.url.replace(/^http/, 'ws')}/ws`;
  }

  start(start: StartOptions | string, options?: WaitOptions): Promise<PlayedGame> {
    return this.open(new PlayedGame(this.socketUrl, startRequest(start), this.options), options);
  }

  /** Takes the game over from any other connection that plays it. */
  resume(game: string, token: string, options?: WaitOptions): Promise<PlayedGame> {
    return this.open(
      new PlayedGame(this.socketUrl, { type: 'resume', game, token }, this.options),
      options,
    );
  }

  watch(game: string, options: WatchOptions = {}): Promise<WatchedGame> {
    const request = { type: 'watch', game, key: options.key } as const;
    return this.open(
      new WatchedGame(this.socketUrl, request, this.options, options.follow ?? true),
      options,
    );
  }

  monitor(code: string, key: string, options?: WaitOptions): Promise<MonitoredClass> {
    const request = { type: 'monitor', class: code, key } as const;
    return this.open(new MonitoredClass(this.socketUrl, request, this.options, this.api), options);
  }

  /** Joins a class just to watch. `token` is the student's, as from `api.enrol`. */
  attend(code: string, token: string, options?: WaitOptions): Promise<AttendedClass> {
    const request = { type: 'attend', class: code, student: token } as const;
    return this.open(new AttendedClass(this.socketUrl, request, this.options), options);
  }

  /** Closes every socket. The games stay on the server. */
  close(): void {
    for (const session of this.sessions) session.close();
  }

  /** @internal */
  open<Opened extends Session>(session: Opened, options: WaitOptions | undefined): Promise<Opened> {
    this.sessions.add(session);
    session.on('connection', ({ state }) => state === 'closed' && this.sessions.delete(session));
    return session.ready(options);
  }
}

export function startRequest(start: StartOptions | string): Request<'start'> {
  const fields = typeof start === 'string' ? { level: start } : start;
  return { ...fields, type: 'start', requestId: fields.requestId ?? newRequestId() };
}

function baseOf(address: string): string {
  const withScheme = address.includes('://')
    ? address.replace(/^ws(s?:.*?)(\/ws\/?)?$/, 'http$1')
    : `http://${address}`;
  try {
    const { protocol, origin, pathname } = new URL(withScheme);
    if (['http:', 'https:'].includes(protocol)) return origin + pathname.replace(/\/+$/, '');
  } catch {
    // Falls through to the one message for every kind of bad address.
  }
  throw new MazecastError(
    'unreachable',
    `"${address}" is not a server's address, such as http://127.0.0.1:3000.`,
  );
}

/** `randomUUID` is missing on plain http. */
export function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) =>
    word.toString(36).padStart(7, '0'),
  ).join('-');
}
