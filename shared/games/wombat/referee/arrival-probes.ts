// The probes for `wombat-appears`.
import { required } from '../../../basics/result.js';
import { room } from '../../../referee/carve.js';
import { climb, learnClimbKey } from './climbing.js';
import {
  dungeon,
  gapOf,
  hall,
  stepsAlone,
  type DungeonTester,
  type DungeonTrial,
} from './dungeons.js';
import { variant } from './variants.js';

export async function probeAppearing(tester: DungeonTester): Promise<boolean> {
  const late: DungeonTrial[] = [];
  let arrivals: number[] | undefined;
  // A newcomer may be covered at first, so lateness must show on two floors. They
  // differ, since a generator that is not seeded draws the same in every run.
  for (let run = 0; run < 8 && !arrivals && late.length < 2; run++) {
    const trial = await tester.start(
      hall(21 - run, run % 2 === 0 ? undefined : [11, 8 + run, 'E   ']),
    );
    const seen = await watchArrivals(trial, 3);
    if (trial.hasFailed('wombat-appears') || !trial.isOn) return false;
    if (seen === 'late') late.push(trial);
    else if (seen !== 'disturbed') arrivals = seen;
  }
  if (!arrivals) {
    const [trial] = late.length === 2 ? late.sort((a, b) => a.keys.length - b.keys.length) : [];
    const message = `A new wombat was due on step ${(trial?.keys.length ?? 1) - 1}, and one step later there is still none.`;
    trial?.accuse(
      'wombat-appears',
      message,
      undefined,
      trial.state.monsters.length === 0 ? ['floor-shown'] : [],
    );
    return trial !== undefined;
  }
  // A newcomer that is covered at first only seems late, and none can seem early.
  const last = required(tester.trials.at(-1), 'a trial');
  const offsets = arrivals.map((step) => step % gapOf(last));
  if (offsets.includes(gapOf(last) - 1) || !offsets.includes(0)) last.note(variant('one-step-off'));
  return true;
}

/** A newcomer may be covered, or catch the player and go again, so it must stay away on two floors. */
export async function probeCountedBumps(tester: DungeonTester): Promise<boolean> {
  for (let [run, absences] = [0, 0]; run < 6; run++) {
    const trial = await tester.start(hall(21 - run));
    await trial.press(`d${'w'.repeat(gapOf(trial))}dad`);
    trial.findings = [];
    if (!trial.isOn || trial.state.wombats > 1) break;
    const isUndisturbed = trial.state.catches === 0 && trial.isAt({ row: 1, col: 3 });
    if (!isUndisturbed || ++absences < 2) continue;
    trial.note(variant('bumps-not-counted'));
    await bumpOnce(tester);
    break;
  }
  return true;
}

/** A bump that is not counted must not set the count back either. The judge misses the newcomer if it does. */
async function bumpOnce(tester: DungeonTester): Promise<void> {
  const trial = await tester.start(hall());
  while (trial.keys.length < stepsAlone(trial) && (await trial.pace()));
  await trial.press('w');
  while (trial.keys.length < 2 * stepsAlone(trial) && (await trial.pace()));
}

/** The count starts again on each floor. */
export async function probeCountUpstairs(tester: DungeonTester): Promise<boolean> {
  await learnClimbKey(tester);
  const climbing = await tester.start(dungeon([1, 1, 'E    L'], room(3, 1, 7, 21), [6, 10, 'W']));
  while (climbing.keys.length <= gapOf(climbing) / 2 && (await climbing.pace()));
  if (await climb(tester, climbing))
    for (let steps = 0; steps < (2 * gapOf(climbing)) / 3; steps++) await climbing.pace();
  return true;
}

/**
 * The step on which each newcomer was first seen. One that is late may have been covered, so it takes two in a row.
 * A catch disturbs the count, since some programs then start it again.
 */
async function watchArrivals(
  trial: DungeonTrial,
  count: number,
): Promise<number[] | 'late' | 'disturbed'> {
  const arrivals: number[] = [];
  for (let wasLate = false; arrivals.length < count || wasLate;) {
    if (trial.state.catches > 0 || !(await trial.pace()) || !trial.state.isSure) return 'disturbed';
    const { wombats, steps, catches } = trial.state;
    const step = trial.keys.length;
    if (trial.hasFailed('wombat-appears', 'player-moves')) return 'disturbed';
    if (catches === 0 && steps.least !== step) return 'disturbed';
    if (wombats > arrivals.length + 1) arrivals.push(step);
    if (catches > 0 || step % gapOf(trial) !== 1) continue;
    const isLate = arrivals.length < Math.floor(step / gapOf(trial));
    if (isLate && wasLate) return 'late';
    wasLate = isLate;
  }
  return arrivals;
}
