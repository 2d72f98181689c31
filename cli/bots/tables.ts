import { meanOf, medianOf, type Interval } from '@mazecast/shared/bots/statistics';
import { groupBy, type Standing } from './ranking.js';
import type { GameResult } from './series.js';

/** It never rounds up to 100% or down to 0%, which would hide a game. */
export function percentOf(share: number): string {
  const isWhole = share === 0 || share === 1;
  return `${(isWhole ? 100 * share : Math.min(99.9, Math.max(0.1, 100 * share))).toFixed(1)}%`;
}

/** One bot's games on one level. */
export function outcomeTable(games: readonly GameResult[]): string {
  const rowOf = (label: string, some: readonly GameResult[]): string[] => {
    const turns = some.map((game) => game.turns).sort((a, b) => a - b);
    const figures =
      turns.length === 0
        ? ['-', '-', '-', '-']
        : [meanOf(turns).toFixed(1), medianOf(turns), turns[0], turns.at(-1)];
    return [label, some.length, percentOf(some.length / games.length), ...figures].map(String);
  };
  const groups = groupBy(games, 'outcome');
  const outcomes = new Set(['won', ...[...groups.keys()].sort()]);
  return [
    ['outcome', 'games', 'rate', 'mean turns', 'median', 'fewest', 'most'],
    ...[...outcomes].map((outcome) => rowOf(outcome, groups.get(outcome) ?? [])),
    rowOf('all', games),
  ]
    .map(
      ([label = '', ...cells]) =>
        label.padEnd(8) + cells.map((cell, index) => cell.padStart(index === 2 ? 12 : 8)).join(''),
    )
    .join('\n');
}

/** The name comes last, since its width on a screen cannot be known. */
export function rankingTable(standings: readonly Standing[]): string {
  const range = (interval: Interval | null, write: (value: number) => string): string =>
    interval?.map(write).join(' to ') ?? '-';
  const rows = [
    ['rank', 'won', '95% interval', 'turns', '95% interval', 'forfeits', 'name'],
    ...standings.map((each) => [
      `${each.rank}`,
      percentOf(each.winRate),
      range(each.winRateInterval, percentOf),
      each.meanTurns?.toFixed(1) ?? '-',
      range(each.meanTurnsInterval, (turns) => turns.toFixed(0)),
      `${each.forfeited}`,
      each.name,
    ]),
  ];
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => (column === row.length - 1 ? cell : cell.padStart(widthOf(column))))
        .join('  '),
    )
    .join('\n');
}
