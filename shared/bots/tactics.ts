// Tools for a game's own strategies.
import { areAdjacent, neighbours, sameSquare, type Square } from '../engine/grid.js';

/** The chance that a monster, drawing one direction, ends up on or beside `square`. */
export function threatTo(
  square: Square,
  monster: Square,
  canEnter: (square: Square) => boolean,
  diagonal: boolean,
): number {
  const ends = neighbours(monster).map((end) => (canEnter(end) ? end : monster));
  return (
    ends.filter((end) => sameSquare(end, square) || areAdjacent(end, square, diagonal)).length /
    ends.length
  );
}

export function cheapest<Item>(
  items: readonly Item[],
  cost: (item: Item) => number,
): Item | undefined {
  let best: { item: Item; cost: number } | undefined;
  for (const item of items) {
    const own = cost(item);
    if (!best || own < best.cost) best = { item, cost: own };
  }
  return best?.item;
}
