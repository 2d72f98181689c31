import { accept, refuse, type Refusal, type Result } from '../../basics/result.js';
import {
  areAdjacent,
  directionOf,
  DIRECTIONS,
  neighbour,
  sameSquare,
  tileAt,
  type Square,
} from '../../engine/grid.js';
import { pick, type Dice } from '../../engine/random.js';
import type { Turn } from '../../engine/ruleset.js';
import type { GameEvent } from '../../engine/scene.js';
import { EXIT, isWall } from './format.js';
import type { MazeState } from './state.js';

export const WAIT_KEY = 'f';

const EVENTS = {
  rescued: { type: 'rescued', text: 'You found the princess. Now get to the exit!', tone: 'good' },
  tooEarly: { type: 'princess-inside', text: 'The princess is still inside.', tone: 'plain' },
  won: { type: 'won', text: 'You escaped with the princess.', tone: 'good' },
  caught: { type: 'caught', text: 'The dragon caught you.', tone: 'bad' },
} as const satisfies Record<string, GameEvent>;

export function stepMaze(
  before: MazeState,
  key: string,
  dice: Dice,
): Result<Turn<MazeState>, 'blocked'> {
  const direction = directionOf(key);
  const hero = direction ? neighbour(before.hero, direction) : before.hero;
  const obstacle = obstacleForHero(before, hero);
  if (obstacle) return obstacle;

  const { maze } = before;
  const events: GameEvent[] = [];
  const rescued = before.rescued || sameSquare(hero, maze.princess);
  if (rescued && !before.rescued) events.push(EVENTS.rescued);

  const moved = { maze, hero, dragon: before.dragon, rescued };
  if (tileAt(maze.terrain, hero) === EXIT) {
    if (rescued) return accept({ state: moved, status: 'won', events: [EVENTS.won] });
    events.push(EVENTS.tooEarly);
  }

  const dragon = moveDragon(moved, dice);
  const caught = areAdjacent(hero, dragon, maze.diagonal);
  if (caught) events.push(EVENTS.caught);
  return accept({
    state: { maze, hero, dragon, rescued },
    status: caught ? 'lost' : 'playing',
    events,
  });
}

export function obstacleForHero(state: MazeState, square: Square): Refusal<'blocked'> | undefined {
  if (isWall(tileAt(state.maze.terrain, square)))
    return refuse('blocked', 'There is a wall that way.');
  if (sameSquare(square, state.dragon)) return refuse('blocked', 'The dragon is in the way.');
  return undefined;
}

/** One draw only: a dragon that picks a blocked square stays put. */
function moveDragon({ maze, hero, dragon, rescued }: MazeState, dice: Dice): Square {
  const target = neighbour(dragon, pick(dice, DIRECTIONS));
  const tile = tileAt(maze.terrain, target);
  const blocked =
    isWall(tile) ||
    tile === EXIT ||
    sameSquare(target, hero) ||
    (!rescued && sameSquare(target, maze.princess));
  return blocked ? dragon : target;
}
