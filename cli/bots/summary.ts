import type { Played } from './playing.js';

const BAR_WIDTH = 30;

/** On standard error. A terminal gets one line that grows, and a log gets one for each tenth. */
export function showProgress(done: number, total: number): void {
  const filled = (count: number, parts: number): number => Math.floor((count * parts) / total);
  const line = `[${'#'.repeat(filled(done, BAR_WIDTH)).padEnd(BAR_WIDTH, '.')}] ${done}/${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\r${line}${done === total ? '\n' : ''}`);
  else if (filled(done, 10) > filled(done - 1, 10)) process.stderr.write(`${line}\n`);
}

export function summarise(games: readonly Played[]): string {
  const outcomeOf = ({ status, fault }: Played): string =>
    fault === undefined ? status : 'failed';
  const rowOf = (label: string, some: readonly Played[]): string[] => {
    const turns = some.map((game) => game.turns).sort((a, b) => a - b);
    const mean = turns.reduce((sum, count) => sum + count, 0) / turns.length;
    const figures =
      turns.length === 0
        ? ['-', '-', '-', '-']
        : [mean.toFixed(1), turns[turns.length >> 1], turns[0], turns.at(-1)];
    return [
      label,
      some.length,
      `${((100 * some.length) / games.length).toFixed(1)}%`,
      ...figures,
    ].map(String);
  };
  const outcomes = new Set(['won', ...games.map(outcomeOf).sort()]);
  const rows = [
    ['outcome', 'games', 'rate', 'mean turns', 'median', 'fewest', 'most'],
    ...[...outcomes].map((outcome) =>
      rowOf(
        outcome,
        games.filter((game) => outcomeOf(game) === outcome),
      ),
    ),
    rowOf('all', games),
  ];
  return rows
    .map(
      ([label = '', ...cells]) =>
        label.padEnd(8) + cells.map((cell, index) => cell.padStart(index === 2 ? 12 : 8)).join(''),
    )
    .join('\n');
}
