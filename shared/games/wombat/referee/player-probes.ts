import { formatSquare, sameSquare, tileAt } from '../../../engine/grid.js';
import { room } from '../../../referee/carve.js';
import { distance, fault } from '../../../referee/judge.js';
import { TILE } from '../format.js';
import { climb, learnClimbKey } from './climbing.js';
import { dungeon, plays, squareOf, type DungeonTester } from './dungeons.js';
import { variant } from './variants.js';

const MOST_KEYS = 15;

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
    return trial.hasMoved;
  }
  await trial.walkTo(trial.state.start, 3);
  return trial.hasMoved;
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
  await trial.answer('', 'refused-key');
  return trial.hasMoved;
}

/** Walks right along a corridor, and says whether the player got as far as `col`. */
async function walksAlong(
  tester: DungeonTester,
  corridor: string,
  col: number,
  keys = '',
): Promise<boolean> {
  const trial = await tester.start(dungeon([1, 1, corridor]));
  await trial.press('d');
  // A tile that was never drawn cannot be seen to go.
  const isDrawn = trial.state.terrain[1]?.includes(corridor.slice(2)) === true;
  while (trial.state.player.col < col && trial.keys.length < col && (await trial.press('d')));
  const isThere = trial.state.player.col === col;
  return (await plays(trial, keys)) && isThere && isDrawn;
}

export const probeKeys = (tester: DungeonTester): Promise<boolean> =>
  walksAlong(tester, 'E  K  ', 5);

export async function probeKeyLimit(
  tester: DungeonTester,
  keyLimit: number,
): Promise<boolean | string> {
  if (keyLimit > MOST_KEYS)
    return `It could not be put to the test, because the referee's floors have room for a limit of ${MOST_KEYS} keys.`;
  return walksAlong(tester, `E  ${'K'.repeat(keyLimit + 1)}  `, keyLimit + 5);
}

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
  // The player walks over the ladder before coming back to it.
  if (!(await plays(trial, 'duUddd')) || trial.hasFailed('ladder')) return false;
  return (await climb(tester, trial)) && climb(tester, trial);
}

/** The first key and door show that keys work at all. */
export async function probeKeysUpstairs(tester: DungeonTester): Promise<boolean> {
  if (tester.skipped.includes('keys') || tester.skipped.includes('doors')) return true;
  await learnClimbKey(tester);
  const [first = [], second = [], ...rest] = dungeon([1, 1, 'E  KD K L']);
  const withDoor = second.map((row, index) => (index === 4 ? row.replace('E   L', 'E  DL') : row));
  const carrying = await tester.start([first, withDoor, ...rest]);
  if (
    (await plays(carrying, 'ddddddd')) &&
    carrying.state.player.col >= 7 &&
    !carrying.hasFailed('keys', 'key-limit', 'doors') &&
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
