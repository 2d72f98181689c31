import { pino } from 'pino';
import type { Logger } from 'pino';
import type { Level } from '@mazecast/shared/engine/level';
import { Addresses } from '../transport/addresses.js';
import type { AddressOptions } from '../transport/addresses.js';
import { Classes } from '../classes/classes.js';
import { explainer } from '../basics/failures.js';
import type { Explain } from '../basics/failures.js';
import { Games } from '../games/games.js';
import { Guard } from '../basics/guard.js';
import { Catalog } from '../levels/catalog.js';
import { LevelFolders } from '../levels/folders.js';
import { Uploads } from '../levels/uploads.js';
import { QUOTAS, SIZES } from '../basics/limits.js';
import type { Quotas } from '../basics/limits.js';
import { Metrics } from '../basics/metrics.js';
import { Odds } from '../odds/odds.js';
import { SHIPPED_LEVELS } from '../basics/paths.js';
import { newSecret } from '../basics/secrets.js';
import { Pump } from '../transport/socket/broadcast-scheduler.js';
import type { Store } from '../store/store.js';
import { Workers } from '../workers/workers.js';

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
