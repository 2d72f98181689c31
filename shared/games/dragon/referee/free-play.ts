import { findTiles, type Rows, type Square } from '../../../engine/grid.js';
import { room } from '../../../referee/carve.js';
import type { Probe } from '../../../referee/referee.js';
import { Tour } from '../../../referee/tour.js';
import { EXIT, PRINCESS, WALLS } from '../format.js';
import { WAIT_KEY } from '../rules.js';
import type { MazeBelief } from './belief.js';
import { maze, type MazeTester } from './mazes.js';

const MOST_KEYS = 150;

/** The hero goes to each of `sights`, then to the princess, and then to the exit. */
async function play(
  tester: MazeTester,
  floors: readonly Rows[] | undefined,
  sights: readonly Square[],
  oddKeys: string,
): Promise<boolean> {
  if (!floors) return true;
  const trial = await tester.start(floors);
  const tour = new Tour(trial, { mostKeys: MOST_KEYS, walls: WALLS, oddKeys, slipsEvery: 4 });
  for (const goal of [
    ...sights,
    ...[PRINCESS, EXIT].flatMap((tile) => findTiles(floors[0] ?? [], tile)),
  ])
    await tour.visit(goal, () => PRINCESS);
  // Only the next turn shows whether the game goes on.
  await trial.pace();
  return true;
}

/** A passage round the edge, with the dragon shut in. Each slip is a bump. */
const RING = maze(
  room(1, 1, 9, 19),
  [2, 2, ...Array<string>(7).fill('#'.repeat(17))],
  room(4, 8, 3, 5),
  [5, 10, 'D'],
  [1, 1, 'h'],
  [9, 3, 'P'],
  [9, 20, 'F'],
);
const RING_SIGHTS = [
  { row: 1, col: 19 },
  { row: 9, col: 18 },
];

/** The dragon starts in a corner of the board, and can meet the hero from any side. */
const HALL = maze(room(1, 1, 9, 19), [8, 12, 'h'], [1, 1, 'D'], [2, 17, 'P'], [9, 20, 'F']);
const HALL_SIGHTS = [
  { row: 9, col: 1 },
  { row: 4, col: 8 },
];

export const FREE_PLAY: readonly Probe<MazeBelief>[] = [
  (tester) => play(tester, RING, RING_SIGHTS, ''),
  (tester) => play(tester, HALL, HALL_SIGHTS, `x${WAIT_KEY}`),
  (tester) => play(tester, tester.program.ownLevels[0]?.floors, [], `x${WAIT_KEY}`),
];
