import { findTiles, withTiles } from '../engine/grid.js';
import type { Rows, Square } from '../engine/grid.js';
import type { Level } from '../engine/level.js';
import { present } from '../engine/result.js';
import type { GameOptions } from '../engine/ruleset.js';
import { DRAGON, EXIT, HERO, PRINCESS } from './format.js';

/** What never changes during a game. */
export interface Maze {
  /** Walls and exits; the actors are drawn over them. */
  readonly terrain: Rows;
  readonly start: Square;
  readonly princess: Square;
  readonly exits: readonly Square[];
  readonly diagonal: boolean;
}

export interface MazeState {
  readonly maze: Maze;
  readonly hero: Square;
  readonly dragon: Square;
  readonly rescued: boolean;
}

export function startMaze(level: Level, { diagonal }: GameOptions): MazeState {
  const rows = present(level.floors[0], 'a maze');
  const find = (tile: string): Square =>
    present(findTiles(rows, tile)[0], `a "${tile}" in the maze`);
  const [hero, dragon, princess] = [find(HERO), find(DRAGON), find(PRINCESS)];
  const terrain = withTiles(rows, [hero, dragon, princess], ' ');
  const maze = { terrain, start: hero, princess, exits: findTiles(rows, EXIT), diagonal };
  return { maze, hero, dragon, rescued: false };
}
