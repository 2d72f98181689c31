import { DIRECTIONS, formatSquare, neighbour, withTiles } from '../../engine/grid.js';
import { QUIT_COMMAND } from '../../engine/guide.js';
import type { Scene } from '../../engine/scene.js';
import { DRAGON, HERO, HERO_WITH_PRINCESS, PRINCESS } from './format.js';
import { obstacleForHero, WAIT_KEY } from './rules.js';
import type { MazeState } from './state.js';

export function showMaze(state: MazeState): Scene {
  const { maze, hero, dragon, rescued } = state;
  let rows = withTiles(maze.terrain, [dragon], DRAGON);
  if (!rescued) rows = withTiles(rows, [maze.princess], PRINCESS);
  const open = DIRECTIONS.filter(
    (direction) => !obstacleForHero(state, neighbour(hero, direction)),
  );
  return {
    rows: withTiles(rows, [hero], rescued ? HERO_WITH_PRINCESS : HERO),
    info: [
      `Hero: ${formatSquare(hero)}`,
      `Dragon: ${formatSquare(dragon)}`,
      `Princess: ${rescued ? 'rescued' : formatSquare(maze.princess)}`,
      'Make your move! Valid moves are w, a, s, d, f (to wait)',
    ],
    player: hero,
    monsters: [dragon],
    goals: rescued ? maze.exits : [maze.princess],
    inventory: { princess: rescued ? 1 : 0 },
    floor: 1,
    floors: 1,
    legal: [...open.map((direction) => direction.key), WAIT_KEY, QUIT_COMMAND.key],
    open: open.map((direction) => direction.name),
  };
}
