import { indexOf } from '../../engine/grid.js';
import { distancesFrom } from '../../engine/paths.js';
import { isWall } from './format.js';
import type { Maze, MazeState } from './state.js';

const surveys = new WeakMap<Maze, { toPrincess: Int32Array; toExit: Int32Array }>();

/** How much of the shortest route is behind the hero. */
export function mazeProgress({ maze, hero, rescued }: MazeState): number {
  const { terrain, princess, exits, start } = maze;
  const isFloor = (tile: string): boolean => !isWall(tile);
  const survey = surveys.get(maze) ?? {
    toPrincess: distancesFrom(terrain, [princess], isFloor),
    toExit: distancesFrom(terrain, exits, isFloor),
  };
  surveys.set(maze, survey);

  const onwards = survey.toExit[indexOf(terrain, princess)] ?? 0;
  const whole = (survey.toPrincess[indexOf(terrain, start)] ?? 0) + onwards;
  const left = rescued
    ? (survey.toExit[indexOf(terrain, hero)] ?? 0)
    : (survey.toPrincess[indexOf(terrain, hero)] ?? 0) + onwards;
  // A negative distance means that the maze cannot be won.
  return onwards < 0 || whole <= onwards ? 0 : Math.max(0, 1 - left / whole);
}
