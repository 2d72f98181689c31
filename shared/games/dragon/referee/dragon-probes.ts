import { DIRECTIONS, formatSquare, tileAt } from '../../../engine/grid.js';
import type { Direction, Rows } from '../../../engine/grid.js';
import { room, type Patch } from '../../../referee/carve.js';
import { CLOCK_TICK_MS, followsClock, RESEEDS } from '../../../referee/clock.js';
import { DiceTest } from '../../../referee/dice-test.js';
import { distance, openWays } from '../../../referee/judge.js';
import type { Trial } from '../../../referee/trial.js';
import { DRAGON } from '../format.js';
import type { MazeBelief } from './belief.js';
import { DEN, maze, type MazeTester } from './mazes.js';
import { variant } from './variants.js';

const NEVER_MOVES = 'It could not be put to the test, because the dragon never moved.';

/** Lets the dragon roam until `rule` is broken. Gives how many squares it was seen on. */
async function roam(
  tester: MazeTester,
  level: Rows[],
  rule: string,
  turns: number,
): Promise<number> {
  const trial = await tester.start(level);
  const visited = new Set([formatSquare(trial.state.monsters[0])]);
  while (
    trial.keys.length < turns &&
    (tester.hasTime || trial.keys.length < 20) &&
    !trial.hasFailed(rule)
  ) {
    if (!(await trial.pace())) return trial.keys.length < 20 ? 0 : visited.size;
    visited.add(formatSquare(trial.state.monsters[0]));
  }
  return visited.size;
}

export async function probeSteps(tester: MazeTester): Promise<boolean | string> {
  const squares = await roam(tester, maze(...DEN), 'dragon-steps', 100);
  return squares === 1 ? NEVER_MOVES : squares > 1;
}

export async function probeDragonWalls(tester: MazeTester): Promise<boolean | string> {
  const cages: Patch[] = [
    [3, 12, '#+-|#', '|   +', '- D -', '+   |', '#|-+#'],
    [8, 18, ' P', ' DF'],
  ];
  let most = 0;
  for (const cage of cages) {
    most = Math.max(most, await roam(tester, maze(cage), 'dragon-walls', 150));
    if (tester.trials.at(-1)?.hasFailed('dragon-walls')) return true;
  }
  if (most > 1) await closeIn(tester);
  return most === 1 ? NEVER_MOVES : most > 1;
}

/** Only a hero who steps up to the dragon lets it draw his own square. A wall may block it first, so he tries from each side. */
async function closeIn(tester: MazeTester): Promise<void> {
  for (const way of [...DIRECTIONS, ...DIRECTIONS, ...DIRECTIONS]) {
    if (!tester.hasTime) return;
    const trial = await tester.start(facing(way));
    let [dragon] = trial.state.monsters;
    while (trial.keys.length < 30 && trial.isOn && !trial.hasFailed('dragon-walls')) {
      [dragon] = trial.state.monsters;
      await trial.press(keyToCloseIn(trial));
    }
    if (trial.hasFailed('dragon-walls')) return;
    // With no wall to stop it, a dragon that stayed and killed has been stopped by the hero.
    const isFree = openWays(trial.state.terrain, dragon).length === DIRECTIONS.length;
    if (trial.isOver && isFree && tileAt(trial.shown.rows ?? [], dragon) === DRAGON) return;
  }
}

/** A room in which one step that way takes the hero next to the dragon. */
function facing(way: Direction): Rows[] {
  return maze(room(2, 6, 7, 9), [5, 10, 'D'], [5 - 2 * way.row, 10 - 2 * way.col, 'h']);
}

/** Waits where a step would let the dragon make the last move between them. */
function keyToCloseIn(trial: Trial<MazeBelief>): string {
  const { player, monsters } = trial.state;
  return distance(player, monsters[0]) % 2 === 1 ? 'f' : (trial.keyTowards(monsters[0]) ?? 'f');
}

const MOST_DRAWS = 1200;
const FEWEST_DRAWS = 60;
const COMPARED_DRAWS = 25;
const MUST_STAY = ' A dragon whose draw is blocked must stay where it is, and not draw again.';

export async function probeRandom(tester: MazeTester): Promise<boolean | string> {
  const level = maze(...DEN);
  const [trial, test, path] = [await tester.start(level), new DiceTest('even'), [] as string[]];
  while (
    test.turns < MOST_DRAWS &&
    tester.hasTime &&
    !test.complaint &&
    trial.keys.length < 2 * MOST_DRAWS
  ) {
    const { terrain, monsters, unseenTurns } = trial.state;
    const [from] = monsters;
    if (!(await trial.pace()) || trial.hasFailed('dragon-walls', 'dragon-steps', 'hero-moves'))
      return false;
    const open = openWays(terrain, from);
    if (unseenTurns === 0 && trial.state.unseenTurns === 0)
      test.add(from, trial.state.monsters[0], open);
    path.push(formatSquare(trial.state.monsters[0]));
  }
  const { complaint } = test;
  if (complaint) {
    if (test.taken.size > 0 && (await followsClock(tester, level))) return RESEEDS;
    const message =
      test.taken.size === 0
        ? `The dragon never moved in ${test.turns} turns.`
        : `The dragon ${complaint}.${complaint.startsWith('stayed put 0 ') ? MUST_STAY : ''}`;
    trial.accuse('dragon-random', message, trial.state.monsters[0]);
    return true;
  }
  if (test.turns < FEWEST_DRAWS)
    return !trial.hasFailed('maze-shown') && 'The program is too slow for enough draws to be seen.';
  if (!(await repeats(tester, level, path))) return true;
  // A generator that is seeded from the clock repeats itself within one second.
  await tester.program.rest(CLOCK_TICK_MS);
  if (await repeats(tester, level, path)) tester.trials.at(-1)?.note(variant('same-sequence'));
  return true;
}

async function repeats(
  tester: MazeTester,
  level: Rows[],
  path: readonly string[],
): Promise<boolean> {
  const trial = await tester.start(level);
  for (const square of path.slice(0, COMPARED_DRAWS))
    if (!(await trial.pace()) || formatSquare(trial.state.monsters[0]) !== square) return false;
  return true;
}

/** The dragon steps to the corner one turn in four, so it stays away this long less than once in a million runs. */
const CORNER_TURNS = 50;

export async function probeKills(tester: MazeTester): Promise<boolean> {
  // Two squares apart, in one row and then in one column, and last of all corner to corner.
  const apart: Patch[] = [
    [3, 3, '### ', ' h#D', '### '],
    [3, 3, '# #', '#h#', '###', ' D '],
    [3, 3, ' h###', '## D#'],
  ];
  for (const patch of apart) {
    const trial = await tester.start(maze(patch));
    await trial.press('f'.repeat(patch === apart.at(-1) ? CORNER_TURNS : 8));
    if (trial.hasFailed('dragon-kills')) return true;
  }
  let met = 0;
  for (const way of DIRECTIONS) {
    met += Number(await meetDragon(tester, way));
    if (tester.trials.at(-1)?.hasFailed('dragon-kills')) return true;
  }
  if (met >= 3) await stepUpToDragon(tester);
  return met >= 3;
}

/** A dragon with room walks away three times in four, so ten deaths running show a check before its move. */
async function stepUpToDragon(tester: MazeTester): Promise<void> {
  const cornersKill = tester.trials.some(({ findings }) =>
    findings.some((each) => each.variant === 'corners'),
  );
  for (const [tries, way] of [...DIRECTIONS, ...DIRECTIONS, ...DIRECTIONS].slice(0, 10).entries()) {
    // From each side in turn, since a generator that is not seeded draws the same in every run.
    const trial = await tester.start(facing(way));
    await trial.press(way.key);
    // Where corners kill, a step aside is deadly too, so the last board must show that it took none.
    const hasStayed = tileAt(trial.shown.rows ?? [], { row: 5, col: 10 }) === DRAGON;
    if (!trial.isOver || (cornersKill && !hasStayed)) return;
    if (tries === 9) trial.note(variant('checked-before'));
  }
}

/** The two share a corridor, with the dragon in the given direction from the hero. True if they met. */
async function meetDragon(tester: MazeTester, way: Direction): Promise<boolean> {
  // On the way down and to the right he rescues the princess first, which must make no difference.
  const isRescuing = way.row + way.col > 0;
  const tiles = isRescuing ? ' hP D' : 'D h  ';
  const trial = await tester.start(
    maze(way.row === 0 ? [4, 8, tiles] : [3, 10, ...tiles.split('')]),
  );
  const away = DIRECTIONS.find(({ row, col }) => row === -way.row && col === -way.col)?.key ?? '';
  if (isRescuing) await trial.press(way.key);
  // The hero waits for the dragon to come, and goes to it if it does not.
  while (trial.keys.length < 40 && trial.isOn && !trial.state.owed)
    await trial.press(trial.keys.length < 25 ? 'f' : way.key);
  const hasMet = trial.isOver || trial.state.owed !== undefined;
  await trial.press(away);
  return hasMet && trial.keys !== '';
}
