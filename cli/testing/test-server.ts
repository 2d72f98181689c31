import { inspect } from 'node:util';
import type { ClientOptions } from 'ws';
import {
  connect,
  type Client,
  type PlayedGame,
  type Session,
  type SessionOptions,
  type StartOptions,
  type Transport,
  type WatchedGame,
  type WatchOptions,
} from '@mazecast/client';
import { checkTransport } from '@mazecast/client/transports';
import { startServer } from '@mazecast/server';
import { SetupError } from '@mazecast/server/basics/failures';
import { liftedQuotas } from '@mazecast/server/basics/limits';
import { MemoryStore } from '@mazecast/server/store/memory';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { drawLevel } from '@mazecast/shared/games/levels';
import { SHIPPED_GAMES } from '@mazecast/shared/games/shipped';
import type { Drawing } from '@mazecast/shared/levels/drawn';
import { checkTimersAreReal, keepTicksRunning } from './fake-timers.js';
import { REAL_TIME_HOST, ReportingHost } from './kit-host.js';
import { Line, type LineOptions } from './line.js';
import { RawSocket } from './raw-socket.js';

export interface TestServerOptions {
  /** Levels as drawn text, by name. The shipped levels are there too. */
  readonly levels?: Readonly<Record<string, Drawing>>;
  /** The folder of a game of your own, as for `--game`. */
  readonly game?: string | undefined;
  /** The seed of every game that names none: `"test"` by default. Null gives each a fresh one. */
  readonly seed?: string | null;
  /** Whether limits on rates and counts apply. False by default. */
  readonly rateLimit?: boolean;
  /** The port to listen on. By default a free one is chosen. */
  readonly port?: number | undefined;
  /** How long each call may wait. Without it that is 10 seconds, and a slow call is reported after one. */
  readonly timeoutMs?: number | undefined;
  /** How `start`, `watch`, `client` and each line's clients connect. `websocket` by default. */
  readonly transport?: Transport | undefined;
}

interface Running {
  readonly url: string;
  close(): Promise<void>;
}

interface Setup {
  readonly startAgain?: () => Promise<Running>;
  readonly timeoutMs?: number | undefined;
  readonly transport?: Transport | undefined;
  readonly reporter?: ReportingHost;
}

/** A real server in this process. Closing it closes everything that was opened through it. */
export class TestServer {
  readonly url: string;
  readonly client: Client;
  private readonly clientOptions: SessionOptions;
  private readonly opened: { close(): void | Promise<void> }[] = [];
  /** A restart that is under way must end before a close, or it would leave a server running. */
  private readonly changes = new TaskQueue();
  private readonly stopTicks = keepTicksRunning();
  private isClosed = false;

  /** @internal `startTestServer` makes one. */
  constructor(
    private running: Running,
    private readonly setup: Setup = {},
  ) {
    this.url = running.url;
    const { timeoutMs, transport, reporter: host = REAL_TIME_HOST } = setup;
    this.clientOptions = { timeoutMs, transport, host };
    this.client = connect(running.url, this.clientOptions);
  }

  start(start: StartOptions | string, more: StartOptions = {}): Promise<PlayedGame> {
    return this.client.start({
      ...(typeof start === 'string' ? { level: start } : start),
      ...more,
    });
  }

  watch(game: string | { readonly id: string }, options?: WatchOptions): Promise<WatchedGame> {
    return this.client.watch(typeof game === 'string' ? game : game.id, options);
  }

  /** A socket for sending anything at all. */
  async socket(options?: ClientOptions): Promise<RawSocket> {
    return this.closedLater(await RawSocket.open(this.url, options, this.clientOptions));
  }

  /** A way to this server that the test can delay, throttle, cut or stall. */
  async line(options?: LineOptions): Promise<Line> {
    return this.closedLater(await Line.to(this.url, options, this.clientOptions));
  }

  /**
   * Stops the server, and starts another at the same address with all that was stored. It settles once
   * the games of `client` have joined again, so none of them misses the next move.
   */
  restart(): Promise<void> {
    return this.changes.run(async () => {
      const { startAgain } = this.setup;
      if (this.isClosed || !startAgain)
        throw new Error('This test server cannot restart: it has been closed.');
      const sessions = [...this.client.sessions];
      await Promise.all([...sessions.map(untilDropped), this.running.close()]);
      this.running = await startAgain();
      await Promise.all(sessions.map(rejoin));
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.setup.reporter?.reportAbandoned();
    this.client.close();
    await this.changes.run(async () => {
      for (const thing of this.opened.splice(0)) await thing.close();
      await this.running.close();
    });
    this.stopTicks();
  }

  private closedLater<Thing extends { close(): void | Promise<void> }>(thing: Thing): Thing {
    this.opened.push(thing);
    return thing;
  }
}

/** Starts on the loopback address, and keeps its games in memory. */
export async function startTestServer({
  game,
  ...options
}: TestServerOptions = {}): Promise<TestServer> {
  const gameSet =
    game === undefined
      ? SHIPPED_GAMES
      : await (await import('../game/loading.js')).withOwnGame(SHIPPED_GAMES, game);
  return startTestServerFor(gameSet, options);
}

/** @internal For the commands that start a server of their own. */
export async function startTestServerFor(
  gameSet: GameSet,
  options: TestServerOptions = {},
): Promise<TestServer> {
  const {
    levels = {},
    seed = 'test',
    rateLimit = false,
    port = 0,
    timeoutMs,
    transport,
    ...rest
  } = options;
  // Only a warning, since released programs may pass more than is read.
  for (const name of Object.keys(rest))
    process.emitWarning(`startTestServer has no option "${name}", and ignores it.`);
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new RangeError(`"port" is a whole number up to 65535, not ${inspect(port)}.`);
  if (timeoutMs !== undefined && (typeof timeoutMs !== 'number' || !(timeoutMs > 0)))
    throw new RangeError(`"timeoutMs" is a number above 0, not ${inspect(timeoutMs)}.`);
  checkTransport(transport);
  checkTimersAreReal();
  const settings = {
    gameSet,
    store: new MemoryStore(),
    levels: Object.entries(levels).map(([name, drawing]) => drawLevel(gameSet, drawing, name)),
    fixedSeed: seed ?? undefined,
    quotas: rateLimit ? undefined : liftedQuotas(),
  };
  const startOn = (chosen: number): Promise<Running> =>
    startServer({ ...settings, port: chosen }).catch(withoutFlag);
  const running = await startOn(port).finally(keepTicksRunning());
  return new TestServer(running, {
    startAgain: () => startOn(Number(new URL(running.url).port || port)),
    timeoutMs,
    transport,
    reporter: new ReportingHost(),
  });
}

/** The server's advice is worded for the command line. */
function withoutFlag(error: unknown): never {
  throw error instanceof SetupError
    ? new SetupError(error.message.replace('--port', 'the option "port"'))
    : error;
}

function untilDropped(session: Session): Promise<void> {
  return new Promise((resolve) => {
    if (session.state !== 'connected') return resolve();
    const stop = session.on('connection', () => {
      stop();
      resolve();
    });
  });
}

async function rejoin(session: Session): Promise<void> {
  session.reconnectNow();
  // A session that cannot come back is closed, and its own next call says why.
  await session.ready().catch(() => undefined);
}
