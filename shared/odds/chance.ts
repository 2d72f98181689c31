import { accept, refuse, type Result } from '../basics/result.js';
import type { Game } from '../engine/game.js';
import type { OddsModel, OddsTable } from '../engine/odds.js';

/** The game's odds model, if it has one that can solve this level. */
export function oddsModelFor({ ruleset, state }: Game): Result<OddsModel, 'no-odds'> {
  const { odds, guide } = ruleset;
  if (!odds) return refuse('no-odds', `${guide.title} has no odds.`);
  return odds.canSolve(state) ? accept(odds) : refuse('no-odds', odds.limit);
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
