// What `mazecast bot` tells a person about a series.
import type { Unbuilt } from '@mazecast/runner/bots/building';
import { counted } from '@mazecast/shared/basics/text';
import { complain, say } from '../terminal/text.js';
import { groupBy, winsIn, type Standing } from './ranking.js';
import type { GameResult } from './series.js';
import { outcomeTable, percentOf, rankingTable } from './tables.js';

const SEEDS_SHOWN = 5;

export function reportSeries(results: readonly GameResult[]): void {
  const levels = groupBy(results, 'level');
  const tables = [...levels].map(
    ([level, games]) => (levels.size > 1 ? `${level}\n` : '') + outcomeTable(games),
  );
  say(tables.join('\n\n'));
  for (const [level, games] of levels) {
    const missed = games.filter(({ outcome }) => outcome !== 'won');
    const seeds = missed.slice(0, SEEDS_SHOWN).map(({ seed }) => seed);
    const more = missed.length > seeds.length ? `, and ${missed.length - seeds.length} more` : '';
    if (missed.length > 0) complain(`Seeds not won on ${level}: ${seeds.join(', ')}${more}.`);
  }
  if (winsIn(results).length < results.length)
    complain('To watch one of them, give it as --seed, with its level and without --games.');
}

export function reportContest(
  standings: readonly Standing[],
  seed: string,
  unbuilt: readonly Unbuilt[],
): void {
  say(rankingTable(standings));
  if (unbuilt.length > 0) say(`Could not play: ${unbuilt.map(({ name }) => name).join(', ')}`);
  say(
    `\nEach played ${counted(standings[0]?.games ?? 0, 'game')}, from the seed ${seed}. Turns are the mean of the games that it won.\nWhere two intervals overlap, the order may be luck: more games narrow them.`,
  );
}

/** One sentence for each entrant and level that falls short. `least` is in percent. */
export function shortfalls(results: readonly GameResult[], least: number): string[] {
  return [...groupBy(results, 'name')].flatMap(([name, own]) =>
    [...groupBy(own, 'level')].flatMap(([level, games]) => {
      const won = winsIn(games).length;
      if ((100 * won) / games.length >= least) return [];
      return `${name} won ${won} of ${counted(games.length, 'game')} on ${level}, which is ${percentOf(won / games.length)}. It needs ${least}%.`;
    }),
  );
}
