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
  /** How many positions the level has, which says roughly how long it takes to solve. */
  positions?(state: State): number;
  /** A quick proof that the state's chance is at least `enough`. False means only that it found none. */
  proves?(state: State, enough: number): boolean;
  /** With `enough`, it may stop once the state's chance is known to be at least that. */
  solve(state: State, enough?: number): OddsTable;
  chance(table: OddsTable, state: State): number;
  /** The legal moves, the best first. */
  choices(table: OddsTable, state: State): Choice[];
}
