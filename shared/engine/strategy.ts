import type { GameView } from './game.js';
import { areAdjacent, DIRECTIONS, neighbour, sameSquare } from './grid.js';
import type { Square } from './grid.js';
import { pick } from './random.js';
import type { Dice } from './random.js';
import { QUIT_COMMAND } from './ruleset.js';
import type { GameOptions } from './ruleset.js';

/** Gives the key to play. It sees what a player sees, and never the game's dice. */
export type Chooser = (view: GameView) => string;

/** Makes a chooser for one game, from its first board. */
export type Strategy = (first: GameView, options: GameOptions, dice: Dice) => Chooser;

export const randomStrategy: Strategy = (_first, _options, dice) => (view) =>
  pick(
    dice,
    view.legal.filter((key) => key !== QUIT_COMMAND.key),
  );

/** The chance that a monster, drawing one direction, ends up on or beside `square`. */
export function threatTo(
  square: Square,
  monster: Square,
  canEnter: (square: Square) => boolean,
  diagonal: boolean,
): number {
  const ends = DIRECTIONS.map((direction) => neighbour(monster, direction)).map((end) =>
    canEnter(end) ? end : monster,
  );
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
