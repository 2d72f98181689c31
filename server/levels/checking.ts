import type { Editions } from '@mazecast/shared/engine/edition';
import { SEARCH_STEPS } from '@mazecast/shared/engine/search';
import type { LevelFile } from '@mazecast/shared/levels/read-level';
import type { Report } from '@mazecast/shared/levels/report';
import type { Caller } from '../basics/caller.js';
import type { Workers } from '../workers/workers.js';

/** Enough for nearly every level that is drawn by hand. */
const FIRST_STEPS = 10_000;
const STEPS_PER_BYTE = 4;
const GROWTH = 20;
const STEPS_PER_MS = 4000;
const BYTES_PER_MS = 3000;

/**
 * Reads and checks an upload. Nothing shows beforehand whether its search is a long one. So it starts
 * with a small budget, and a level that needs more queues again, behind all the cheaper work.
 */
export async function checkUpload(
  workers: Workers,
  caller: Caller,
  name: string,
  files: readonly LevelFile[],
  editions: Editions,
) {
  const bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  for (let budget = FIRST_STEPS + STEPS_PER_BYTE * bytes; ; budget *= GROWTH) {
    const steps = 5 * budget > SEARCH_STEPS ? SEARCH_STEPS : budget;
    const costMs = steps / STEPS_PER_MS + bytes / BYTES_PER_MS;
    const checked = await workers.run(
      'check',
      { name, files, steps, editions },
      { caller, costMs },
    );
    if (steps === SEARCH_STEPS || isComplete(checked.report)) return checked;
  }
}

/** Whether a larger budget would give the same report. */
function isComplete({ ok, winnable, fewestMoves, floors }: Report): boolean {
  const isMeasured = winnable === false || fewestMoves !== null;
  return !ok || (winnable !== null && isMeasured && !floors.some(({ unknown }) => unknown));
}
