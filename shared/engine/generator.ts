import type { Rows } from './grid.js';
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
