import { oncePer } from '../../basics/once.js';
import { required } from '../../basics/result.js';
import {
  findTiles,
  indexOf,
  oncePerBoard,
  sameSquare,
  tileAt,
  withTiles,
  type Rows,
  type Square,
} from '../../engine/grid.js';
import type { Level } from '../../engine/level.js';
import { isOn, type GameOptions } from '../../engine/options.js';
import { UNREACHABLE } from '../../engine/paths.js';
import type { Position } from '../../engine/scene.js';
import { DIAGONAL } from '../diagonal.js';
import { distancesInMaze, DRAGON, EXIT, HERO, isWall, PRINCESS } from './format.js';

/** What never changes during a game. */
export interface Maze {
  /** Walls and exits; the actors are drawn over them. */
  readonly terrain: Rows;
  readonly start: Square;
  /** Where the dragon starts. */
  readonly lair: Square;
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

const mazeOf = oncePerBoard((rows, diagonal: boolean): Maze => {
  const find = (tile: string): Square =>
    required(findTiles(rows, tile)[0], `a "${tile}" in the maze`);
  const [start, lair, princess] = [find(HERO), find(DRAGON), find(PRINCESS)];
  const terrain = withTiles(rows, [start, lair, princess], ' ');
  return { terrain, start, lair, princess, exits: findTiles(rows, EXIT), diagonal };
});

export function startMaze(level: Level, options: GameOptions): MazeState {
  const maze = mazeOf(required(level.floors[0], 'a maze'), isOn(options, DIAGONAL));
  return { maze, hero: maze.start, dragon: maze.lair, rescued: false };
}

/** Whether play could go on with the hero and the dragon on these open squares. */
export function canStand({ maze, hero, dragon, rescued }: MazeState): boolean {
  const isOnExit = (square: Square): boolean => tileAt(maze.terrain, square) === EXIT;
  if (sameSquare(hero, dragon) || isOnExit(dragon)) return false;
  return rescued
    ? !isOnExit(hero)
    : !sameSquare(hero, maze.princess) && !sameSquare(dragon, maze.princess);
}

const reachOf = oncePer(({ terrain, start, lair }: Maze) =>
  [start, lair].map((from) => distancesInMaze(terrain, [from])),
);

/** Undefined unless the hero and the dragon could each have walked there from their starts. */
export function arrangeMaze(
  { maze }: MazeState,
  { player: hero, monsters, inventory }: Position,
): MazeState | undefined {
  const { terrain } = maze;
  const [dragon, ...more] = monsters;
  if (!dragon || more.length > 0) return undefined;
  const canWalk = (to: Square, who: number): boolean =>
    !isWall(tileAt(terrain, to)) && reachOf(maze)[who]?.[indexOf(terrain, to)] !== UNREACHABLE;
  if (![hero, dragon].every(canWalk)) return undefined;
  const state = { maze, hero, dragon, rescued: Boolean(inventory.princess) };
  return canStand(state) ? state : undefined;
}
