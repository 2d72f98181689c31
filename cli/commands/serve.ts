import { existsSync, readFileSync, statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { pino, type Logger } from 'pino';
import { EVERY_INTERFACE, startServer, type RunningServer } from '@mazecast/server';
import { liftedQuotas, QUOTAS } from '@mazecast/server/basics/limits';
import { readRelease } from '@mazecast/server/basics/release';
import { checkSqliteLoads } from '@mazecast/server/store/sqlite/platform';
import type { Store } from '@mazecast/server/store/store';
import type { GameSet } from '@mazecast/shared/games/game-set';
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
  readonly staffKey?: string;
  readonly liveList: 'on' | 'off';
  readonly keepDays?: number;
  readonly heartbeat?: number;
  readonly logLevel: string;
  readonly rateLimit: boolean;
}

/** A right key works however many wrong ones came before, so only its length keeps a guesser out. */
const SAFE_KEY_LENGTH = 16;

export async function run(gameSet: GameSet, flags: Flags): Promise<void> {
  const { levels, staffKey } = flags;
  // An empty one must not leave the server open, and a header takes no other characters.
  if (staffKey !== undefined && !/^[!-~]{1,256}$/.test(staffKey))
    throw new Failure(
      'The staff key must have 1 to 256 letters, digits or signs from ASCII, and no blank.',
      WRONG_USAGE,
    );
  if (levels !== undefined && !statSync(levels, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`--levels needs a folder, and ${levels} is none.`);
  }
  // While a crowd joins, V8 learns that most objects last, and then puts each move's short-lived ones
  // straight into its old generation too. That costs a full collection every half minute.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const port = flags.port ?? portFromEnvironment();
  const log = openLog(flags.logLevel);
  const store = await openStore(flags, log);
  const server = await startServer({
    gameSet,
    ...flags,
    port,
    store,
    log,
    levels: [],
    levelFolders: levels === undefined ? [] : [levels],
    allowOrigins: flags.allowOrigin,
    listsGames: flags.liveList === 'on',
    heartbeatSeconds: flags.heartbeat,
    quotas: flags.rateLimit && !isRateLimitOffInEnvironment() ? undefined : liftedQuotas(),
  }).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  server.metrics.includeProcess();

  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  warnOfFewFiles(log);
  if (staffKey !== undefined && staffKey.length < SAFE_KEY_LENGTH)
    log.warn(
      `A staff key of under ${SAFE_KEY_LENGTH} characters can be guessed. "openssl rand -hex 16" makes a good one.`,
    );
  greet(server, flags);
  log.info({ url: server.url, hasStaffKey: staffKey !== undefined }, 'listening');
  log.info({ signal: await stopped }, 'stopping');
  await server.close();
}

/** A line that cannot be written, as on a full disk or to a closed pipe, is lost. The server goes on. */
function openLog(level: string): Logger {
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', () => undefined);
  const log = pino({ level, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  return log.child({ release: readRelease() });
}

async function openStore({ redis, data }: Flags, log: Logger): Promise<Store> {
  const progress = upgradeProgress((text) => log.info(text));
  if (!redis) {
    checkSqliteLoads();
    const { SqliteStore } = await import('@mazecast/server/store/sqlite/sqlite-store');
    return new SqliteStore(data, progress);
  }
  const { RedisStore } = await import('@mazecast/server/store/redis/redis-store');
  const store = await RedisStore.open(redis, progress);
  for (const warning of store.warnings) log.warn(warning);
  return store;
}

/** Only Linux tells the limit cheaply. Node has already raised it as far as it may. */
function warnOfFewFiles(log: Logger): void {
  const limits = existsSync('/proc/self/limits') ? readFileSync('/proc/self/limits', 'utf8') : '';
  const files = Number(/^Max open files +(\d+)/m.exec(limits)?.[1]);
  if (files < QUOTAS.socketsPerAddress)
    log.warn(
      `This process may open only ${files} files, and each connection takes one. Raise the limit with ulimit -n, or with LimitNOFILE under systemd.`,
    );
}

function greet({ url, roomUrl, otherUrls }: RunningServer, flags: Flags): void {
  const others = roomUrl ? `Others can join at ${roomUrl}` : whyNobodyElse(flags);
  say(`Mazecast is running at ${url}\n${others}`);
  if (otherUrls.length > 0)
    say(`If they cannot reach that, try this computer's other addresses: ${otherUrls.join(', ')}`);
}

function whyNobodyElse({ host, publicUrl }: Flags): string {
  if (publicUrl !== undefined)
    return `Links begin with ${publicUrl}, which works on this computer only.`;
  return EVERY_INTERFACE.includes(host)
    ? 'This computer is on no network. Others can connect once it has joined one, with no restart.'
    : 'Only this computer can connect. To let others in, start with --host 0.0.0.0';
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
