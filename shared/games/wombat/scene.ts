import { DIRECTIONS, neighbour, withTiles } from '../../engine/grid.js';
import { MOVE_COMMANDS, QUIT_COMMAND } from '../../engine/guide.js';
import type { Scene } from '../../engine/scene.js';
import { TILE } from './format.js';
import { obstacleForPlayer } from './player.js';
import { CLIMB_KEY } from './rules.js';
import type { DungeonState } from './state.js';

export const COMMANDS = [...MOVE_COMMANDS, { key: CLIMB_KEY, name: 'climb' }, QUIT_COMMAND];
const KEYS = COMMANDS.map((command) => command.key);

export function showDungeon(state: DungeonState): Scene {
  const { player, wombats, keys, apples, floorNumber } = state;
  const floors = state.dungeon.floors.length;
  return {
    rows: withTiles(withTiles(state.terrain, wombats, TILE.wombat), [player], TILE.player),
    info: [
      `Floor: ${floorNumber} of ${floors}`,
      `Steps: ${state.steps}`,
      `Keys: ${keys}`,
      `Apples: ${apples}`,
      `Wombats: ${wombats.length}`,
      'Valid commands are w, a, s, d (to move), u (to climb), q (to quit)',
    ],
    player,
    monsters: wombats,
    goals: state.floor.goals,
    inventory: { keys, apples },
    floor: floorNumber,
    floors,
    legal: KEYS,
    open: DIRECTIONS.filter(
      (direction) => !obstacleForPlayer(state, neighbour(player, direction)),
    ).map((direction) => direction.name),
  };
}
