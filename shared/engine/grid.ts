export interface Square {
  readonly row: number;
  readonly col: number;
}

/** A rectangular board, one character a square. */
export type Rows = readonly string[];

/** Monsters draw from this list by index, so its order is part of every recorded game. */
export const DIRECTIONS = [
  { name: 'up', key: 'w', row: -1, col: 0 },
  { name: 'down', key: 's', row: 1, col: 0 },
  { name: 'left', key: 'a', row: 0, col: -1 },
  { name: 'right', key: 'd', row: 0, col: 1 },
] as const;

export type Direction = (typeof DIRECTIONS)[number];
export type DirectionName = Direction['name'];

export function directionOf(key: string): Direction | undefined {
  return DIRECTIONS.find((direction) => direction.key === key);
}

export function neighbour(square: Square, direction: Direction): Square {
  return { row: square.row + direction.row, col: square.col + direction.col };
}

/** In the order of `DIRECTIONS`, and also those beyond the edge of a board. */
export function neighbours(square: Square): Square[] {
  return DIRECTIONS.map((direction) => neighbour(square, direction));
}

export function sameSquare(a: Square, b: Square): boolean {
  return a.row === b.row && a.col === b.col;
}

export function areAdjacent(a: Square, b: Square, diagonal: boolean): boolean {
  const rows = Math.abs(a.row - b.row);
  const cols = Math.abs(a.col - b.col);
  return (diagonal ? Math.max(rows, cols) : rows + cols) === 1;
}

export function widthOf(rows: Rows): number {
  return rows[0]?.length ?? 0;
}

/** Numbers the squares in reading order, for sets and typed arrays. */
export function indexOf(rows: Rows, square: Square): number {
  return square.row * widthOf(rows) + square.col;
}

export function squareAt(rows: Rows, index: number): Square {
  const width = widthOf(rows);
  return { row: Math.floor(index / width), col: index % width };
}

/** Undefined beyond the edge of the board. */
export function tileAt(rows: Rows, square: Square): string | undefined {
  return rows[square.row]?.[square.col];
}

/** Every square that holds one of `tiles`, in reading order. */
export function findTiles(rows: Rows, tiles: string): Square[] {
  const squares: Square[] = [];
  rows.forEach((text, row) => {
    for (let col = 0; col < text.length; col++) {
      if (tiles.includes(text.charAt(col))) squares.push({ row, col });
    }
  });
  return squares;
}

/** A copy with `tile` on each square. Untouched rows are shared with the original. */
export function withTiles(rows: Rows, squares: readonly Square[], tile: string): string[] {
  const copy = [...rows];
  if (squares.length > rows.length) {
    // Cutting a row up once is then cheaper than copying it for each square.
    const cut: (string[] | undefined)[] = rows.map(() => undefined);
    for (const { row, col } of squares) (cut[row] ??= (rows[row] ?? '').split(''))[col] = tile;
    return copy.map((text, row) => cut[row]?.join('') ?? text);
  }
  for (const { row, col } of squares) {
    const text = copy[row] ?? '';
    copy[row] = text.slice(0, col) + tile + text.slice(col + 1);
  }
  return copy;
}

export function formatSquare(square: Square): string {
  return `${square.row}, ${square.col}`;
}

/**
 * Remembers what `work` gives for a board, so that a thousand games on one level survey it once. Only a
 * frozen board is remembered, because a program may change any other between two games.
 */
export function oncePerBoard<Variant, Value>(
  work: (rows: Rows, variant: Variant) => Value,
): (rows: Rows, variant: Variant) => Value {
  const known = new WeakMap<Rows, Map<Variant, Value>>();
  return (rows, variant) => {
    if (!Object.isFrozen(rows)) return work(rows, variant);
    const byVariant = known.get(rows) ?? new Map<Variant, Value>();
    const value = byVariant.get(variant) ?? work(rows, variant);
    known.set(rows, byVariant.set(variant, value));
    return value;
  };
}
