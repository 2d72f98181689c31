import { required } from '../../basics/result.js';
import type { Rows, Square } from '../../engine/grid.js';
import type { Level } from '../../engine/level.js';
import type { GameOptions } from '../../engine/options.js';
import { prepareFloor, type Floor } from './floor.js';
import { dungeonOptionsIn, type DungeonOptions } from './options.js';

/** What never changes during a game. */
export interface Dungeon extends DungeonOptions {
  /** Only the floors being played. */
  readonly floors: readonly Rows[];
}

export interface DungeonState {
  readonly dungeon: Dungeon;
  /** Counts from 1. */
  readonly floorNumber: number;
  readonly floor: Floor;
  /** The floor's terrain, less what was picked up or opened. */
  readonly terrain: Rows;
  readonly player: Square;
  /** They move in this order: the file's in reading order, then the newcomers. */
  readonly wombats: readonly Square[];
  readonly steps: number;
  readonly keys: number;
  readonly apples: number;
}

export function startDungeon(level: Level, options: GameOptions): DungeonState {
  const floors = level.floors.slice(0, options.floors);
  return enterFloor({ floors, ...dungeonOptionsIn(options) }, 1, { keys: 0, apples: 0 });
}

export function enterFloor(
  dungeon: Dungeon,
  floorNumber: number,
  { keys, apples }: { keys: number; apples: number },
): DungeonState {
  const rows = required(dungeon.floors[floorNumber - 1], `floor ${floorNumber}`);
  const floor = prepareFloor(rows, floorNumber === dungeon.floors.length, dungeon.keyLimit);
  const { terrain, start, wombats } = floor;
  return { dungeon, floorNumber, floor, terrain, player: start, wombats, steps: 0, keys, apples };
}

export function isOnLastFloor(state: DungeonState): boolean {
  return state.floorNumber === state.dungeon.floors.length;
}
