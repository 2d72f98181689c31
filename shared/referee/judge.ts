import { DIRECTIONS, neighbour, tileAt } from '../engine/grid.js';
import type { Direction, Rows, Square } from '../engine/grid.js';
import type { Level } from '../engine/level.js';

/** What a program did in answer to one key. */
export interface SeenTurn {
  /** Left out for what it showed before the first key. */
  readonly key?: string | undefined;
  /** The board that it drew, in the handout's letters. Left out if it drew none. */
  readonly rows?: Rows | undefined;
  /** What it printed beside the board. */
  readonly text?: string | undefined;
  /** Whether it ended the game. */
  readonly isOver?: boolean | undefined;
}

/** Something that a turn shows about one rule. A turn that needs no remark has none. */
export interface Ruling {
  readonly rule: string;
  readonly verdict: 'fail' | 'variant';
  readonly message: string;
  /** The variant's id, by which a course can count it as a fault. */
  readonly variant?: string;
  readonly square?: Square | undefined;
  /** The nearest board that the rules allow, where the judge knows them all. */
  readonly allowed?: Rows;
  /** For a variant: what happened on this turn, where the boards do not show it. */
  readonly detail?: string;
  /** Rules that would explain this fault too, if the program breaks them. */
  readonly unless?: readonly string[];
  /** Set if it is about the turn before: only this one has shown that the game went on. */
  readonly isLate?: boolean;
}

/** What any judge believes of a game, from the boards so far. */
export interface Belief {
  /** The board without those who move. */
  readonly terrain: Rows;
  readonly player: Square;
  readonly monsters: readonly Square[];
  /** Counts from 0, in a game that has floors. */
  readonly floor?: number;
}

export interface Judged<State> {
  readonly state: State;
  readonly rulings: readonly Ruling[];
}

/**
 * Says whether the handout allows a turn, under any fair reading and any draw of the dice. After a fault
 * it takes up the program's own board, so that one fault is reported once.
 */
export interface Judge<State extends Belief = Belief> {
  /** False where a monster only sets the player back. It is part of the released types. */
  readonly canBeLost: boolean;
  start(level: Level): State;
  turn(state: State, seen: SeenTurn): Judged<State>;
  /** Gives up whatever the last board does not show, since turns may have been missed. */
  doubt(state: State): State;
  /** The rule that a key puts to the test, which is charged if the program crashes on it. */
  ruleAtStake(state: State, key: string): string;
  /** For a game that the program has ended. */
  isWon(state: State): boolean;
}

export function fault(
  rule: string,
  message: string,
  square?: Square,
  unless?: readonly string[],
): Ruling {
  return { rule, verdict: 'fail', message, ...(square && { square }), ...(unless && { unless }) };
}

export const isFault = ({ verdict }: Pick<Ruling, 'verdict'>): boolean => verdict === 'fail';

/** A game's variants by id, each with its rule and its message. */
export type Variants = Readonly<Record<string, readonly [rule: string, message: string]>>;

/** For a course in which that reading is the rule. */
export function withoutVariant(variants: Variants, id: string): Variants {
  return Object.fromEntries(Object.entries(variants).filter(([each]) => each !== id));
}

/** Gives the function that makes a ruling from a variant's id. */
export function variantMaker<Table extends Variants>(variants: Table) {
  return (variant: keyof Table & string): Ruling => {
    const [rule = '', message = ''] = variants[variant] ?? [];
    return { rule, verdict: 'variant', variant, message };
  };
}

/** In moves. */
export function distance(a: Square, b: Square): number {
  return Math.abs(a.row - b.row) + Math.abs(a.col - b.col);
}

/** Counting a diagonal step as one. */
export function span(a: Square, b: Square): number {
  return Math.max(Math.abs(a.row - b.row), Math.abs(a.col - b.col));
}

/** Whether one of `some` is within `reach` of the square. */
export function isBy(
  some: readonly Square[],
  square: Square,
  measure = distance,
  reach = 1,
): boolean {
  return some.some((each) => measure(each, square) <= reach);
}

/** The directions in which the next square is plain floor. */
export function openWays(terrain: Rows, from: Square): Direction[] {
  return DIRECTIONS.filter((way) => tileAt(terrain, neighbour(from, way)) === ' ');
}

/** Of several that are as near, the first. */
export function closestTo(square: Square, others: readonly Square[]): Square | undefined {
  return others.toSorted((a, b) => distance(a, square) - distance(b, square))[0];
}

/** The squares of `rows` whose tile differs from that of `expected`, apart from those that show one of `covers`. */
export function differences(expected: Rows, rows: Rows, covers: string): Square[] {
  return expected.flatMap((line, row) => {
    const drawn = rows[row] ?? '';
    if (drawn === line) return [];
    return Array.from(line).flatMap((tile, col) => {
      const shown = drawn[col] ?? ' ';
      return shown === tile || covers.includes(shown) ? [] : [{ row, col }];
    });
  });
}

export function describeTile(tile: string | undefined): string {
  return tile === undefined || tile === ' '
    ? 'a blank'
    : tile === '"'
      ? 'a quotation mark'
      : `"${tile}"`;
}
