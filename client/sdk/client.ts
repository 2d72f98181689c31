import { Api } from './api.js';
import { BasicClient, startRequest, type StartOptions, type WatchOptions } from './basic-client.js';
import { BoardHistory } from './board-history.js';
import { MazecastError, type WaitOptions } from './errors.js';
import { CastGame, GameSession, type PlayedGame, type WatchedGame } from './games.js';
import type { Session, SessionOptions } from './session.js';
import { runHandIn, type RunOptions, type TerminalSession } from './terminal.js';
import { checkTransport } from './transports.js';

/** One server. Each game that it joins gets a connection of its own. */
export class Client extends BasicClient {
  declare readonly api: Api;

  constructor(url: string, options: SessionOptions = {}) {
    super(url, options);
    this.api = new Api(this.api.url, options.timeoutMs);
    checkTransport(options.transport);
  }

  /** Starts a game whose boards come from the caller's own program. */
  async cast(start: StartOptions | string, options?: WaitOptions): Promise<CastGame> {
    const request = { ...startRequest(start), cast: true };
    const cast = await this.open(new CastGame(this.socketUrl, request, this.options), options);
    if (cast.joined.cast) return cast;
    cast.close();
    throw new MazecastError('wrong-kind', 'This server is too old to take casts. Upgrade it.');
  }

  /** Runs a hand-in's program in a terminal on the server. */
  run(run: RunOptions, options?: WaitOptions): Promise<TerminalSession> {
    return runHandIn(this, run, options);
  }

  override resume(game: string, token: string, options?: WaitOptions): Promise<PlayedGame> {
    return super.resume(idOnly(game), token, options);
  }

  override watch(game: string, options?: WatchOptions): Promise<WatchedGame> {
    return super.watch(idOnly(game), options);
  }

  /** @internal */
  override open<Opened extends Session>(
    session: Opened,
    options: WaitOptions | undefined,
  ): Promise<Opened> {
    if (session instanceof GameSession) session.history = new BoardHistory();
    return super.open(session, options);
  }
}

/** `url` is the server's address, with its path prefix if it has one. */
export function connect(url: string, options?: SessionOptions): Client {
  return new Client(url, options);
}

/** The server would only say that the message is bad, or too long. */
function idOnly(game: string): string {
  if ((game as unknown) instanceof GameSession) throw new TypeError('Give game.id, not the game.');
  return game;
}
