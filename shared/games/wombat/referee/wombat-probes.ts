import { DIRECTIONS, neighbour, sameSquare, tileAt } from '../../../engine/grid.js';
import type { Rows } from '../../../engine/grid.js';
import { room } from '../../../referee/bench.js';
import type { Patch } from '../../../referee/bench.js';
import { followsClock, RESEEDS } from '../../../referee/clock.js';
import { DiceTest } from '../../../referee/dice-test.js';
import { distance, fault } from '../../../referee/judge.js';
import { TILE } from '../format.js';
import { STEPS_PER_WOMBAT } from './belief.js';
import { climb, learnClimbKey } from './climbing.js';
import { ALONE_STEPS, dungeon } from './dungeons.js';
import type { DungeonBench, DungeonTrial } from './dungeons.js';
import { variant } from './variants.js';

const NEVER_MOVES = 'It could not be put to the test, because the wombat never moved.';

/** The player's corridor, and apart from it a hall in which nearly all newcomers land. */
const hall = (cols = 21, corridor: Patch = [1, 1, 'E   ']): Rows[] =>
  dungeon(corridor, room(3, 1, 7, cols), [6, 10, 'W']);

export async function probeSteps(bench: DungeonBench): Promise<boolean | string> {
  const [trial, test] = [await bench.start(hall()), new DiceTest('random')];
  while (
    trial.keys.length < 200 &&
    bench.hasTime &&
    !test.complaint &&
    !(test.turns >= 60 && test.taken.size <= 1)
  ) {
    const before = trial.state;
    if (!(await trial.pace()) || trial.hasFailed('wombat-steps', 'wombat-walls', 'player-moves'))
      return test.taken.size > 1;
    const { monsters, catches, wombats, unseenSteps } = trial.state;
    if (
      catches > before.catches ||
      wombats !== before.wombats ||
      before.isArriving ||
      unseenSteps + before.unseenSteps > 0
    )
      continue;
    // Only a wombat with nobody near it can be told apart on the next board.
    for (const from of before.monsters) {
      const to = monsters.find((wombat) => distance(wombat, from) <= 1);
      const isAlone = [before.player, ...before.monsters].every(
        (other) => other === from || distance(other, from) > 2,
      );
      if (
        !to ||
        !isAlone ||
        from.row < 3 ||
        from.row > 9 ||
        before.wombats > before.monsters.length
      )
        continue;
      const open = DIRECTIONS.filter(
        (way) => tileAt(before.terrain, neighbour(from, way)) === TILE.floor,
      );
      test.add(from, to, open);
    }
  }
  if (test.turns < 20) return false;
  const { complaint, taken, turns } = test;
  const isStuck = taken.size <= 1 && turns >= 60;
  if ((isStuck || complaint) && taken.size > 0 && (await followsClock(bench, hall())))
    return RESEEDS;
  if (isStuck) {
    const what =
      taken.size === 0
        ? 'never moved'
        : `only ever went ${[...taken].map(({ name }) => name).join()}`;
    trial.note(
      fault(
        'wombat-steps',
        `In ${trial.keys.length} steps, the wombats ${what}.`,
        trial.state.monsters[0],
      ),
    );
  } else if (complaint)
    trial.note(fault('wombat-steps', `The wombats do not move at random: they ${complaint}.`));
  else await lookForRedraws(bench);
  return true;
}

/** In a corridor at least half of all draws are blocked, so a wombat that never stays there draws again. */
async function lookForRedraws(bench: DungeonBench): Promise<void> {
  const trial = await bench.start(dungeon([6, 14, ' W ']));
  while (trial.keys.length < ALONE_STEPS) {
    const [from] = trial.state.monsters;
    const to = (await trial.pace()) && trial.state.monsters[0];
    if (!from || !to || sameSquare(from, to)) return;
  }
  trial.note(variant('draws-again'));
}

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

export async function probeWombatWalls(bench: DungeonBench): Promise<boolean | string> {
  let hasMoved = false;
  for (const [rule, cages] of Object.entries(CAGES)) {
    if (bench.skipped.includes(rule) || (rule === 'teleport' && bench.program.habits.isOtherTerm))
      continue;
    for (const cage of [...cages, ...cages]) {
      const trial = await bench.start(dungeon(room(3, 1, 7, 9), cage));
      const lair = { row: 6, col: 15 };
      while (
        trial.keys.length < ALONE_STEPS &&
        !trial.hasFailed('wombat-walls') &&
        (await trial.pace())
      )
        hasMoved ||= trial.state.monsters.some((wombat) => !sameSquare(wombat, lair));
      if (trial.hasFailed('wombat-walls')) return true;
      if (rule === 'player-walls' && !trial.isOn) return false;
      if (!bench.hasTime) break;
    }
  }
  if (hasMoved) await lookAtStart(bench);
  return hasMoved || NEVER_MOVES;
}

/** The E is the only way out of this cage. Either reading is fair, so only the variant is kept. */
async function lookAtStart(bench: DungeonBench): Promise<void> {
  for (let run = 0; run < 3 && bench.hasTime; run++) {
    const trial = await bench.start(dungeon([5, 2, '###### W', '      E ', '######  ']));
    await trial.press('aaaa');
    while (trial.keys.length < ALONE_STEPS && (await trial.pace()));
    trial.findings = trial.findings.filter((finding) => finding.variant === 'enters-start');
    if (trial.findings.length > 0) return;
  }
}

export async function probeAppearing(bench: DungeonBench): Promise<boolean> {
  const late: DungeonTrial[] = [];
  let arrivals: number[] | undefined;
  // A newcomer may be covered at first, so lateness must show on four floors. They
  // differ, since a generator that is not seeded draws the same in every run.
  for (let run = 0; run < 8 && !arrivals && late.length < 4; run++) {
    const trial = await bench.start(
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
    trial?.note(fault('wombat-appears', message));
    return trial !== undefined;
  }
  if (arrivals.every((step) => step % STEPS_PER_WOMBAT !== 0))
    bench.trials.at(-1)?.note(variant('one-step-off'));

  const bumping = await bench.start(hall());
  await bumping.press(`d${'w'.repeat(STEPS_PER_WOMBAT)}dad`);
  if (bumping.isOn && bumping.state.wombats === 1) bumping.note(variant('bumps-not-counted'));
  bumping.findings = bumping.findings.filter(({ verdict }) => verdict === 'variant');

  await learnClimbKey(bench);
  const climbing = await bench.start(dungeon([1, 1, 'E    L'], room(3, 1, 7, 21), [6, 10, 'W']));
  while (climbing.keys.length < 16 && (await climbing.pace()));
  if (await climb(bench, climbing)) for (let steps = 0; steps < 20; steps++) await climbing.pace();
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
