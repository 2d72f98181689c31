// The probe for `teleport`.
import { findTiles, formatSquare, sameSquare, tileAt } from '../../../engine/grid.js';
import { CLOCK_TICK_MS } from '../../../referee/clock.js';
import { closestTo, distance } from '../../../referee/judge.js';
import { TILE } from '../format.js';
import { dungeon, type DungeonTester, type DungeonTrial } from './dungeons.js';

/** One square in six is a door, so a teleport that may land in one gets away less than once in 10,000 runs. */
const MOST_USES = 56;
const FEWEST_USES = 15;
const MOST_RUNS = 4;

/** Pillars of wall and of door, with a teleport always near. */
const HALL = dungeon([
  1,
  1,
  'E                    ',
  ' D#D T D#D T D#D T D ',
  '   T   T   T   T   T ',
  ' T D#D T D#D T D#D T ',
  '   T   T   T   T   T ',
  ' D#D T D#D T D#D T D ',
  '   T   T   T   T   T ',
  ' T D#D T D#D T D#D T ',
  'L                  W ',
]);

export async function probeTeleport(tester: DungeonTester): Promise<boolean | string> {
  let trial = await tester.start(HALL);
  const landings = new Set<string>();
  let uses = 0;
  const use = async (times: number): Promise<void> => {
    for (let left = times; left > 0; left--) {
      if (trial.hasFailed('teleport') || !(await stepOntoTeleport(trial))) return;
      uses++;
      if (tileAt(trial.state.terrain, trial.state.player) === TILE.floor)
        landings.add(formatSquare(trial.state.player));
      if (uses >= FEWEST_USES && landings.size < 2) return;
    }
  };
  await use(MOST_USES);
  // A wombat that stays beside the E sends the player back before any teleport is reached.
  const isPenned = (): boolean =>
    uses < FEWEST_USES && trial.isOn && trial.state.catches > 0 && !trial.hasFailed('teleport');
  for (let run = 1; run < MOST_RUNS && isPenned(); run++) {
    trial = await tester.start(HALL);
    await use(MOST_USES - uses);
  }
  const isIgnored = !trial.hasSeenBoard || (uses >= FEWEST_USES && landings.size === 0);
  if (tester.program.habits.isOtherTerm && (isIgnored || uses < FEWEST_USES)) {
    trial.findings = [];
    return 'The program has no teleports, and its monster has another letter, so it may be from a term without them. A course file can skip this rule.';
  }
  if (!trial.hasSeenBoard) trial.accuse('teleport', 'It does not load a floor that has a "T".');
  if (uses < FEWEST_USES || trial.hasFailed('teleport')) return false;
  // A generator that is seeded from the clock at each use is random at a person's pace.
  for (let look = 0; look < 4 && landings.size === 1; look++) {
    await tester.program.rest(CLOCK_TICK_MS);
    await use(1);
  }
  if (landings.size >= 2) return true;
  const where =
    landings.size === 0
      ? 'never took the player to an ordinary square'
      : `always took the player to ${[...landings].join()}`;
  const message = `In ${uses} uses, the teleports ${where}.`;
  trial.accuse('teleport', message, trial.state.player, ['player-moves']);
  return true;
}

/** False if none could be reached. */
async function stepOntoTeleport(trial: DungeonTrial): Promise<boolean> {
  for (let steps = 0; steps < 30; steps++) {
    const { terrain, player } = trial.state;
    const others = findTiles(terrain, TILE.teleport).filter(
      (square) => !sameSquare(square, player),
    );
    const nearest = closestTo(player, others);
    const key = nearest && trial.keyTowards(nearest);
    if (!nearest || key === undefined || !(await trial.press(key))) return false;
    // A catch that shows late can turn the step into a bump, after which some programs draw nothing.
    if (distance(nearest, player) === 1 && trial.shown.rows) return true;
  }
  return false;
}
