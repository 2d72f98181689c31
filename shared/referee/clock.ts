import { sameSquare, type Rows } from '../engine/grid.js';
import type { Belief } from './judge.js';
import type { Tester } from './tester.js';
import type { Trial } from './trial.js';

/** A little over a second, which is the step of `time(NULL)`. */
export const CLOCK_TICK_MS = 1050;
const MOST_RUNS = 5;

export const RESEEDS =
  'Its draws follow the clock, so it keeps to one direction for a second at a time. Seed the generator once, at the start, and not at every move.';

/** Whether a monster in the middle of a room keeps to one direction in each run, and to another at a later time. */
export async function followsClock<State extends Belief>(
  tester: Tester<State>,
  floors: readonly Rows[],
): Promise<boolean> {
  const keptTo = new Set<string>();
  // The clock may tick during a run, and so make that one look random.
  for (let run = 0, varied = 0; run < MOST_RUNS && keptTo.size < 2 && varied < 2; run++) {
    if (keptTo.size > 0) await tester.program.rest(CLOCK_TICK_MS);
    const [only, ...others] = await stepsIn(await tester.start(floors));
    if (only !== undefined && others.length === 0) keptTo.add(only);
    else varied++;
  }
  return keptTo.size > 1;
}

async function stepsIn(trial: Trial): Promise<Set<string>> {
  const steps = new Set<string>();
  for (let turn = 0; turn < 10; turn++) {
    const [from] = trial.state.monsters;
    await trial.pace();
    const [to] = trial.state.monsters;
    if (from && to && !sameSquare(from, to)) steps.add(`${to.row - from.row} ${to.col - from.col}`);
  }
  return steps;
}
