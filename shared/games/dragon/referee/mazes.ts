// Every maze has the handout's size, and its exit where the handout has it, since many programs fix both.
import type { Direction, Rows } from '../../../engine/grid.js';
import { carve, room, type Patch } from '../../../referee/carve.js';
import type { Tester } from '../../../referee/tester.js';
import type { Trial } from '../../../referee/trial.js';
import type { MazeBelief } from './belief.js';

export type MazeTester = Tester<MazeBelief>;
export type MazeTrial = Trial<MazeBelief>;

const wallAt = (row: number, col: number): string =>
  row % 2 === 1 ? '|' : col % 2 === 1 ? '-' : '+';

/** It adds, out of the way, the pieces that the patches leave out. */
export function maze(...patches: Patch[]): Rows[] {
  const has = (tile: string): boolean => patches.some((patch) => patch.join().includes(tile));
  const spare: Record<string, Patch> = {
    h: [1, 1, 'h  '],
    P: [9, 1, 'P'],
    F: [9, 20, 'F'],
    D: [6, 15, '   ', ' D '],
  };
  const added = Object.entries(spare).flatMap(([tile, patch]) => (has(tile) ? [] : [patch]));
  return [carve({ rows: 11, cols: 21 }, wallAt, [...added, ...patches])];
}

/** A dragon here has four open sides for its first two turns, so a turn that it gets always shows. */
export const DEN: readonly Patch[] = [room(3, 12, 5, 7), [5, 15, 'D']];

/** A room in which one step that way takes the hero next to the dragon. */
export function facing(way: Direction): Rows[] {
  return maze(room(2, 6, 7, 9), [5, 10, 'D'], [5 - 2 * way.row, 10 - 2 * way.col, 'h']);
}

/** The hero has a room of his own, and every coordinate differs from the others. */
export const SAMPLE = maze(
  room(1, 1, 5, 7),
  [2, 3, 'h'],
  [7, 1, '  #     ', ' ##  # #', '       #'],
  room(5, 12, 5, 7),
  [7, 15, 'D'],
  [1, 10, '    #   P'],
);
