/** Where a choice can lead, apart from another state. */
export const WIN = -1;
export const LOSS = -2;

/** A Markov decision process in which every choice has the same number of equally likely outcomes. */
export interface DecisionProcess {
  readonly states: number;
  readonly outcomesPerChoice: number;
  /** State `s` has the choices from `firstChoice[s]` up to `firstChoice[s + 1]`. It may have none. */
  readonly firstChoice: Int32Array;
  /** For each choice in turn, its outcomes. */
  readonly outcomes: Int32Array;
}

/**
 * The chance that a game is called off on any one turn. Without it, dodging for ever would tie with
 * making progress. It costs a win that takes 100,000 turns 0.00001.
 */
export const IMPATIENCE = 1e-10;
