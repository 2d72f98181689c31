// What sets one position apart from another. A bug often shows in only some, such as with one gem left.
import { findKind } from '../engine/cast.js';
import {
  DIRECTIONS,
  directionOf,
  neighbour,
  tileAt,
  withTiles,
  type Square,
} from '../engine/grid.js';
import type { Held, Rules } from './rules.js';

export type Traits = Readonly<Record<string, number | string>>;

export interface Survey {
  readonly player: Square | undefined;
  /** The board without its monsters. */
  readonly board: string;
  /** How much there is of each tile, and each plain value of the state and of `info`. */
  readonly amounts: Traits;
  /** A position with a fact that no earlier one had is worth a search's time. */
  readonly facts: readonly string[];
}

export function survey({ guide }: Rules, { state, rows, info }: Held): Survey {
  const [player] = findKind(rows, guide, 'player');
  const { row, col } = player ?? { row: -1, col: -1 };
  const monsters = findKind(rows, guide, 'monster');
  const board = withTiles(rows, monsters, ' ').join('');
  const counts = guide.tiles
    .filter(({ kind }) => kind !== 'player' && kind !== 'monster')
    .flatMap(({ symbols }) =>
      Array.from(symbols, (symbol) => [symbol, board.split(symbol).length - 1] as const),
    );
  const values = Object.entries({
    ...(typeof state === 'object' ? state : { state }),
    ...info,
  }).flatMap(([name, value]) =>
    typeof value === 'object'
      ? []
      : [[`.${name}`, typeof value === 'number' ? value : JSON.stringify(value)] as const],
  );
  return {
    player,
    board,
    amounts: Object.fromEntries<number | string>([
      ...counts,
      ['monsters', monsters.length],
      ...values,
    ]),
    facts: [
      `${row} ${col} ${counts.join()}`,
      ...monsters.map((each) => `${each.row - row} ${each.col - col}`),
      ...values.map(String),
    ],
  };
}

/** The two squares that a key leads towards. A command that is no move may act in any direction. */
export function tilesAhead({ rows }: Held, player: Square | undefined, key: string): string {
  const way = directionOf(key);
  if (!player) return '';
  return (way ? [way] : DIRECTIONS)
    .flatMap((each) => [neighbour(player, each), neighbour(neighbour(player, each), each)])
    .map((square) => tileAt(rows, square))
    .join();
}
