import type { Rows } from '../engine/grid.js';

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
