import { oncePer } from '../../basics/once.js';
import { indexOf } from '../../engine/grid.js';
import { distancesInMaze } from './format.js';
import type { Maze, MazeState } from './state.js';

const surveyOf = oncePer(({ terrain, princess, exits }: Maze) => ({
  toPrincess: distancesInMaze(terrain, [princess]),
  toExit: distancesInMaze(terrain, exits),
}));

/** How much of the shortest route is behind the hero. */
export function mazeProgress({ maze, hero, rescued }: MazeState): number {
  const { terrain, princess, start } = maze;
  const survey = surveyOf(maze);

  const onwards = survey.toExit[indexOf(terrain, princess)] ?? 0;
  const whole = (survey.toPrincess[indexOf(terrain, start)] ?? 0) + onwards;
  const left = rescued
    ? (survey.toExit[indexOf(terrain, hero)] ?? 0)
    : (survey.toPrincess[indexOf(terrain, hero)] ?? 0) + onwards;
  // A negative distance means that the maze cannot be won.
  return onwards < 0 || whole <= onwards ? 0 : Math.max(0, 1 - left / whole);
}
