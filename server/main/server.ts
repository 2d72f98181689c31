import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { causeOf, codeOf, SetupError } from '../basics/failures.js';
import { createApp } from '../transport/http/app.js';
import { startRetention } from './retention.js';
import { createServices } from './services.js';
import type { ServiceOptions, Services } from './services.js';
import { HEARTBEAT_SECONDS } from '../transport/socket/heartbeat.js';
import { Sockets } from '../transport/socket/sockets.js';

export interface ServerOptions extends ServiceOptions {
  readonly port: number;
  readonly heartbeatSeconds?: number | undefined;
  /** Nothing is deleted without it. */
  readonly keepDays?: number | undefined;
}

export interface RunningServer {
  readonly url: string;
  readonly services: Services;
  /** Closes the store too. */
  close(): Promise<void>;
}

/** Room for a hall that arrives at once. The system may cap it. */
const ACCEPT_BACKLOG = 8192;

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const services = createServices(options);
  const { addresses, metrics, games, pump, store, catalog } = services;
  const http = createServer(createApp(services));
  await listen(http, options.port, addresses.host);
  addresses.port = (http.address() as AddressInfo).port;

  const sockets = new Sockets(services, options.heartbeatSeconds ?? HEARTBEAT_SECONDS);
  http.on('upgrade', (request, socket, head) => sockets.upgrade(request, socket, head));
  http.on('error', services.explain);
  metrics.gauge('connections', 'Open sockets.', () => sockets.connections.size);
  metrics.gauge('games_in_memory', 'Games loaded, idle ones included.', () => games.size);
  metrics.total(
    'skips_total',
    'Times that a socket fell behind and skipped ahead.',
    () => pump.skips,
  );
  const stopRetention =
    options.keepDays === undefined ? undefined : startRetention(services, options.keepDays);
  // Reports broken levels now, and not when the first student asks.
  if (options.levelFolders?.length) await catalog.list();

  const close = async (): Promise<void> => {
    stopRetention?.();
    const closed = new Promise((resolve) => http.close(resolve));
    await services.workers.close();
    await sockets.close();
    http.closeAllConnections();
    await closed;
    games.clear();
    services.classes.clear();
    await store.close();
  };
  let closing: Promise<void> | undefined;
  return { url: addresses.localUrl, services, close: () => (closing ??= close()) };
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
