import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pino } from 'pino';
import type { Logger } from 'pino';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import type { Level } from '@mazecast/shared/engine/level';
import { explainer, SetupError } from '../basics/failures.js';
import { Guard } from '../basics/guard.js';
import { QUOTAS, SIZES } from '../basics/limits.js';
import type { Quotas } from '../basics/limits.js';
import { noteNewConnection } from '../basics/main-thread.js';
import { Metrics } from '../basics/metrics.js';
import { SHIPPED_LEVELS } from '../basics/paths.js';
import { newSecret } from '../basics/secrets.js';
import { Access } from '../classes/access.js';
import { Classes } from '../classes/classes.js';
import { Casts } from '../classes/lab/casts.js';
import { Checklists } from '../classes/lab/checklists.js';
import { Controls } from '../classes/lecture/controls.js';
import { Attempts } from '../classes/results/attempts.js';
import { Bookkeeper } from '../classes/results/bookkeeper.js';
import { Results } from '../classes/results/results.js';
import { Enrolment } from '../classes/roster/enrolment.js';
import { GameStarter } from '../games/game-starter.js';
import { Games } from '../games/games.js';
import { Catalog } from '../levels/catalog.js';
import { LevelFolders } from '../levels/folders.js';
import { StoredLevels } from '../levels/stored-levels.js';
import { Uploads } from '../levels/uploads.js';
import { Odds } from '../odds/odds.js';
import type { Store } from '../store/store.js';
import { Addresses } from '../transport/addresses.js';
import type { AddressOptions } from '../transport/addresses.js';
import { createApp } from '../transport/http/app.js';
import { classRoutes } from '../transport/http/classes.js';
import { Entrance } from '../transport/http/entrance.js';
import { gameRoutes } from '../transport/http/games.js';
import { healthRoutes } from '../transport/http/health.js';
import { labRoutes } from '../transport/http/lab.js';
import { levelRoutes } from '../transport/http/levels.js';
import { Responder } from '../transport/http/responder.js';
import { ONLY_WEBSOCKET_UPGRADES } from '../transport/http/upgrade-offers.js';
import { BroadcastScheduler } from '../transport/socket/broadcast-scheduler.js';
import { Dispatcher } from '../transport/socket/dispatch.js';
import { HEARTBEAT_SECONDS } from '../transport/socket/heartbeat.js';
import { Joining } from '../transport/socket/joining.js';
import { SocketServer } from '../transport/socket/socket-server.js';
import { Workers } from '../workers/workers.js';
import { Retention } from './retention.js';

export interface ServerOptions extends AddressOptions {
  readonly port: number;
  readonly store: Store;
  readonly log?: Logger | undefined;
  readonly levelFolders?: readonly string[] | undefined;
  /** Levels that have no file. */
  readonly levels?: readonly Level[] | undefined;
  readonly quotas?: Partial<Quotas> | undefined;
  readonly maxTurns?: number | undefined;
  /** The seed of every game that names none. For tests: by default each game gets a fresh one. */
  readonly fixedSeed?: string | undefined;
  readonly heartbeatSeconds?: number | undefined;
  /** Nothing is deleted without it. */
  readonly keepDays?: number | undefined;
}

export interface RunningServer {
  readonly url: string;
  /** Where others reach the server. Undefined when only this machine can connect. */
  readonly roomUrl: string | undefined;
  /** The server's addresses on its other networks, the most likely first. */
  readonly otherUrls: readonly string[];
  readonly metrics: Metrics;
  /** For the project's own tests. */
  readonly parts: {
    store: Store;
    workers: Workers;
    games: Games;
    classes: Classes;
    bookkeeper: Bookkeeper;
    retention: Retention;
  };
  /** Closes the store too. */
  close(): Promise<void>;
}

/** Room for a hall that arrives at once. The system may cap it. */
const ACCEPT_BACKLOG = 8192;
/** A connection that sends no request holds a file descriptor for no longer than this. */
const PATIENCE = { headersTimeout: 15_000, connectionsCheckingInterval: 2000 };

/** Builds the parts from the lowest layer up, hands each what it uses, and listens. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { store, log = pino({ enabled: false }), levelFolders = [], levels = [] } = options;

  // Basics
  const explain = explainer(log);
  const metrics = new Metrics();
  const { countRefusal } = metrics;
  const guard = new Guard({ ...QUOTAS, ...options.quotas });
  const newSeed = (): string => options.fixedSeed ?? newSecret();

  // Levels
  const workers = new Workers();
  const storedLevels = new StoredLevels(store);
  const uploads = new Uploads(store, storedLevels);
  const folders = new LevelFolders([SHIPPED_LEVELS, ...levelFolders], log);
  const catalog = new Catalog({
    given: levels,
    folders,
    uploads,
    workers,
    newSeed,
    isSeedFixed: options.fixedSeed !== undefined,
  });

  // Games
  const odds = new Odds(workers);
  const games = new Games(store, storedLevels, odds, explain);
  const starter = new GameStarter({ store, games, catalog, guard, newSeed, metrics, log });
  const playerParts = { games, metrics, explain, maxTurns: options.maxTurns ?? SIZES.turns };

  // Classes
  const classes = new Classes(store, games, explain);
  const access = new Access(games, classes, guard);
  const controls = new Controls({ games, classes, catalog, levels: storedLevels, newSeed, guard });
  const attempts = new Attempts(games, classes, starter, storedLevels);
  const casts = new Casts(games, classes, starter);
  const enrolment = new Enrolment({ access, games, classes, starter, attempts, casts, guard });
  const checklists = new Checklists(store, guard);
  const results = new Results(games, odds);
  const bookkeeper = new Bookkeeper({ games, classes, odds, explain });
  const retention = new Retention({ store, games, classes, log, explain });

  // HTTP
  const addresses = new Addresses(options);
  const entrance = new Entrance(addresses, guard);
  const { messagesPerSocket: messageRate, bytesPerConnection: byteRate } = guard.quotas;
  const responder = new Responder({ addresses, entrance, byteRate, countRefusal });
  const app = createApp(
    { addresses, entrance, guard, responder, explain },
    {
      health: healthRoutes(responder, store, metrics),
      levels: levelRoutes(responder, { catalog, uploads, workers, guard }),
      games: gameRoutes(responder, access, games),
      classes: classRoutes(responder, { access, classes, controls, results, guard, workers }).use(
        labRoutes(responder, { access, enrolment, checklists, guard }),
      ),
    },
  );
  const http = createServer({ ...PATIENCE, ...ONLY_WEBSOCKET_UPGRADES }, app);
  await listen(http, options.port, addresses.host);
  addresses.port = (http.address() as AddressInfo).port;
  http.on('error', explain).on('connection', noteNewConnection);

  // Sockets
  const scheduler = new BroadcastScheduler();
  const joining = new Joining({ addresses, access, games, classes, scheduler, playerParts });
  const { answer } = new Dispatcher({ starter, enrolment, joining, access, guard, explain });
  const sockets = new SocketServer(
    { addresses, guard, scheduler, answer, messageRate, byteRate, countRefusal },
    options.heartbeatSeconds ?? HEARTBEAT_SECONDS,
  );
  http.on('upgrade', (request, socket, head) => sockets.upgrade(request, socket, head));

  metrics.gauge('connections', 'Open sockets.', () => sockets.connections.size);
  metrics.gauge('games_in_memory', 'Games loaded, idle ones included.', () => games.size);
  metrics.gauge('jobs_waiting', 'Jobs that wait for a worker thread.', () => workers.waiting);
  metrics.total(
    'skips_total',
    'Times that a socket fell behind and skipped ahead.',
    () => scheduler.skips,
  );
  if (options.keepDays !== undefined) retention.start(options.keepDays);
  // Reports broken levels now, and not when the first student asks.
  if (levelFolders.length > 0) await catalog.list().catch(explain);

  const close = async (): Promise<void> => {
    retention.stop();
    const closed = new Promise((resolve) => http.close(resolve));
    await bookkeeper.tryToCatchUp();
    await workers.close();
    await sockets.close();
    await bookkeeper.catchUp();
    http.closeAllConnections();
    await closed;
    games.clear();
    classes.clear();
    await store.close();
  };
  let closing: Promise<void> | undefined;
  return {
    url: addresses.localUrl,
    get roomUrl() {
      return addresses.roomUrl;
    },
    get otherUrls() {
      return addresses.otherUrls(undefined);
    },
    metrics,
    parts: { store, workers, games, classes, bookkeeper, retention },
    close: () => (closing ??= close()),
  };
}

async function listen(http: Server, port: number, host: string): Promise<void> {
  try {
    await once(http.listen({ port, host, backlog: ACCEPT_BACKLOG }), 'listening');
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') {
      throw new SetupError(
        `Port ${port} is in use. Stop the other program, or choose another with --port.`,
      );
    }
    throw new SetupError(`Cannot listen on ${host}, port ${port}: ${causeOf(error)}`);
  }
}
