import type { Level } from '../../engine/level.js';
import { distancesFrom, nearest } from '../../engine/paths.js';
import { outOfReach } from '../../engine/search.js';
import type { Routes, Winnability } from '../../engine/search.js';
import { isWall } from './format.js';
import { startMaze } from './state.js';

function survey(level: Level) {
  const { maze, hero } = startMaze(level, { floors: 1 });
  const { terrain, princess, exits } = maze;
  const [fromHero, fromPrincess] = [hero, princess].map((from) =>
    distancesFrom(terrain, [from], (tile) => !isWall(tile)),
  ) as [Int32Array, Int32Array];
  return {
    maze,
    toPrincess: nearest(terrain, fromHero, [princess]),
    toExit: nearest(terrain, fromHero, exits),
    onwards: nearest(terrain, fromPrincess, exits),
  };
}

export function judgeMaze(level: Level): Winnability {
  const { maze, toPrincess, toExit } = survey(level);
  const fix = 'Open a wall on the way.';
  const findings = [
    ...(toPrincess === null
      ? outOfReach(0, maze.princess, 'the princess is out of reach, walled off from the hero.', fix)
          .findings
      : []),
    ...(toExit === null
      ? outOfReach(0, maze.exits[0], 'the exit is out of reach, walled off from the hero.', fix)
          .findings
      : []),
  ];
  return { winnable: findings.length === 0, findings };
}

export function measureMaze(level: Level): Routes {
  const { toPrincess, onwards } = survey(level);
  const moves = toPrincess === null || onwards === null ? null : toPrincess + onwards;
  return { floors: [moves], level: moves };
}
