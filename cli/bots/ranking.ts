import { addTo } from '@mazecast/server/basics/groups';
import { meanInterval, meanOf, rateInterval } from '@mazecast/shared/bots/statistics';
import type { Interval } from '@mazecast/shared/bots/statistics';
import type { GameResult } from './series.js';

/** How one entrant has done, over all levels. */
export interface Standing {
  /** Equal results share one. */
  readonly rank: number;
  readonly name: string;
  readonly games: number;
  readonly won: number;
  readonly forfeited: number;
  /** From 0 to 1. */
  readonly winRate: number;
  readonly winRateInterval: Interval;
  /** Of the games that it won, since a quick loss is no merit. */
  readonly meanTurns: number | null;
  readonly meanTurnsInterval: Interval | null;
}

export function groupBy(
  results: readonly GameResult[],
  field: 'name' | 'level' | 'outcome',
): Map<string, GameResult[]> {
  const groups = new Map<string, GameResult[]>();
  for (const result of results) addTo(groups, result[field], result);
  return groups;
}

export const winsIn = (results: readonly GameResult[]): GameResult[] =>
  results.filter(({ outcome }) => outcome === 'won');

/** By win rate, and then by turns. Among those who never win, playing counts for more than forfeiting. */
export function rank(results: readonly GameResult[]): Standing[] {
  const unranked = [...groupBy(results, 'name')].map(([name, own]) => standingOf(name, own));
  const compare = (a: Omit<Standing, 'rank'>, b: Omit<Standing, 'rank'>): number =>
    b.winRate - a.winRate || (a.meanTurns ?? 0) - (b.meanTurns ?? 0) || a.forfeited - b.forfeited;
  return unranked.toSorted(compare).map((standing) => ({
    rank: 1 + unranked.filter((other) => compare(other, standing) < 0).length,
    ...standing,
  }));
}

function standingOf(name: string, own: readonly GameResult[]): Omit<Standing, 'rank'> {
  const turns = winsIn(own).map((game) => game.turns);
  return {
    name,
    games: own.length,
    won: turns.length,
    forfeited: own.filter(({ outcome }) => outcome === 'failed').length,
    winRate: turns.length / own.length,
    winRateInterval: rateInterval(turns.length, own.length),
    meanTurns: turns.length === 0 ? null : meanOf(turns),
    meanTurnsInterval: meanInterval(turns) ?? null,
  };
}
