import { pino } from 'pino';
import type { Logger } from 'pino';
import type { Level } from '../shared/engine/level.js';
import { Addresses } from './addresses.js';
import type { AddressOptions } from './addresses.js';
import { Classes } from './classes/classes.js';
import { explainer } from './failures.js';
import type { Explain } from './failures.js';
import { Games } from './games/games.js';
import { Guard } from './guard.js';
import { Catalog } from './levels/catalog.js';
import { LevelFolders } from './levels/folders.js';
import { Uploads } from './levels/uploads.js';
import { QUOTAS, SIZES } from './limits.js';
import type { Quotas } from './limits.js';
import { Metrics } from './metrics.js';
import { Odds } from './odds/odds.js';
import { SHIPPED_LEVELS } from './paths.js';
import { newSecret } from './secrets.js';
import { Pump } from './socket/pump.js';
import type { Store } from './store/store.js';
import { Workers } from './work/workers.js';

export interface ServiceOptions extends AddressOptions {
  readonly store: Store;
  readonly log?: Logger | undefined;
  readonly levelFolders?: readonly string[] | undefined;
  /** Levels that have no file. */
  readonly levels?: readonly Level[] | undefined;
  readonly quotas?: Partial<Quotas> | undefined;
  readonly maxTurns?: number | undefined;
  /** The seed of every game that names none. For tests: by default each game gets a fresh one. */
  readonly fixedSeed?: string | undefined;
}

/** The parts of one server, handed to whatever answers a request. */
export interface Services {
  readonly store: Store;
  readonly log: Logger;
  readonly explain: Explain;
  readonly metrics: Metrics;
  readonly addresses: Addresses;
  readonly guard: Guard;
  readonly pump: Pump;
  readonly catalog: Catalog;
  readonly uploads: Uploads;
  readonly workers: Workers;
  readonly games: Games;
  readonly classes: Classes;
  readonly maxTurns: number;
  readonly newSeed: () => string;
}

export function createServices(options: ServiceOptions): Services {
  const {
    store,
    log = pino({ enabled: false }),
    levelFolders = [],
    levels = [],
    maxTurns = SIZES.turns,
  } = options;
  const pump = new Pump();
  const explain = explainer(log);
  const workers = new Workers();
  const parts = { store, pump, explain, odds: new Odds(workers) };
  const games = new Games(parts);
  const uploads = new Uploads(store);
  const folders = new LevelFolders([SHIPPED_LEVELS, ...levelFolders], log);
  const newSeed = (): string => options.fixedSeed ?? newSecret();
  return {
    store,
    log,
    explain,
    metrics: new Metrics(),
    addresses: new Addresses(options),
    guard: new Guard({ ...QUOTAS, ...options.quotas }),
    pump,
    catalog: new Catalog({ given: levels, folders, uploads, workers, newSeed }),
    uploads,
    workers,
    games,
    classes: new Classes({ ...parts, games }),
    newSeed,
    maxTurns,
  };
}
