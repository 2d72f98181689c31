import { neighbour, squareAt, tileAt, withTiles } from '../../engine/grid.js';
import type { Direction, Square } from '../../engine/grid.js';
import { pick, type Dice } from '../../engine/random.js';
import type { GameEvent } from '../../engine/scene.js';
import { EVENTS, handsFull } from './events.js';
import { TILE } from './format.js';
import { isOnLastFloor, type DungeonState } from './state.js';
import { freeSquares } from './wombats.js';

export interface Action {
  readonly state: DungeonState;
  readonly events: readonly GameEvent[];
}

export function obstacleForPlayer(state: DungeonState, square: Square): GameEvent | undefined {
  const tile = tileAt(state.terrain, square);
  if (tile === undefined || tile === TILE.wall) return EVENTS.wall;
  return tile === TILE.door && state.keys === 0 ? EVENTS.locked : undefined;
}

export function walk(state: DungeonState, direction: Direction, dice: Dice): Action {
  const target = neighbour(state.player, direction);
  const obstacle = obstacleForPlayer(state, target);
  if (obstacle) return { state, events: [obstacle] };
  if (tileAt(state.terrain, target) !== TILE.teleport) return arrive(state, target);
  const landed = arrive(state, teleportTarget(state, dice));
  return { state: landed.state, events: [EVENTS.teleported, ...landed.events] };
}

function teleportTarget(state: DungeonState, dice: Dice): Square {
  const free = freeSquares(state);
  for (;;) {
    const square = squareAt(state.terrain, pick(dice, free));
    if (tileAt(state.terrain, square) !== TILE.teleport) return square;
  }
}

function arrive(before: DungeonState, player: Square): Action {
  const state = { ...before, player };
  const consume = (change: Partial<DungeonState>, event: GameEvent): Action => ({
    state: { ...state, ...change, terrain: withTiles(state.terrain, [player], TILE.floor) },
    events: [event],
  });
  switch (tileAt(state.terrain, player)) {
    case TILE.door:
      return consume({ keys: state.keys - 1 }, EVENTS.opened);
    case TILE.key:
      if (state.keys === state.dungeon.keyLimit) return { state, events: [handsFull(state.keys)] };
      return consume({ keys: state.keys + 1 }, EVENTS.key);
    case TILE.apple:
      return consume({ apples: state.apples + 1 }, EVENTS.apple);
    case TILE.ladder:
      return { state, events: isOnLastFloor(state) ? [] : [EVENTS.onLadder] };
    default:
      return { state, events: [] };
  }
}
