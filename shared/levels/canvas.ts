// Tools for a game's level generator.
import type { Size } from '../engine/generator.js';
import { neighbours, type Square } from '../engine/grid.js';
import { pick, type Dice } from '../engine/random.js';

export interface Cell extends Square {
  /** The cell that it was reached from; the root has none. */
  readonly parent?: Cell;
  readonly depth: number;
}

export function cellsAround(cell: Square, { rows, cols }: Size): Square[] {
  const around = neighbours(cell);
  return around.filter(({ row, col }) => row >= 0 && row < rows && col >= 0 && col < cols);
}

/** Joins every cell of a grid by one winding way. Parents come before their children. */
export function spanningTree(size: Size, root: Square, dice: Dice): Cell[] {
  const cells: Cell[] = [{ ...root, depth: 0 }];
  const seen = new Set([root.row * size.cols + root.col]);
  const trail = [...cells];
  for (let parent; (parent = trail.at(-1));) {
    const fresh = cellsAround(parent, size).filter(
      ({ row, col }) => !seen.has(row * size.cols + col),
    );
    if (fresh.length === 0) {
      trail.pop();
      continue;
    }
    const cell = { ...pick(dice, fresh), parent, depth: parent.depth + 1 };
    seen.add(cell.row * size.cols + cell.col);
    cells.push(cell);
    trail.push(cell);
  }
  return cells;
}

/** A board that is being drawn. */
export class Canvas {
  private readonly tiles: string[][];

  constructor({ rows, cols }: Size, fill: (row: number, col: number) => string) {
    this.tiles = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => fill(row, col)),
    );
  }

  get rows(): string[] {
    return this.tiles.map((row) => row.join(''));
  }

  at({ row, col }: Square): string | undefined {
    return this.tiles[row]?.[col];
  }

  put({ row, col }: Square, tile: string): void {
    this.tiles[row]?.splice(col, 1, tile);
  }
}
