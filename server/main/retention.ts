import { CLASS_LOG } from '../classes/classes.js';
import { GAME_LOG } from '../games/games.js';
import type { Services } from './services.js';

const DAY_MS = 24 * 60 * 60_000;
const SWEEP_GAP_MS = 60 * 60_000;
const BATCH = 100;

/** Deletes what has been idle for `days`, now and every hour. Returns the function that stops it. */
export function startRetention(services: Services, days: number): () => void {
  const sweep = (): void =>
    void removeIdle(services, Date.now() - days * DAY_MS).catch(services.explain);
  const timer = setInterval(sweep, SWEEP_GAP_MS).unref();
  sweep();
  return () => clearInterval(timer);
}

export async function removeIdle(
  { store, games, classes, log }: Services,
  before: number,
): Promise<void> {
  let removed = 0;
  for (let logs; (logs = await store.idleSince(before, BATCH)).length > 0; removed += logs.length) {
    for (const name of logs) {
      if (name.startsWith(GAME_LOG)) await games.remove(name.slice(GAME_LOG.length));
      if (name.startsWith(CLASS_LOG))
        await classes.use(name.slice(CLASS_LOG.length), (room) => room && classes.delete(room));
      await store.remove(name);
    }
  }
  if (removed > 0) log.info({ removed }, 'deleted data past its retention time');
}
