// Checks on what has not come from the reader: a level in a replay, or whatever a program hands the engine.
import { widthOf } from '../engine/grid.js';
import { LEVEL_LIMITS, type Level, type LevelFormat } from '../engine/level.js';
import type { Position } from '../engine/scene.js';

export const NOT_A_LEVEL =
  'A level needs "ruleset", and "floors" with a list of rows for each floor. readLevel and drawLevel make one.';

export const NOT_A_POSITION =
  'A position needs "player", "monsters" and "inventory", as a board has them.';

/** For callers that no compiler has checked. */
export function isLevel(value: unknown): value is Level {
  const { ruleset, floors } = (value ?? {}) as Partial<Record<keyof Level, unknown>>;
  const isBoard = (rows: unknown): boolean =>
    Array.isArray(rows) && Array.from(rows).every((row) => typeof row === 'string');
  return typeof ruleset === 'string' && Array.isArray(floors) && Array.from(floors).every(isBoard);
}

export function isPosition(value: object): boolean {
  const { player, monsters, inventory } = value as Partial<Record<keyof Position, unknown>>;
  const isObject = (part: unknown): boolean => typeof part === 'object' && part !== null;
  return Array.isArray(monsters) && [player, inventory, ...(monsters as unknown[])].every(isObject);
}

/** Why the rules could not run on the floors that are to be played. Lesser faults are let through. */
export function whyUnplayable(
  { floors }: Level,
  played: number,
  format: LevelFormat,
): string | undefined {
  if (floors.length === 0) return 'It has no floor.';
  for (const [index, rows] of floors.slice(0, format.hasFloors ? played : 1).entries()) {
    const fatal = format
      .checkFloor(rows, index === played - 1)
      .find((found) => found.preventsStart);
    if (fatal) return format.hasFloors ? `Floor ${index + 1}: ${fatal.message}` : fatal.message;
  }
  return undefined;
}

/** The first thing about a level that the reader would not have let through. */
export function whyDamaged({ floors }: Level, format: LevelFormat): string | undefined {
  const tiles = ` ${format.walls}${format.letters}`;
  if (floors.length > (format.hasFloors ? LEVEL_LIMITS.floors : 1))
    return 'It has too many floors.';
  for (const [index, rows] of floors.entries()) {
    const width = widthOf(rows);
    if (rows.length > LEVEL_LIMITS.rows || width > LEVEL_LIMITS.cols) return 'It is too large.';
    if (rows.some((row) => row.length !== width)) return 'Its rows differ in length.';
    if (!Array.from(rows.join('')).every((tile) => tiles.includes(tile)))
      return 'It has an unknown tile.';
    const error = format
      .checkFloor(rows, index === floors.length - 1)
      .find(({ severity }) => severity === 'error');
    if (error) return error.message;
  }
  return undefined;
}
