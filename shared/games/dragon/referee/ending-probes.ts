// The probes for the two ways in which a game ends.
import { DIRECTIONS, tileAt, type Direction } from '../../../engine/grid.js';
import type { Patch } from '../../../referee/carve.js';
import { isBy, isFault, span } from '../../../referee/judge.js';
import { DRAGON } from '../format.js';
import { faultInDeath, faultInWin, soundsLikeDeath } from './announcements.js';
import { facing, maze, type MazeTester, type MazeTrial } from './mazes.js';
import { variant } from './variants.js';

const FAR_DRAGON: Patch = [1, 1, '   ', ' D '];

export async function probeWin(tester: MazeTester): Promise<boolean> {
  const ways: [Patch, string][] = [
    [[9, 17, 'hP F'], 'ddd'],
    [[7, 14, 'hP F '], 'ddd'],
    [[7, 11, 'h', 'P', ' ', 'F'], 'sss'],
  ];
  for (const [patch, keys] of ways) {
    const trial = await tester.start(maze(FAR_DRAGON, patch));
    if (!(await trial.press(keys)) || !trial.state.rescued) return false;
    if (!trial.isOver && !trial.state.owed) return false;
    if (trial.isOver && !trial.shown.breakdown) await judgeWinWords(tester, trial);
    await trial.press(keys === 'ddd' ? 'a' : 'w');
    if (trial.hasFailed('win')) break;
  }
  return true;
}

async function judgeWinWords(tester: MazeTester, trial: MazeTrial): Promise<void> {
  const death = soundsLikeDeath(trial.news) ? await meetDragon(tester, DIRECTIONS[0]) : undefined;
  const message = faultInWin(trial.news, death?.isOver ? death.news : []);
  if (message) trial.accuse('win', message);
}

/** The hero stands on the exit, and tries the edge of the board, before he fetches the princess. */
export async function probeEarlyExit(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze(FAR_DRAGON, [9, 16, 'P h F']));
  await trial.press('ddd');
  if ((await trial.walkTo({ row: 9, col: 16 }, 4)) && (await trial.walkTo({ row: 9, col: 20 }, 4)))
    await trial.press('a');
  return true;
}

export async function probeKills(tester: MazeTester): Promise<boolean> {
  let met = 0;
  for (const way of DIRECTIONS) {
    const trial = await meetDragon(tester, way);
    const isDeath = trial.isOver && !trial.shown.breakdown && trial.keys !== '';
    met += Number(isDeath || trial.state.owed !== undefined);
    // On the turn of the rescue, its good news would be taken for that of the ending.
    const isOnlyDeath = isDeath && !(trial.state.rescued && trial.keys.length === 1);
    const message =
      isOnlyDeath && !trial.findings.some(isFault) ? faultInDeath(trial.news) : undefined;
    if (message) trial.accuse('dragon-kills', message);
    await trial.press(opposite(way).key);
    if (trial.hasFailed('dragon-kills')) return true;
  }
  return met >= 3;
}

function opposite(way: Direction): Direction {
  return DIRECTIONS.find(({ row, col }) => row === -way.row && col === -way.col) ?? way;
}

/** The two share a corridor, with the dragon in the given direction from the hero. */
async function meetDragon(tester: MazeTester, way: Direction): Promise<MazeTrial> {
  // On the way down and to the right he rescues the princess first, which must make no difference.
  const isRescuing = way.row + way.col > 0;
  const tiles = isRescuing ? ' hP D' : 'D h  ';
  const trial = await tester.start(
    maze(way.row === 0 ? [4, 8, tiles] : [3, 10, ...tiles.split('')]),
  );
  if (isRescuing) await trial.press(way.key);
  // The hero waits for the dragon to come, and goes to it if it does not.
  while (trial.keys.length < 40 && trial.isOn && !trial.state.owed)
    await trial.press(trial.keys.length < 25 ? 'f' : way.key);
  return trial;
}

/** The dragon steps to the corner one turn in four, so it stays away this long less than once in a million runs. */
const CORNER_TURNS = 50;

/** From where, and when, the dragon kills. */
export async function probeReach(tester: MazeTester, diagonal: boolean): Promise<boolean> {
  // Two squares apart, in one row and then in one column, and last of all corner to corner.
  const apart: Patch[] = [
    [3, 3, '### ', ' h#D', '### '],
    [3, 3, '# #', '#h#', '###', ' D '],
    [3, 3, ' h###', '## D#'],
  ];
  let killsAtCorners = false;
  for (const patch of apart) {
    const trial = await tester.start(maze(patch));
    for (let turns = patch === apart.at(-1) ? CORNER_TURNS : 8; turns > 0; turns--) {
      const { monsters, player } = trial.state;
      if (!(await trial.press('f'))) break;
      // A death may show one board late.
      if (diagonal && isBy(monsters, player, span) && !trial.isOver)
        trial.accuse(
          'dragon-kills',
          'The dragon touched the hero at a corner, and the game went on.',
          monsters[0],
          ['dragon-steps', 'dragon-walls'],
        );
      if (trial.hasFailed('dragon-kills')) return true;
    }
    killsAtCorners = trial.isOver;
  }
  await stepUpToDragon(tester, killsAtCorners);
  return true;
}

const FALSE_ALARMS = 1e-6;

/** A dragon that is checked only after its move often walks away. So many deaths running are needed that chance cannot explain them. */
async function stepUpToDragon(tester: MazeTester, killsAtCorners: boolean): Promise<void> {
  for (let [tries, chance] = [0, 1]; ; tries++) {
    // From each side in turn, since a generator that is not seeded draws the same in every run.
    const way = DIRECTIONS[tries % DIRECTIONS.length] ?? DIRECTIONS[0];
    const trial = await tester.start(facing(way));
    await trial.press(way.key);
    if (!trial.isOver || trial.shown.breakdown) return;
    if (trial.findings.some((each) => each.variant === 'checked-before')) return;
    // A dragon that has moved was not checked first. One that seems to have stayed may only have been drawn early.
    const { rows } = trial.shown;
    if (rows?.join().includes(DRAGON) && tileAt(rows, { row: 5, col: 10 }) !== DRAGON) return;
    chance *= killsAtCorners ? 3 / 4 : 1 / 4;
    if (chance < FALSE_ALARMS) return trial.note(variant('checked-before'));
  }
}
