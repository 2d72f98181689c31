import { findTiles, type Rows, type Square } from '../../engine/grid.js';
import type { Finding, LevelFormat } from '../../engine/level.js';
import { distancesFrom } from '../../engine/paths.js';
import { extras, requireOne } from '../../levels/findings.js';

export const WALLS = '+-|';
export const HERO = 'h';
export const HERO_WITH_PRINCESS = 'H';
export const DRAGON = 'D';
export const PRINCESS = 'P';
export const EXIT = 'F';

/** The edge of the board is a wall too. */
export function isWall(tile: string | undefined): boolean {
  return tile === undefined || WALLS.includes(tile);
}

/** Fewest moves from the nearest of `sources` to every square, with only walls in the way. */
export function distancesInMaze(terrain: Rows, sources: readonly Square[]): Int32Array {
  return distancesFrom(terrain, sources, (tile) => !isWall(tile));
}

const NO_EXIT: Finding = {
  severity: 'error',
  code: 'no-exit',
  message: 'There is no exit.',
  fix: `Put an "${EXIT}" on a blank square or in the outer wall.`,
};

export const mazeFormat: LevelFormat = {
  fileStem: 'maze',
  hasFloors: false,
  walls: WALLS,
  letters: HERO + DRAGON + PRINCESS + EXIT,
  aliases: {},
  signature: HERO,
  checkFloor: (rows) => [
    ...requireOne(rows, HERO, 'hero'),
    ...requireOne(rows, DRAGON, 'dragon'),
    ...requireOne(rows, PRINCESS, 'princess'),
    ...(findTiles(rows, EXIT).length === 0 ? [NO_EXIT] : []),
  ],
  checkHandout: (rows) => extras(rows, EXIT, 'exit'),
};
