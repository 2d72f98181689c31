import type { Game } from '../engine/game.js';

/** The best chance of winning from every position of one level. Only its model can read it. */
export type OddsTable = Float64Array;

export interface Choice {
  readonly key: string;
  /** With perfect play afterwards. */
  readonly chance: number;
}

/** A ruleset that has one of these has odds. */
export interface OddsModel<State = unknown> {
  /** Why a level that cannot be solved has no odds, as a sentence. */
  readonly limit: string;
  canSolve(state: State): boolean;
  /** With `enough`, it may stop once the state's chance is known to be at least that. */
  solve(state: State, enough?: number): OddsTable;
  chance(table: OddsTable, state: State): number;
  /** The legal moves, the best first. */
  choices(table: OddsTable, state: State): Choice[];
}

/** A game that was quit or stopped keeps the chance of its last position. */
export function chanceOf({ ruleset, state, status }: Game, table: OddsTable): number {
  if (status === 'won' || status === 'lost') return Number(status === 'won');
  return ruleset.odds?.chance(table, state) ?? 0;
}

export function rounded(chance: number): number {
  return Math.round(chance * 1e5) / 1e5;
}

/** Never shows a sure thing that is not one. */
export function percent(chance: number): string {
  const shown =
    chance > 0 && chance < 1 ? Math.min(99.99, Math.max(0.01, chance * 100)) : chance * 100;
  return `${shown.toFixed(shown > 0 && shown < 100 && (shown > 99 || shown < 1) ? 2 : 1)}%`;
}
