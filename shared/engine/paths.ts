import { DIRECTIONS, indexOf, widthOf, type Rows, type Square } from './grid.js';

export const UNREACHABLE = -1;

/** Fewest moves from the nearest of `sources` to every square, by square index. */
export function distancesFrom(
  rows: Rows,
  sources: readonly Square[],
  canEnter: (tile: string) => boolean,
): Int32Array {
  const width = widthOf(rows);
  const distances = new Int32Array(rows.length * width).fill(UNREACHABLE);
  const queue = sources.map((square) => indexOf(rows, square));
  for (const index of queue) distances[index] = 0;
  for (const index of queue) {
    for (const direction of DIRECTIONS) {
      const row = Math.floor(index / width) + direction.row;
      const col = (index % width) + direction.col;
      const tile = rows[row]?.[col];
      const next = row * width + col;
      if (tile === undefined || distances[next] !== UNREACHABLE || !canEnter(tile)) continue;
      distances[next] = (distances[index] ?? 0) + 1;
      queue.push(next);
    }
  }
  return distances;
}

/** The distance to the closest of `targets`, or null when none can be reached. */
export function nearest(
  rows: Rows,
  distances: Int32Array,
  targets: readonly Square[],
): number | null {
  let best: number | null = null;
  for (const target of targets) {
    const distance = distances[indexOf(rows, target)] ?? UNREACHABLE;
    if (distance !== UNREACHABLE && (best === null || distance < best)) best = distance;
  }
  return best;
}
