import { indexOf } from '../../engine/grid.js';
import { distancesFrom } from '../../engine/paths.js';
import type { Floor } from './floor.js';
import { TILE } from './format.js';
import type { DungeonState } from './state.js';

const surveys = new WeakMap<Floor, Int32Array>();

/** Floors climbed, and then nearness to this floor's goal, as if its doors were open. */
export function dungeonProgress({ dungeon, floor, floorNumber, player }: DungeonState): number {
  const { terrain, goals, start } = floor;
  const distances =
    surveys.get(floor) ?? distancesFrom(terrain, goals, (tile) => tile !== TILE.wall);
  surveys.set(floor, distances);
  const [whole = 0, left = 0] = [start, player].map(
    (square) => distances[indexOf(terrain, square)],
  );
  // Standing on the ladder is one move short of the next floor.
  const share = whole <= 0 || left < 0 ? 0 : Math.max(0, (whole - left) / (whole + 1));
  return (floorNumber - 1 + share) / dungeon.floors.length;
}
