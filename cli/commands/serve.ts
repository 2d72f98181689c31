import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { pino } from 'pino';
import { startServer } from '@mazecast/server';
import type { RunningServer } from '@mazecast/server';
import { liftedQuotas } from '@mazecast/server/basics/limits';
import type { Store, UpgradeProgress } from '@mazecast/server/store/store';
import { Failure, WRONG_USAGE } from '../failure.js';
import { say } from '../terminal/text.js';
import { upgradeProgress } from '../upgrade-progress.js';

interface Flags {
  readonly port?: number;
  readonly host: string;
  readonly levels?: string;
  readonly data: string;
  readonly redis?: string;
  readonly publicUrl?: string;
  readonly trustProxy?: string[];
  readonly allowOrigin?: string[];
  readonly keepDays?: number;
  readonly heartbeat?: number;
  readonly logLevel: string;
  readonly rateLimit: boolean;
}

export async function run(flags: Flags): Promise<void> {
  const { levels } = flags;
  if (levels !== undefined && !statSync(levels, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`--levels needs a folder, and ${levels} is none.`);
  }
  // While a crowd joins, V8 learns that most objects last, and then puts each move's short-lived ones
  // straight into its old generation too. That costs a full collection every half minute.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const port = flags.port ?? portFromEnvironment();
  const log = pino(
    { level: flags.logLevel, timestamp: pino.stdTimeFunctions.isoTime },
    process.stderr,
  );
  const store = await openStore(
    flags,
    upgradeProgress((text) => log.info(text)),
  );
  const server = await startServer({
    ...flags,
    port,
    store,
    log,
    levels: [],
    levelFolders: levels === undefined ? [] : [levels],
    allowOrigins: flags.allowOrigin,
    heartbeatSeconds: flags.heartbeat,
    quotas: flags.rateLimit && !isRateLimitOffInEnvironment() ? undefined : liftedQuotas(),
  }).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  server.metrics.includeProcess();

  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  greet(server);
  log.info({ url: server.url }, 'listening');
  log.info({ signal: await stopped }, 'stopping');
  await server.close();
}

async function openStore({ redis, data }: Flags, progress: UpgradeProgress): Promise<Store> {
  if (redis) return (await import('@mazecast/server/store/redis')).RedisStore.open(redis, progress);
  return new (await import('@mazecast/server/store/sqlite')).SqliteStore(data, progress);
}

function greet({ url, roomUrl }: RunningServer): void {
  const others = roomUrl
    ? `Others can join at ${roomUrl}`
    : 'Only this computer can connect. To let others in, start with --host 0.0.0.0';
  say(`Mazecast is running at ${url}\n${others}`);
}

function portFromEnvironment(): number {
  const { PORT = '' } = process.env;
  if (PORT === '') return 3000;
  if (/^\d+$/.test(PORT) && Number(PORT) <= 65_535) return Number(PORT);
  throw new Failure(`PORT must be a number from 0 to 65535, not "${PORT}".`, WRONG_USAGE);
}

/** Commander would take any value as a yes, even `false`. */
function isRateLimitOffInEnvironment(): boolean {
  const { MAZECAST_NO_RATE_LIMIT = '', MAZECAST_RATE_LIMIT = '' } = process.env;
  return (
    /^(1|true|yes|on)$/i.test(MAZECAST_NO_RATE_LIMIT) ||
    /^(0|false|no|off)$/i.test(MAZECAST_RATE_LIMIT)
  );
}
