import type { Direction, Rows } from '../engine/grid.js';

/** Writes each patch, which is a row, a column and some lines, over a board of walls. */
export function carve(
  { rows, cols }: { readonly rows: number; readonly cols: number },
  wallAt: (row: number, col: number) => string,
  patches: readonly Patch[],
): Rows {
  const board = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (__, col) => wallAt(row, col)),
  );
  for (const [top, left, ...lines] of patches)
    lines.forEach((line, row) =>
      board[top + row]?.splice(
        left,
        line.length,
        ...Array.from(line, (tile, col) => (tile === '#' ? wallAt(top + row, left + col) : tile)),
      ),
    );
  return board.map((row) => row.join(''));
}

/** In its lines, `#` is the wall that was there. */
export type Patch = readonly [top: number, left: number, ...lines: string[]];

/** An empty room. */
export function room(top: number, left: number, rows: number, cols: number): Patch {
  return [top, left, ...Array<string>(rows).fill(' '.repeat(cols))];
}

/** A patch that is drawn as leading to the right, made to lead that way. A program that always draws alike then still plays otherwise. */
export function turned(way: Direction, top: number, left: number, ...lines: string[]): Patch {
  const cells = lines.map((line) => Array.from(line));
  if (way.row + way.col < 0) for (const line of cells) line.reverse();
  const rows =
    way.row === 0 ? cells : (cells[0] ?? []).map((_, col) => cells.map((line) => line[col]));
  return [top, left, ...rows.map((line) => line.join(''))];
}
