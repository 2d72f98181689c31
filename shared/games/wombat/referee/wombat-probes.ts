import { sameSquare } from '../../../engine/grid.js';
import { room, type Patch } from '../../../referee/carve.js';
import { STEPS_PER_WOMBAT } from './belief.js';
import { climb, learnClimbKey } from './climbing.js';
import { ALONE_STEPS, dungeon, hall, type DungeonTester, type DungeonTrial } from './dungeons.js';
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
      if (!tester.hasTime) break;
    }
  }
  if (hasMoved) await lookAtStart(tester);
  return hasMoved || NEVER_MOVES;
}

/** The E is the only way out of this cage. Either reading is fair, so only the variant is kept. */
async function lookAtStart(tester: DungeonTester): Promise<void> {
  for (let run = 0; run < 3 && tester.hasTime; run++) {
    const trial = await tester.start(dungeon([5, 2, '###### W', '      E ', '######  ']));
    await trial.press('aaaa');
    while (trial.keys.length < ALONE_STEPS && (await trial.pace()));
    trial.findings = trial.findings.filter((finding) => finding.variant === 'enters-start');
    if (trial.findings.length > 0) return;
  }
}

export async function probeAppearing(tester: DungeonTester): Promise<boolean> {
  const late: DungeonTrial[] = [];
  let arrivals: number[] | undefined;
  // A newcomer may be covered at first, so lateness must show on four floors. They
  // differ, since a generator that is not seeded draws the same in every run.
  for (let run = 0; run < 8 && !arrivals && late.length < 4; run++) {
    const trial = await tester.start(
      hall(21 - run, run % 2 === 0 ? undefined : [11, 8 + run, 'E   ']),
    );
    const seen = await watchArrivals(trial, 3);
    if (trial.hasFailed('wombat-appears') || !trial.isOn) return false;
    if (seen === 'late') late.push(trial);
    else if (seen !== 'disturbed') arrivals = seen;
  }
  if (!arrivals) {
    const [trial] = late.length === 4 ? late.sort((a, b) => a.keys.length - b.keys.length) : [];
    const message = `A new wombat was due on step ${(trial?.keys.length ?? 1) - 1}, and one step later there is still none.`;
    trial?.accuse('wombat-appears', message);
    return trial !== undefined;
  }
  if (arrivals.every((step) => step % STEPS_PER_WOMBAT !== 0))
    tester.trials.at(-1)?.note(variant('one-step-off'));

  const bumping = await tester.start(hall());
  await bumping.press(`d${'w'.repeat(STEPS_PER_WOMBAT)}dad`);
  if (bumping.isOn && bumping.state.wombats === 1) bumping.note(variant('bumps-not-counted'));
  bumping.findings = bumping.findings.filter(({ verdict }) => verdict === 'variant');

  await learnClimbKey(tester);
  const climbing = await tester.start(dungeon([1, 1, 'E    L'], room(3, 1, 7, 21), [6, 10, 'W']));
  while (climbing.keys.length < 16 && (await climbing.pace()));
  if (await climb(tester, climbing)) for (let steps = 0; steps < 20; steps++) await climbing.pace();
  return true;
}

/** The step on which each newcomer was first seen. A catch disturbs the count, since some programs then start it again. */
async function watchArrivals(
  trial: DungeonTrial,
  count: number,
): Promise<number[] | 'late' | 'disturbed'> {
  const arrivals: number[] = [];
  while (arrivals.length < count) {
    if (!(await trial.pace()) || trial.state.catches > 0 || !trial.state.isSure) return 'disturbed';
    const { wombats, steps } = trial.state;
    if (steps.least !== trial.keys.length || trial.hasFailed('wombat-appears', 'player-moves'))
      return 'disturbed';
    if (wombats > arrivals.length + 1) arrivals.push(steps.least);
    else if (steps.least > (arrivals.length + 1) * STEPS_PER_WOMBAT) return 'late';
  }
  return arrivals;
}
