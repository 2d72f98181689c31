import { required } from '../../basics/result.js';
import { findTiles, oncePerBoard, withTiles, type Rows, type Square } from '../../engine/grid.js';
import { distancesFrom, UNREACHABLE } from '../../engine/paths.js';
import { startTileOf, TILE } from './format.js';

/** One floor as it is when the player arrives. */
export interface Floor {
  /** Without the player and the wombats, who are drawn over it. */
  readonly terrain: Rows;
  readonly start: Square;
  readonly wombats: readonly Square[];
  /** The exits on the last floor played, the ladders on the others. */
  readonly goals: readonly Square[];
  /** The indexes of the squares that a random draw may give, doors included, in reading order. */
  readonly inhabited: Uint16Array;
  /** The searches through it go by this. */
  readonly keyLimit: number;
}

const CONTENT =
  TILE.wombat + TILE.key + TILE.door + TILE.teleport + TILE.apple + TILE.ladder + TILE.exit;

export function prepareFloor(rows: Rows, isLast: boolean, keyLimit: number): Floor {
  const floors = floorsOf(rows, isLast);
  const floor = floors.get(keyLimit) ?? { ...survey(rows, isLast), keyLimit };
  floors.set(keyLimit, floor);
  return floor;
}

const floorsOf = oncePerBoard<boolean, Map<number, Floor>>(() => new Map());

function survey(rows: Rows, isLast: boolean): Omit<Floor, 'keyLimit'> {
  const start = required(findTiles(rows, startTileOf(rows))[0], 'a start on the floor');
  const ladderIsExit = isLast && !rows.some((row) => row.includes(TILE.exit));
  const bare = rows
    .map((row) => row.replaceAll(TILE.wombat, TILE.floor).replaceAll(TILE.player, TILE.floor))
    .map((row) => (ladderIsExit ? row.replaceAll(TILE.ladder, TILE.exit) : row));
  return {
    terrain: withTiles(bare, [start], TILE.start),
    start,
    wombats: findTiles(rows, TILE.wombat),
    goals: findTiles(bare, isLast ? TILE.exit : TILE.ladder),
    inhabited: inhabitedSquares(rows, start),
  };
}

/** Leaves out walled-off areas of nothing but blanks, such as the outside of an L-shaped floor. */
function inhabitedSquares(rows: Rows, start: Square): Uint16Array {
  const distances = distancesFrom(
    rows,
    [start, ...findTiles(rows, CONTENT)],
    (tile) => tile !== TILE.wall,
  );
  const indexes: number[] = [];
  distances.forEach((distance, index) => {
    if (distance !== UNREACHABLE) indexes.push(index);
  });
  return Uint16Array.from(indexes);
}
