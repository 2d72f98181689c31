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
