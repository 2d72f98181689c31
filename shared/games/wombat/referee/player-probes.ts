import { findTiles, formatSquare, sameSquare, tileAt } from '../../../engine/grid.js';
import { room } from '../../../referee/carve.js';
import { CLOCK_TICK_MS, RESEEDS } from '../../../referee/clock.js';
import { closestTo, distance, fault } from '../../../referee/judge.js';
import { TILE } from '../format.js';
import { climb, learnClimbKey } from './climbing.js';
import { dungeon, plays, squareOf, type DungeonTester, type DungeonTrial } from './dungeons.js';
import { variant } from './variants.js';

export async function probeMoves(tester: DungeonTester): Promise<boolean> {
  const trial = await tester.start(dungeon(room(1, 1, 5, 11), [3, 2, 'E']));
  for (const key of 'dddwassdwa') {
    const { player } = trial.state;
    if (!(await trial.press(key))) return false;
    if (trial.shown.rows) continue;
    // With no board, only the next one can show whether the key was taken.
    const meant = trial.state.player;
    await trial.press('d');
    if (sameSquare(trial.state.player, { ...player, col: player.col + 1 }) && trial.state.isSure)
      trial.note({
        ...fault(
          'player-moves',
          `The key "${key}" did not move the player to ${formatSquare(meant)}.`,
          meant,
        ),
        isLate: true,
      });
    return trial.hasSeenBoard;
  }
  await trial.walkTo(trial.state.start, 3);
  return trial.hasSeenBoard;
}

export async function probeWalls(tester: DungeonTester): Promise<boolean> {
  const level = dungeon([1, 1, 'E   ', '#   ']);
  const first = await tester.start(level);
  const lair = squareOf(first, TILE.wombat) ?? first.state.start;
  await first.press('w');
  const hasStayed = first.state.monsters.some((wombat) => sameSquare(wombat, lair));
  const isSeen = first.shown.rows !== undefined;
  if (!(await plays(first, 'd'))) return false;
  // A wombat that has had one step is next to its lair, and one that has had two is not.
  const stepsAway = first.state.monsters.map((wombat) => distance(wombat, lair));
  if ((hasStayed || !isSeen) && stepsAway[0] === 1) first.note(variant('bump-is-no-step'));
  for (const key of 'wsasdsddwdwa') if (!first.hasFailed('player-walls')) await first.press(key);
  return first.isOn && !first.hasFailed('player-moves');
}

export async function probeRefusals(tester: DungeonTester): Promise<boolean> {
  const trial = await tester.start(dungeon());
  if (!(await plays(trial, 'd'))) return false;
  // Where no board follows an unknown key, only the next move can show that a wombat has had two steps.
  for (let round = 0; round < 6 && !trial.hasFailed('refused-key'); round++)
    if (!(await trial.press('zd7a'))) return false;
  return true;
}

/** Walks right along a corridor, and says whether the player got as far as `col`. */
async function walksAlong(
  tester: DungeonTester,
  corridor: string,
  col: number,
  keys = '',
): Promise<boolean> {
  const trial = await tester.start(dungeon([1, 1, corridor]));
  while (trial.state.player.col < col && trial.keys.length < col && (await trial.press('d')));
  const isThere = trial.state.player.col === col;
  return (await plays(trial, keys)) && isThere;
}

export const probeKeys = (tester: DungeonTester): Promise<boolean> =>
  walksAlong(tester, 'E  K  ', 5);
export const probeKeyLimit = (tester: DungeonTester): Promise<boolean> =>
  walksAlong(tester, 'E  KKKK  ', 8);

export async function probeStart(tester: DungeonTester): Promise<boolean> {
  const trial = await tester.start(dungeon());
  // Some programs draw the E once, and lose it after a second visit.
  return (
    (await plays(trial, 'dd')) && !trial.isAt(trial.state.start) && (await plays(trial, 'aaadd'))
  );
}

export async function probeDoors(tester: DungeonTester): Promise<boolean> {
  if (!(await walksAlong(tester, 'E  D  ', 3, 'da'))) return false;
  const trial = await tester.start(dungeon([1, 1, 'E  K D  D  ']));
  // Up to the second door and against it, and then back through the first, which must now be floor.
  if (!(await plays(trial, 'ddddddddd')) || trial.state.player.col < 8) return false;
  return trial.hasFailed('doors') || plays(trial, 'aaadd');
}

export async function probeApples(tester: DungeonTester): Promise<boolean> {
  if (await walksAlong(tester, 'E  A  ', 5)) return true;
  const [trial] = tester.trials;
  if (!trial || trial.hasSeenBoard || trial.shown.breakdown?.isHang) return false;
  trial.findings = [];
  trial.note(variant('apples-refused'));
  return true;
}

export async function probeLadder(tester: DungeonTester): Promise<boolean> {
  await learnClimbKey(tester);
  const trial = await tester.start(dungeon([1, 1, 'E  L ']));
  if (
    !(await plays(trial, 'duU')) ||
    !(await climb(tester, trial)) ||
    !(await climb(tester, trial))
  )
    return false;

  const [first = [], second = [], ...rest] = dungeon([1, 1, 'E  KL']);
  const withDoor = second.map((row, index) => (index === 4 ? row.replace('E   L', 'E  DL') : row));
  const carrying = await tester.start([first, withDoor, ...rest]);
  if (
    (await plays(carrying, 'ddd')) &&
    (await climb(tester, carrying)) &&
    (await carrying.walkTo({ row: 4, col: 7 }, 4))
  ) {
    await carrying.press('d');
    if (tileAt(carrying.state.terrain, { row: 4, col: 8 }) === TILE.door)
      carrying.note(variant('keys-dropped'));
  }
  // The other rules answer for keys and doors.
  carrying.findings = carrying.findings.filter(({ verdict }) => verdict === 'variant');
  return true;
}

const MOST_TELEPORTS = 40;
const FEWEST_TELEPORTS = 15;

/** Pillars of wall and of door, with a teleport always near. */
const TELEPORT_HALL = dungeon([
  1,
  1,
  'E                    ',
  ' D#D T D#D T D#D T D ',
  '                     ',
  ' T D#D T D#D T D#D T ',
  '                     ',
  ' D#D T D#D T D#D T D ',
  '                     ',
  ' T D#D T D#D T D#D T ',
  'L                  W ',
]);

export async function probeTeleport(tester: DungeonTester): Promise<boolean | string> {
  const trial = await tester.start(TELEPORT_HALL);
  const landings = new Set<string>();
  let uses = 0;
  const use = async (times: number): Promise<void> => {
    for (let left = times; left > 0; left--) {
      if (trial.hasFailed('teleport') || !(await stepOntoTeleport(trial))) return;
      uses++;
      if (tileAt(trial.state.terrain, trial.state.player) === TILE.floor)
        landings.add(formatSquare(trial.state.player));
      if (uses >= FEWEST_TELEPORTS && (landings.size < 2 || !tester.hasTime)) return;
    }
  };
  await use(MOST_TELEPORTS);
  const isIgnored = !trial.hasSeenBoard || (uses >= FEWEST_TELEPORTS && landings.size === 0);
  if (tester.program.habits.isOtherTerm && (isIgnored || uses < FEWEST_TELEPORTS)) {
    trial.findings = [];
    return 'The program has no teleports, and its monster has another letter, so it may be from a term without them. A course file can skip this rule.';
  }
  if (!trial.hasSeenBoard) trial.accuse('teleport', 'It does not load a floor that has a "T".');
  if (uses < FEWEST_TELEPORTS || trial.hasFailed('teleport')) return false;
  if (landings.size >= 2) return true;
  for (let look = 0; look < 4 && landings.size === 1; look++) {
    await tester.program.rest(CLOCK_TICK_MS);
    await use(1);
  }
  if (landings.size >= 2) return RESEEDS;
  const where =
    landings.size === 0
      ? 'never took the player to an ordinary square'
      : `always took the player to ${[...landings].join()}`;
  trial.accuse('teleport', `In ${uses} uses, the teleports ${where}.`, trial.state.player);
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
    if (distance(nearest, player) === 1) return trial.shown.rows !== undefined;
  }
  return false;
}
