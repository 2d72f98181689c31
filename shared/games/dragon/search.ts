import type { Square } from '../../engine/grid.js';
import type { Level } from '../../engine/level.js';
import { nearest } from '../../engine/paths.js';
import { outOfReach, type Routes, type Winnability } from '../../engine/search.js';
import { distancesInMaze } from './format.js';
import { startMaze } from './state.js';

function survey(level: Level) {
  const { maze, hero } = startMaze(level, { floors: 1 });
  const { terrain, princess, exits } = maze;
  const fromHero = distancesInMaze(terrain, [hero]);
  return {
    maze,
    toPrincess: nearest(terrain, fromHero, [princess]),
    toExit: nearest(terrain, fromHero, exits),
    onwards: nearest(terrain, distancesInMaze(terrain, [princess]), exits),
  };
}

export function judgeMaze(level: Level): Winnability {
  const { maze, toPrincess, toExit } = survey(level);
  const walledOff = (what: string, square: Square | undefined) =>
    outOfReach(
      0,
      square,
      `the ${what} is out of reach, walled off from the hero.`,
      'Open a wall on the way.',
    ).findings;
  const findings = [
    ...(toPrincess === null ? walledOff('princess', maze.princess) : []),
    ...(toExit === null ? walledOff('exit', maze.exits[0]) : []),
  ];
  return { winnable: findings.length === 0, findings };
}

export function measureMaze(level: Level): Routes {
  const { toPrincess, onwards } = survey(level);
  const moves = toPrincess === null || onwards === null ? null : toPrincess + onwards;
  return { floors: [moves], level: moves };
}
