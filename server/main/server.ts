import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pino, type Logger } from 'pino';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import { unwrap } from '@mazecast/shared/basics/result';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { explainer, SetupError } from '../basics/failures.js';
import { Guard } from '../basics/guard.js';
import { QUOTAS, SIZES, type Quotas } from '../basics/limits.js';
import { noteNewConnection } from '../basics/main-thread.js';
import { Metrics } from '../basics/metrics.js';
import { SHIPPED_LEVELS } from '../basics/paths.js';
import { newSecret } from '../basics/secrets.js';
import { Access, type Policy } from '../classes/access.js';
import { Classes } from '../classes/classes.js';
import { Checklists } from '../classes/lab/checklists.js';
import { Controls, planCourse } from '../classes/lecture/controls.js';
import { Bookkeeper } from '../classes/results/bookkeeper.js';
import { Results } from '../classes/results/results.js';
import { Attempts } from '../classes/roster/attempts.js';
import { Enrolment } from '../classes/roster/enrolment.js';
import { GameStarter } from '../games/game-starter.js';
import { Games } from '../games/games.js';
import { Catalog } from '../levels/catalog.js';
import { LevelFolders } from '../levels/folders.js';
import { StoredLevels } from '../levels/stored-levels.js';
import { Uploads } from '../levels/uploads.js';
import { Odds } from '../odds/odds.js';
import type { Runners } from '../runners/runners.js';
import { Dispatcher } from '../sessions/dispatch.js';
import { Joining } from '../sessions/joining.js';
import { Sessions } from '../sessions/sessions.js';
import type { Store } from '../store/store.js';
import { Addresses, type AddressOptions } from '../transport/addresses.js';
import { createApp } from '../transport/http/app.js';
import { assistantHandlers } from '../transport/http/assistants.js';
import { classHandlers } from '../transport/http/classes.js';
import { connectionHandlers } from '../transport/http/connections.js';
import { documentHandlers } from '../transport/http/documents.js';
import { gameHandlers } from '../transport/http/games.js';
import { deskHandlers } from '../transport/http/desk.js';
import { handInHandlers } from '../transport/http/hand-ins.js';
import { healthHandlers } from '../transport/http/health.js';
import { labHandlers } from '../transport/http/lab.js';
import { levelHandlers } from '../transport/http/levels.js';
import { RequestQueue } from '../transport/http/request-queue.js';
import { Responder } from '../transport/http/responder.js';
import { ONLY_WEBSOCKET_UPGRADES } from '../transport/http/upgrade-offers.js';
import { BroadcastScheduler } from '../transport/delivery/broadcast-scheduler.js';
import { Heartbeat, HEARTBEAT_SECONDS } from '../transport/delivery/heartbeat.js';
import { PollingServer } from '../transport/polling/polling-server.js';
import { SocketServer } from '../transport/socket/socket-server.js';
import { Workers } from '../workers/workers.js';
import { buildHandIns } from './hand-ins.js';
import { Notices } from './notices.js';
import { Retention } from './retention.js';

export { EVERY_INTERFACE } from '../transport/addresses.js';

export interface ServerOptions extends AddressOptions, Policy {
  readonly gameSet: GameSet;
  /** By ruleset: the text of the course file that the set's editions are from. */
  readonly courses?: Readonly<Record<string, string>> | undefined;
  /** The level on which a class's students begin. It is `classic` by default. */
  readonly firstLevel?: string;
  readonly port: number;
  readonly store: Store;
  /** With them, the server takes hand-ins. */
  readonly runners?: Runners | undefined;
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
    sessions: Sessions;
    bookkeeper: Bookkeeper;
    retention: Retention;
  };
  /** Closes the store and the runners too. */
  close(): Promise<void>;
}

/** Room for a hall that arrives at once. The system may cap it. */
const ACCEPT_BACKLOG = 8192;
/** A connection that sends no request holds a file descriptor for no longer than this. */
const PATIENCE = { headersTimeout: 15_000, connectionsCheckingInterval: 2000 };

/** Builds the parts from the lowest layer up, hands each what it uses, and listens. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const {
    gameSet,
    store,
    log = pino({ enabled: false }),
    levelFolders = [],
    levels = [],
    runners,
  } = options;

  // Basics
  const explain = explainer(log);
  const metrics = new Metrics();
  const { countRefusal } = metrics;
  const guard = new Guard({ ...QUOTAS, ...options.quotas });
  const newSeed = (): string => options.fixedSeed ?? newSecret();

  // Levels
  const workers = new Workers(gameSet.modules);
  const storedLevels = new StoredLevels(store);
  const uploads = new Uploads(store, storedLevels);
  const folders = new LevelFolders(
    gameSet,
    [...gameSet.levelFolders, SHIPPED_LEVELS],
    levelFolders,
    log,
  );
  const catalog = new Catalog({
    gameSet,
    given: levels,
    folders,
    uploads,
    workers,
    newSeed,
    isSeedFixed: options.fixedSeed !== undefined,
  });

  // Games
  const odds = new Odds(gameSet, workers);
  const { maxTurns = SIZES.turns } = options;
  const games = new Games({
    gameSet,
    store,
    levels: storedLevels,
    odds,
    metrics,
    explain,
    maxTurns,
  });
  const starter = new GameStarter({ gameSet, store, games, catalog, guard, newSeed, metrics, log });

  // Classes
  const classes = new Classes(store, gameSet, games, explain, runners !== undefined);
  const access = new Access(games, classes, guard, options);
  const attempts = new Attempts(games, classes, starter, storedLevels);
  const { handIns, desk, queue, terminals } = buildHandIns(
    { gameSet, store, games, classes, attempts, guard, metrics, log, explain },
    runners,
  );
  const controls = new Controls({
    handIns,
    gameSet,
    games,
    classes,
    catalog,
    levels: storedLevels,
    newSeed,
    guard,
  });
  const courses = Object.entries(options.courses ?? {}).map(
    ([ruleset, text]) => unwrap(planCourse(gameSet, { action: 'course', ruleset, text })).entry,
  );
  const enrolment = new Enrolment({
    firstLevel: options.firstLevel ?? 'classic',
    access,
    games,
    classes,
    starter,
    attempts,
    guard,
  });
  const checklists = new Checklists(gameSet, store, guard);
  const results = new Results(games, odds);
  const bookkeeper = new Bookkeeper({ games, classes, odds, explain });
  const retention = new Retention({ store, games, classes, log, explain });
  const notices = new Notices({ store, classes, log, explain });

  // Sessions
  const addresses = new Addresses(options);
  const otherUrls = (host: string): string[] => addresses.otherUrls(host);
  const joining = new Joining({ gameSet, otherUrls, access, games, classes, handIns, terminals });
  const { answer } = new Dispatcher({ starter, enrolment, joining, access, guard, explain });
  const { messagesPerSocket: messageRate, bytesPerConnection: byteRate } = guard.quotas;
  const sessions = new Sessions({ gameSet, answer, messageRate, byteRate, countRefusal }, guard);

  // Transport
  const requests = new RequestQueue(addresses, guard);
  const responder = new Responder({ addresses, requests, byteRate, countRefusal });
  const scheduler = new BroadcastScheduler();
  const heartbeat = new Heartbeat(options.heartbeatSeconds ?? HEARTBEAT_SECONDS);
  const calls = store.otherNodes?.calls;
  const polling = new PollingServer({ sessions, guard, scheduler, heartbeat, calls });
  const app = createApp(
    { gameSet, addresses, requests, guard, responder, explain },
    {
      ...healthHandlers(store, metrics),
      ...documentHandlers(gameSet),
      ...levelHandlers({ gameSet, catalog, uploads, workers, guard }),
      ...gameHandlers(access, games),
      ...classHandlers({ courses, access, classes, controls, results, guard, workers, log }),
      ...assistantHandlers({ access, guard, log }),
      ...labHandlers({ access, enrolment, checklists, guard }),
      ...deskHandlers({ gameSet, store, workers, access, classes, handIns, desk, guard }),
      ...handInHandlers({ access, handIns, takesHandIns: classes.takesHandIns, guard, log }),
      ...connectionHandlers(polling, guard),
    },
  );
  const http = createServer({ ...PATIENCE, ...ONLY_WEBSOCKET_UPGRADES }, app);
  await listen(http, options.port, addresses.host);
  addresses.port = (http.address() as AddressInfo).port;
  http.on('error', explain).on('connection', noteNewConnection);

  const sockets = new SocketServer({
    addresses,
    guard,
    scheduler,
    heartbeat,
    sessions,
    countRefusal,
  });
  http.on('upgrade', (request, socket, head) => sockets.upgrade(request, socket, head));

  metrics.gauge('connections', 'Open connections, over WebSockets or HTTP.', () => sessions.size);
  metrics.gauge('games_in_memory', 'Games loaded, idle ones included.', () => games.size);
  metrics.gauge('jobs_waiting', 'Jobs that wait for a worker thread.', () => workers.waiting);
  metrics.total(
    'skips_total',
    'Times that a socket fell behind and skipped ahead.',
    () => scheduler.skips,
  );
  notices.start();
  await queue?.start();
  if (options.keepDays !== undefined) retention.start(options.keepDays);
  // Reports broken levels now, and not when the first student asks.
  if (levelFolders.length > 0) await catalog.list().catch(explain);

  const close = async (): Promise<void> => {
    retention.stop();
    const closed = new Promise((resolve) => http.close(resolve));
    await Promise.all([notices.stop(), queue?.stop(), terminals?.close()]);
    await bookkeeper.tryToCatchUp();
    await workers.close();
    await sockets.close();
    polling.close();
    heartbeat.stop();
    await bookkeeper.catchUp();
    http.closeAllConnections();
    await closed;
    await runners?.close();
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
    parts: { store, workers, games, classes, sessions, bookkeeper, retention },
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
