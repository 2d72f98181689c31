// The probes for `wombat-walls`.
import { DIRECTIONS, sameSquare } from '../../../engine/grid.js';
import { room, turned, type Patch } from '../../../referee/carve.js';
import { isBy } from '../../../referee/judge.js';
import { dungeon, WATCHED_STEPS, type DungeonTester } from './dungeons.js';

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
        trial.keys.length < WATCHED_STEPS &&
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
    while (trial.keys.length < WATCHED_STEPS && chances < ENOUGH_CHANCES && (await trial.pace()))
      chances += Number(isBy(trial.state.monsters, trial.state.start));
    trial.findings = trial.findings.filter((finding) => finding.variant === 'enters-start');
    if (trial.findings.length > 0 || chances === ENOUGH_CHANCES) break;
  }
  return true;
}
