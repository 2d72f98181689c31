import { findTiles, type Rows } from '../../../engine/grid.js';
import { room } from '../../../referee/carve.js';
import type { Probe } from '../../../referee/referee.js';
import { Tour, type Manner } from '../../../referee/tour.js';
import { TILE } from '../format.js';
import type { DungeonBelief } from './belief.js';
import { isConvicted } from './catch-probes.js';
import { climb, learnClimbKey } from './climbing.js';
import { floor, type DungeonTester } from './dungeons.js';

const MOST_KEYS = 150;
const MOST_PICKED_UP = 6;
const ALWAYS_OPEN = TILE.start + TILE.key + TILE.apple + TILE.ladder;

/** On each floor the player goes to the keys, and then to the way on. */
async function play(
  tester: DungeonTester,
  floors: readonly Rows[] | undefined,
  manner: Omit<Manner, 'mostKeys'>,
): Promise<boolean> {
  if (!floors) return true;
  await learnClimbKey(tester);
  const trial = await tester.start(floors);
  const tour = new Tour(trial, { ...manner, mostKeys: MOST_KEYS });
  const open = (): string => ALWAYS_OPEN + (trial.state.keys.most > 0 ? TILE.door : '');
  const find = (tile: string) => findTiles(trial.state.terrain, tile);
  while (tour.isOn) {
    for (const key of find(TILE.key).slice(0, MOST_PICKED_UP)) await tour.visit(key, open);
    const [way] = [...find(TILE.exit), ...find(TILE.ladder)];
    if (!way || !(await tour.visit(way, open)) || trial.state.owed?.rule === 'exit') break;
    if (trial.state.floor === floors.length - 1) break;
    await tour.slip();
    if (!(await climb(tester, trial))) break;
  }
  // Only the next turn shows whether the game goes on.
  await trial.pace();
  await isConvicted(tester, trial);
  return true;
}

/** The tiles of rules that the course leaves out become floor. */
function without({ skipped }: DungeonTester, floors: readonly Rows[]): Rows[] {
  const isLeftOut = ['keys', 'doors'].some((rule) => skipped.includes(rule));
  return floors.map((rows) => rows.map((row) => (isLeftOut ? row.replace(/[KD]/g, ' ') : row)));
}

/** So short that no wombat comes, and so narrow that each step can follow a bump. */
const PASSAGES = [
  floor([[1, 1, 'E  K D L ']]),
  floor([[2, 3, 'E ', ' ', 'K', 'D', 'L', ' '], room(1, 9, 4, 12)]),
  floor([[3, 2, ' X   E '], room(5, 1, 6, 9)], 'X'),
];

/** One wide floor, one tall one and a small one, each with its wombat at large. */
const HALLS = [
  floor(
    [
      room(1, 1, 5, 18),
      room(1, 20, 5, 5),
      [3, 19, 'D'],
      [3, 8, 'E'],
      [1, 2, 'W'],
      [5, 16, 'K'],
      [2, 23, 'L'],
    ],
    'L',
    { rows: 7, cols: 26 },
  ),
  floor([room(1, 1, 18, 8), [9, 2, 'E'], [2, 6, 'W'], [17, 7, 'K'], [18, 1, 'L']], 'L', {
    rows: 20,
    cols: 10,
  }),
  floor([room(1, 1, 7, 7), [1, 1, 'E'], [7, 2, 'W'], [4, 7, 'X']], 'X', { rows: 9, cols: 9 }),
];

const BUMPS = { walls: TILE.wall, oddKeys: '', slipsEvery: 1 };
const TYPOS = { walls: '', oddKeys: 'z', slipsEvery: 1 };
const MIXED = { walls: TILE.wall, oddKeys: 'z', slipsEvery: 5 };

export const FREE_PLAY: readonly Probe<DungeonBelief>[] = [
  (tester) => play(tester, without(tester, PASSAGES), BUMPS),
  (tester) => play(tester, without(tester, PASSAGES), TYPOS),
  // The last floor alone, in case a ladder's fault keeps the player from it.
  (tester) => play(tester, without(tester, PASSAGES.slice(-1)), BUMPS),
  (tester) => play(tester, without(tester, HALLS), MIXED),
  (tester) => play(tester, tester.program.ownLevels[0]?.floors, MIXED),
];
