import type { Request } from '@mazecast/shared/protocol/client-messages';
import { Api } from './api.js';
import { MonitoredClass } from './classes.js';
import { MazecastError } from './errors.js';
import type { WaitOptions } from './errors.js';
import { CastGame, GameSession, PlayedGame, WatchedGame } from './games.js';
import type { Session, SessionOptions } from './session.js';

export type StartOptions = Omit<Request<'start'>, 'type'>;

export interface WatchOptions extends WaitOptions {
  /** Whether to go along when the player starts the next game. True by default. */
  readonly follow?: boolean | undefined;
  /** An instructor's key or a student's token, for a class that has watching off. */
  readonly key?: string | undefined;
}

/** One server. Each game that it joins gets a socket of its own. */
export class Client {
  readonly api: Api;
  /** @internal Those that are open. */
  readonly sessions = new Set<Session>();
  private readonly socketUrl: string;

  constructor(
    url: string,
    private readonly options: SessionOptions = {},
  ) {
    this.api = new Api(baseOf(url), options.timeoutMs);
    this.socketUrl = `${this.api.url.replace(/^http/, 'ws')}/ws`;
  }

  start(start: StartOptions | string, options?: WaitOptions): Promise<PlayedGame> {
    return this.open(new PlayedGame(this.socketUrl, startRequest(start), this.options), options);
  }

  /** Starts a game whose boards come from the caller's own program. */
  async cast(start: StartOptions | string, options?: WaitOptions): Promise<CastGame> {
    const request = { ...startRequest(start), cast: true };
    const cast = await this.open(new CastGame(this.socketUrl, request, this.options), options);
    if (cast.joined.cast) return cast;
    cast.close();
    throw new MazecastError('wrong-kind', 'This server is too old to take casts. Upgrade it.');
  }

  /** Takes the game over from any other connection that plays it. */
  resume(game: string, token: string, options?: WaitOptions): Promise<PlayedGame> {
    return this.open(
      new PlayedGame(this.socketUrl, { type: 'resume', game: idOnly(game), token }, this.options),
      options,
    );
  }

  watch(game: string, options: WatchOptions = {}): Promise<WatchedGame> {
    const request = { type: 'watch', game: idOnly(game), key: options.key } as const;
    return this.open(
      new WatchedGame(this.socketUrl, request, this.options, options.follow ?? true),
      options,
    );
  }

  monitor(code: string, key: string, options?: WaitOptions): Promise<MonitoredClass> {
    const request = { type: 'monitor', class: code, key } as const;
    return this.open(new MonitoredClass(this.socketUrl, request, this.options, this.api), options);
  }

  /** Closes every socket. The games stay on the server. */
  close(): void {
    for (const session of this.sessions) session.close();
  }

  private open<Opened extends Session>(
    session: Opened,
    options: WaitOptions | undefined,
  ): Promise<Opened> {
    this.sessions.add(session);
    session.on('connection', ({ state }) => state === 'closed' && this.sessions.delete(session));
    return session.ready(options);
  }
}

/** `url` is the server's address, with its path prefix if it has one. */
export function connect(url: string, options?: SessionOptions): Client {
  return new Client(url, options);
}

/** Splits a link such as `https://host/maze/watch/K7MP4Q` into the server and the game. */
export function parseLink(link: string): { server: string; game: string } | undefined {
  const [, server, game] =
    /^(.+)\/(?:watch|replay|play|join)\/(\w+)\/?(?:[?#].*)?$/.exec(link.trim()) ?? [];
  return server && game ? { server, game } : undefined;
}

/** The server would only say that the message is bad, or too long. */
function idOnly(game: string): string {
  if ((game as unknown) instanceof GameSession) throw new TypeError('Give game.id, not the game.');
  return game;
}

function startRequest(start: StartOptions | string): Request<'start'> {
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
function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) =>
    word.toString(36).padStart(7, '0'),
  ).join('-');
}
