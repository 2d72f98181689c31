import { existsSync, readFileSync, statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { pino, type Logger } from 'pino';
import { OWN_RUNNER } from '@mazecast/runner/service/own-runner';
import { EVERY_INTERFACE, startServer, type RunningServer } from '@mazecast/server';
import { liftedQuotas, QUOTAS } from '@mazecast/server/basics/limits';
import { readRelease } from '@mazecast/server/basics/release';
import { keptStaffKey } from '@mazecast/server/classes/staff-key';
import { OwnRunner } from '@mazecast/server/runners/own-runner';
import type { Runners } from '@mazecast/server/runners/runners';
import { checkSqliteLoads } from '@mazecast/server/store/sqlite/platform';
import type { Store } from '@mazecast/server/store/store';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { Failure, WRONG_USAGE } from '../failure.js';
import { firstLevel } from '../levels.js';
import { findCourses } from '../referee/course.js';
import { runnerSettings } from '../referee/runner-settings.js';
import { say } from '../terminal/text.js';
import { upgradeProgress } from '../upgrade-progress.js';

interface Flags {
  readonly port?: number;
  readonly host: string;
  readonly levels?: string;
  readonly course?: string;
  readonly data: string;
  readonly redis?: string;
  readonly publicUrl?: string;
  readonly trustProxy?: string[];
  readonly allowOrigin?: string[];
  readonly staffKey?: string;
  readonly handIns?: boolean;
  readonly liveList: 'on' | 'off';
  readonly keepDays?: number;
  readonly heartbeat?: number;
  readonly logLevel: string;
  readonly rateLimit: boolean;
}

/** A right key works however many wrong ones came before, so only its length keeps a guesser out. */
const SAFE_KEY_LENGTH = 16;
/** For a switch in the environment. Commander would take any value as a yes, even `false`. */
const YES = /^(1|true|yes|on)$/i;

export async function run(games: GameSet, flags: Flags): Promise<void> {
  const { editions, courses } = await findCourses(games, flags.course);
  const gameSet = games.withEditions(editions);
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
  let runners: Runners | undefined;
  const giveUp = async (error: unknown): Promise<never> => {
    await Promise.all([runners?.close(), store.close()]);
    throw error;
  };
  if (flags.handIns ?? YES.test(process.env.MAZECAST_HAND_INS ?? ''))
    runners = await openRunners(gameSet, flags, log).catch(giveUp);
  const madeKey =
    runners && staffKey === undefined ? await keptStaffKey(store).catch(giveUp) : undefined;
  const server = await startServer({
    gameSet,
    ...flags,
    courses,
    firstLevel: firstLevel(gameSet),
    runners,
    staffKey: staffKey ?? madeKey,
    letsAnybodyCreate: staffKey === undefined,
    port,
    store,
    log,
    levels: [],
    levelFolders: levels === undefined ? [] : [levels],
    allowOrigins: flags.allowOrigin,
    listsGames: flags.liveList === 'on',
    heartbeatSeconds: flags.heartbeat,
    quotas: flags.rateLimit && !isRateLimitOffInEnvironment() ? undefined : liftedQuotas(),
  }).catch(giveUp);
  server.metrics.includeProcess();

  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  warnOfFewFiles(log);
  if (staffKey !== undefined && staffKey.length < SAFE_KEY_LENGTH)
    log.warn(
      `A staff key of under ${SAFE_KEY_LENGTH} characters can be guessed. "openssl rand -hex 16" makes a good one.`,
    );
  say(
    [...greeting(server, flags), ...(runners ? await aboutHandIns(runners, madeKey) : [])].join(
      '\n',
    ),
  );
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

async function openRunners(
  gameSet: GameSet,
  { redis, data }: Flags,
  log: Logger,
): Promise<Runners> {
  if (!redis) return OwnRunner.start(OWN_RUNNER, await runnerSettings(gameSet, [data]), log);
  const { RedisRunners } = await import('@mazecast/server/runners/redis-runners');
  return RedisRunners.open(redis);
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

function greeting({ url, roomUrl, otherUrls }: RunningServer, flags: Flags): string[] {
  const others = `If they cannot reach that, try this computer's other addresses: ${otherUrls.join(', ')}`;
  return [
    `Mazecast is running at ${url}`,
    roomUrl ? `Others can join at ${roomUrl}` : whyNobodyElse(flags),
    ...(otherUrls.length > 0 ? [others] : []),
  ];
}

async function aboutHandIns(runners: Runners, madeKey: string | undefined): Promise<string[]> {
  const present = await runners.list().catch(() => []);
  const languages = [...new Set(present.flatMap((each) => each.languages))];
  return [
    languages.length > 0
      ? `It takes hand-ins in ${languages.join(', ')}.`
      : 'It takes hand-ins, which wait until you start "mazecast runner --redis URL".',
    ...(madeKey
      ? [`To turn them on in a class, its instructor needs the staff key: ${madeKey}`]
      : []),
  ];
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

function isRateLimitOffInEnvironment(): boolean {
  const { MAZECAST_NO_RATE_LIMIT = '', MAZECAST_RATE_LIMIT = '' } = process.env;
  return YES.test(MAZECAST_NO_RATE_LIMIT) || /^(0|false|no|off)$/i.test(MAZECAST_RATE_LIMIT);
}
