import type { Size } from '../engine/generator.js';
import type { Rows } from '../engine/grid.js';
import { Canvas } from '../levels/canvas.js';

/** Writes each patch, which is a row, a column and some lines, over a board of walls. */
export function carve(
  size: Size,
  wallAt: (row: number, col: number) => string,
  patches: readonly Patch[],
): Rows {
  const canvas = new Canvas(size, wallAt);
  for (const [top, left, ...lines] of patches)
    lines.forEach((line, down) =>
      Array.from(line).forEach((tile, right) => {
        const [row, col] = [top + down, left + right];
        canvas.put({ row, col }, tile === '#' ? wallAt(row, col) : tile);
      }),
    );
  return canvas.rows;
}

/** In its lines, `#` is the wall that was there. */
export type Patch = readonly [top: number, left: number, ...lines: string[]];

/** An empty room. */
export function room(top: number, left: number, rows: number, cols: number): Patch {
  return [top, left, ...Array<string>(rows).fill(' '.repeat(cols))];
}
