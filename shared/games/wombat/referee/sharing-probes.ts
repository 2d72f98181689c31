// Two wombats may share a square, but both must come out of it again.
import { room } from '../../../referee/carve.js';
import { distance, fault, isBy } from '../../../referee/judge.js';
import type { Evidence } from '../../../referee/trial.js';
import { dungeon, gapOf, type DungeonTester, type DungeonTrial } from './dungeons.js';
import { variant } from './variants.js';

/** Wombats that share a square part within so many steps nineteen times in twenty, or more. */
const PARTING_STEPS = 12;
const ENOUGH_LOSSES = 5;
/** Of two wombats that stand side by side, one steps onto the other at least one time in four. */
const ENOUGH_MEETINGS = 36;
/** With any more, the pen would be too full for all its wombats to be seen. */
const MOST_NEWCOMERS = 5;
const MOST_RUNS = 16;

interface Count {
  meetings: number;
  losses: number;
}

export async function probeSharing(tester: DungeonTester): Promise<boolean> {
  const count = { meetings: 0, losses: 0 };
  for (let run = 0; run < MOST_RUNS; run++) {
    if (await watchPen(await tester.start(pen(run)), count)) break;
    // Without newcomers there is nobody to meet.
    if (run > 0 && tester.trials.every(({ state }) => state.wombats < 2)) break;
  }
  return true;
}

/** The pens differ, so that a program that always draws alike does not always put a newcomer outside. */
function pen(run: number) {
  const [top, left] = [4, 2 + (run % 7)];
  const corridor = 3 + (run % 5);
  const inside = room(top, left, 3, 4 + (run % 2));
  return dungeon([corridor, 18, 'E  '], inside, [top + (run % 3), left + 1, 'W'], [11, 1, 'L']);
}

/** True once the question is settled. */
async function watchPen(trial: DungeonTrial, count: Count): Promise<boolean> {
  while (trial.keys.length < MOST_NEWCOMERS * gapOf(trial)) {
    const before = trial.state.monsters;
    if (!(await step(trial))) return !trial.isOn;
    const { evidence, state } = trial;
    // On the step before a newcomer is due, it would be taken for the wombat that was lost.
    const isBeforeArrival = [0, gapOf(trial) - 1].includes(trial.keys.length % gapOf(trial));
    if (state.monsters.length < before.length && !isBeforeArrival) {
      const isBack = await comesBack(trial, before.length);
      if (isBack === undefined) return !trial.isOn;
      if (isBack || ++count.losses === ENOUGH_LOSSES) return conclude(trial, isBack, evidence);
    }
    count.meetings += Number(before.some((a) => before.some((b) => distance(a, b) === 1)));
    // Of three wombats that never rest, two are on squares of one colour, and so can meet.
    const hasHadThree = trial.keys.length >= 3 * gapOf(trial);
    if (count.meetings >= ENOUGH_MEETINGS && hasHadThree && count.losses === 0) return true;
  }
  return false;
}

/** Whether so many wombats are soon drawn again, beside any newcomer. Undefined if the run was disturbed first. */
async function comesBack(trial: DungeonTrial, wombats: number): Promise<boolean | undefined> {
  for (let [steps, wanted] = [0, wombats]; steps < PARTING_STEPS; steps++) {
    if (!(await step(trial))) return undefined;
    if (trial.keys.length % gapOf(trial) === gapOf(trial) - 1) wanted++;
    if (trial.state.monsters.length >= wanted) return true;
  }
  return false;
}

/** False if a wombat has got at the player. The pen is too crowded for the judge, so only a crash is kept. */
async function step(trial: DungeonTrial): Promise<boolean> {
  const hasStepped = await trial.pace();
  trial.findings = trial.findings.filter(({ breakdown }) => breakdown?.isHang === false);
  const { monsters, catches, player } = trial.state;
  return hasStepped && trial.isOn && catches === 0 && !isBy(monsters, player, distance, 2);
}

function conclude(trial: DungeonTrial, isBack: boolean, evidence: Evidence): true {
  const message = `One wombat stepped onto another, and only one of them was ever seen again. That happened ${ENOUGH_LOSSES} times out of ${ENOUGH_LOSSES}.`;
  const ruling = isBack
    ? variant('shares-square')
    : fault('wombat-walls', message, undefined, ['wombat-steps']);
  trial.findings.push({ ...ruling, evidence });
  return true;
}
