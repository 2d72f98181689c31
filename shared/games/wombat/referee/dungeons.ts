// Every floor is one that the handout allows, with one start, one wombat and one way on, since programs rely on that.
import { findTiles, type Rows, type Square } from '../../../engine/grid.js';
import { carve, room, type Patch } from '../../../referee/carve.js';
import type { Tester } from '../../../referee/tester.js';
import type { Trial } from '../../../referee/trial.js';
import type { DungeonBelief } from './belief.js';

export type DungeonTester = Tester<DungeonBelief>;
export type DungeonTrial = Trial<DungeonBelief>;

/** Enough for a wombat to have tried everything, and short of the handout's second one. */
export const WATCHED_STEPS = 27;

export const gapOf = ({ state }: DungeonTrial): number => state.options.wombatEvery;
/** Short of the next wombat, which could box the first one in, or be taken for it. */
export const stepsAlone = (trial: DungeonTrial): number => gapOf(trial) - 3;

const SIZE = { rows: 13, cols: 23 };

/** A wombat here has four open sides for its first two steps, so a step that it gets always shows. */
const DEN: readonly Patch[] = [room(7, 13, 5, 9), [9, 17, 'W']];

/** It adds, out of the way, what the patches leave out. `way` is the ladder or the exit. */
export function floor(patches: readonly Patch[], way = 'L', size = SIZE): Rows {
  const has = (tile: string): boolean => patches.some((patch) => patch.join().includes(tile));
  const spare: Patch[] = [
    ...(has('E') ? [] : [[1, 1, 'E   '] as const]),
    ...(has('W') ? [] : DEN),
    ...(has(way) ? [] : [[11, 1, `${way}  `] as const]),
  ];
  return carve(size, () => '#', [...spare, ...patches]);
}

const SECOND = floor([room(1, 1, 5, 20), [4, 5, 'E'], [4, 9, 'L']]);
const THIRD = floor([room(1, 1, 11, 9), [6, 2, 'E'], [6, 5, 'X']], 'X');

/** Three floors, as the handout has. Those above the first look nothing like any probe's. */
export function dungeon(...patches: Patch[]): Rows[] {
  return [floor(patches), SECOND, THIRD];
}

/** The player's corridor, and apart from it a hall in which nearly all newcomers land. */
export const hall = (cols = 21, corridor: Patch = [1, 1, 'E   ']): Rows[] =>
  dungeon(corridor, room(3, 1, 7, cols), [6, 10, 'W']);

export const SAMPLE = dungeon(
  room(1, 1, 5, 9),
  [3, 4, 'E'],
  [1, 12, '  #    #  ', ' ##  K #  ', '     D    '],
  [7, 1, '  #     ', ' ##  # #', '       #'],
);

/** A hall in which to meet the wombat. Each run has its E in another corner, so that the player comes from every side. */
export const huntingGround = (run: number): Patch[] => [
  room(1, 1, 7, 9),
  [run % 2 === 0 ? 1 : 7, run % 4 < 2 ? 1 : 7, 'E'],
  [4, 4 + (run % 3), 'W'],
];

/** Where the file of the current floor has the tile. */
export function squareOf({ state }: DungeonTrial, tile: string): Square | undefined {
  return findTiles(state.floors[state.floor] ?? [], tile)[0];
}

/** Presses the keys, and says whether the game is still on, with boards to show for it. */
export async function plays(trial: DungeonTrial, keys: string): Promise<boolean> {
  return (await trial.press(keys)) && trial.isOn && trial.hasSeenBoard;
}
