import { formatSquare } from '../engine/grid.js';
import type { Rows } from '../engine/grid.js';
import type { Bench } from './bench.js';
import type { Belief } from './judge.js';

/** A little over a second, which is the step of `time(NULL)`. */
export const CLOCK_TICK_MS = 1050;
/** A clock gives the same direction so many times running about once in a million. */
const LOOKS = 11;

export const RESEEDS =
  'The draws follow the clock, so fast play distorts them. The program seems to seed its generator at every move: seed it once, at the start.';

/** Whether a monster that keeps to one direction, in the middle of a room, takes another at a later time. */
export async function followsClock<State extends Belief>(
  bench: Bench<State>,
  floors: readonly Rows[],
): Promise<boolean> {
  const firstSteps = new Set<string>();
  for (let look = 0; look < LOOKS && firstSteps.size < 2; look++) {
    if (look > 0) await bench.program.rest(CLOCK_TICK_MS);
    const trial = await bench.start(floors);
    await trial.pace();
    firstSteps.add(trial.state.monsters.map(formatSquare).join());
  }
  return firstSteps.size > 1;
}
