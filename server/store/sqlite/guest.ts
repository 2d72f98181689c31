import { causeOf } from '@mazecast/shared/basics/errors';
import { SetupError } from '../../basics/failures.js';
import type { SharedStore } from '../store.js';
import { inTransaction, openAsGuest } from './file.js';
import { Statements } from './statements.js';
import { SqliteTables } from './tables.js';

/** Opens a data folder beside the server that may be running on it. */
export function openSharedSqlite(folder: string): SharedStore {
  const database = openAsGuest(folder);
  const tables = new SqliteTables(new Statements(database));
  const attempt = <Value>(work: () => Value): Promise<Value> => {
    try {
      return Promise.resolve(work());
    } catch (error) {
      return Promise.reject(
        new SetupError(`Cannot use the data folder ${folder}: ${causeOf(error)}`),
      );
    }
  };
  return {
    read: (log, from, limit) => attempt(() => tables.read(log, from, limit)),
    append: (log, at, entries) =>
      attempt(() =>
        inTransaction(database, () => tables.append(log, at, entries)) ? 'appended' : 'conflict',
      ),
    setLastUse: (log, lastUse) => attempt(() => tables.setLastUse(log, lastUse)),
    idleSince: (time, limit) => attempt(() => tables.idleSince(time, limit)),
    activeAt: (log) => attempt(() => tables.lastUseOf(log)?.activeAt),
    close: () => attempt(() => void database.close()),
  };
}
