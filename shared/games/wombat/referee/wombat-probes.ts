// The probes for `wombat-walls`.
import { DIRECTIONS, sameSquare } from '../../../engine/grid.js';
import { room, turned, type Patch } from '../../../referee/carve.js';
import { distance, fault, isBy } from '../../../referee/judge.js';
import type { Evidence } from '../../../referee/trial.js';
import { STEPS_PER_WOMBAT } from './belief.js';
import { ALONE_STEPS, dungeon, type DungeonTester, type DungeonTrial } from './dungeons.js';
import { variant } from './variants.js';

const NEVER_MOVES = 'It could not be put to the test, because the wombat never moved.';

/** Cages in which most draws meet what is being tested. Each has a blank square on either side of the wombat. */
const CAGES: Record<string, readonly Patch[]> = {
  'player-walls': [
    [6, 14, ' W '],
    [5, 15, ' ', 'W', ' '],
  ],
  doors: [[5, 13, '#DDD#', 'D W D', '#DDD#']],
  keys: [[5, 13, '#KKK#', 'K W K', '#KKK#']],
  teleport: [[5, 13, '#TTT#', 'T W T', '#TTT#']],
};

export async function probeWombatWalls(tester: DungeonTester): Promise<boolean | string> {
  let hasMoved = false;
  for (const [rule, cages] of Object.entries(CAGES)) {
    if (tester.skipped.includes(rule) || (rule === 'teleport' && tester.program.habits.isOtherTerm))
      continue;
    for (const cage of [...cages, ...cages]) {
      const trial = await tester.start(dungeon(room(3, 1, 7, 9), cage));
      const lair = { row: 6, col: 15 };
      while (
        trial.keys.length < ALONE_STEPS &&
        !trial.hasFailed('wombat-walls') &&
        (await trial.pace())
      )
        hasMoved ||= trial.state.monsters.some((wombat) => !sameSquare(wombat, lair));
      if (trial.hasFailed('wombat-walls')) return true;
      if (rule === 'player-walls' && !trial.isOn) return false;
    }
  }
  return hasMoved || NEVER_MOVES;
}

/** A wombat beside the E draws it one time in four. */
const ENOUGH_CHANCES = 32;

/** The E is the only way out of this cage. Either reading is fair, so only the variant is kept. */
export async function probeOntoStart(tester: DungeonTester): Promise<boolean> {
  let chances = 0;
  for (const way of [...DIRECTIONS, ...DIRECTIONS]) {
    const trial = await tester.start(dungeon(turned(way, 2, 2, '  #####', ' E     ', 'W #####')));
    await trial.press(way.key.repeat(4));
    while (trial.keys.length < ALONE_STEPS && chances < ENOUGH_CHANCES && (await trial.pace()))
      chances += Number(isBy(trial.state.monsters, trial.state.start));
    trial.findings = trial.findings.filter((finding) => finding.variant === 'enters-start');
    if (trial.findings.length > 0 || chances === ENOUGH_CHANCES) break;
  }
  return true;
}

/** Wombats that share a square part within so many steps nineteen times in twenty, or more. */
const PARTING_STEPS = 12;
const ENOUGH_LOSSES = 5;
/** Of two wombats that stand side by side, one steps onto the other at least one time in four. */
const ENOUGH_MEETINGS = 32;
/** Any longer, and the pen would be too full for all its wombats to be seen. */
const PEN_STEPS = 5 * STEPS_PER_WOMBAT;

/** Two wombats may share a square, but both must come out of it again. */
export async function probeSharing(tester: DungeonTester): Promise<boolean> {
  let [meetings, losses] = [0, 0];
  for (let run = 0; run < 10; run++) {
    // The pens differ, so that a program that always draws alike does not always put a newcomer outside.
    const pen = room(4 + (run % 3), 3 + run, 3, 4);
    const trial = await tester.start(dungeon([1, 1, 'E  '], pen, [6, 4 + run, 'W'], [11, 1, 'L']));
    let lost: { count: number; at: number; evidence: Evidence } | undefined;
    while (trial.keys.length < PEN_STEPS || lost) {
      const { monsters: before } = trial.state;
      if (!(await trial.pace())) return true;
      const { monsters, catches, steps } = trial.state;
      if (catches > 0 || monsters.some(({ row }) => row === 1)) break;
      if (lost && steps.least % STEPS_PER_WOMBAT === STEPS_PER_WOMBAT - 1) lost.count++;
      if (lost && monsters.length >= lost.count) {
        trial.findings.push({ ...variant('shares-square'), evidence: lost.evidence });
        return keepOnlyVariants(tester);
      }
      if (lost && steps.least < lost.at + PARTING_STEPS) continue;
      if (lost && ++losses === ENOUGH_LOSSES) return accuseOfErasing(tester, trial, lost.evidence);
      const isLoss = !lost && monsters.length < before.length;
      lost = isLoss
        ? { count: before.length, at: steps.least, evidence: trial.evidence }
        : undefined;
      meetings += Number(before.some((one) => before.some((other) => distance(one, other) === 1)));
      // Of three wombats that never rest, two are on squares of one colour, and so can meet.
      const hasSeenEnough = meetings >= ENOUGH_MEETINGS && steps.least >= 3 * STEPS_PER_WOMBAT;
      if (hasSeenEnough && losses === 0 && !lost) return keepOnlyVariants(tester);
    }
  }
  return keepOnlyVariants(tester);
}

/** The pen is too crowded for the judge to follow each wombat. */
function keepOnlyVariants({ trials }: DungeonTester): true {
  for (const trial of trials)
    trial.findings = trial.findings.filter(({ variant: id }) => id === 'shares-square');
  return true;
}

function accuseOfErasing(tester: DungeonTester, trial: DungeonTrial, evidence: Evidence): true {
  keepOnlyVariants(tester);
  const message = `One wombat stepped onto another, and only one of them was ever seen again. That happened ${ENOUGH_LOSSES} times out of ${ENOUGH_LOSSES}.`;
  trial.findings.push({
    ...fault('wombat-walls', message, undefined, ['floor-shown', 'wombat-steps']),
    evidence,
  });
  return true;
}
