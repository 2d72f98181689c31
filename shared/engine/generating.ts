import { DIRECTIONS, neighbour } from './grid.js';
import type { Rows, Square } from './grid.js';
import { pick } from './random.js';
import type { Dice } from './random.js';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

export interface LevelSpec extends Size {
  readonly floors: number;
  readonly difficulty: Difficulty;
}

export interface LevelGenerator {
  readonly usual: Size & { readonly floors: number };
  readonly smallest: Size;
  /** Every result can be won, and reads with no warning. */
  draw(spec: LevelSpec, dice: Dice): Rows[];
}

export interface Cell extends Square {
  /** The cell that it was reached from; the root has none. */
  readonly parent?: Cell;
  readonly depth: number;
}

export function cellsAround(cell: Square, { rows, cols }: Size): Square[] {
  const around = DIRECTIONS.map((direction) => neighbour(cell, direction));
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
