import {
  areAdjacent,
  DIRECTIONS,
  indexOf,
  neighbours,
  sameSquare,
  squareAt,
  tileAt,
  type Rows,
  type Square,
} from '../../engine/grid.js';
import { stopsWombats } from './wombats.js';

const AROUND = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })));

/**
 * For each of the next `steps`, the chance of being caught on each square, by its index. Wombats are
 * taken to wander independently, and no newcomer is foreseen.
 */
export function forecastDanger(
  terrain: Rows,
  wombats: readonly Square[],
  diagonal: boolean,
  steps: number,
): Map<number, number>[] {
  const danger = Array.from({ length: steps }, () => new Map<number, number>());
  const reach = AROUND.filter(
    (offset) =>
      sameSquare(offset, { row: 0, col: 0 }) || areAdjacent(offset, { row: 0, col: 0 }, diagonal),
  );
  for (const wombat of wombats) {
    let whereabouts = new Map([[indexOf(terrain, wombat), 1]]);
    for (const total of danger) {
      whereabouts = afterOneStep(terrain, whereabouts);
      const own = new Map<number, number>();
      for (const [index, chance] of whereabouts) {
        for (const offset of reach) add(own, index + indexOf(terrain, offset), chance);
      }
      for (const [index, chance] of own) add(total, index, chance * (1 - (total.get(index) ?? 0)));
    }
  }
  return danger;
}

function afterOneStep(
  terrain: Rows,
  whereabouts: ReadonlyMap<number, number>,
): Map<number, number> {
  const next = new Map<number, number>();
  for (const [index, chance] of whereabouts) {
    for (const target of neighbours(squareAt(terrain, index))) {
      const landing = stopsWombats(tileAt(terrain, target)) ? index : indexOf(terrain, target);
      add(next, landing, chance / DIRECTIONS.length);
    }
  }
  return next;
}

function add(chances: Map<number, number>, index: number, chance: number): void {
  chances.set(index, (chances.get(index) ?? 0) + chance);
}
