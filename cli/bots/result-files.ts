import { basename, join, resolve } from 'node:path';
import type { Unbuilt } from '@mazecast/runner/bots/building';
import { csvOf, type Cell } from '@mazecast/server/marks/csv';
import type { Interval } from '@mazecast/shared/bots/statistics';
import type { Replay } from '@mazecast/shared/protocol/replay';
import { checkWritable, writeText } from '../files.js';
import type { Standing } from './ranking.js';
import type { Fixture, GameResult } from './series.js';

/** The folder that `--out` names. */
export class ResultFiles {
  private readonly entrants = new FileNames();
  private readonly levels = new FileNames();

  constructor(readonly folder: string) {
    checkWritable(folder);
  }

  /** Gives its path. */
  writeReplay({ entrant, level, number }: Fixture, replay: Replay): string {
    const stem = this.levels.for(level.name, basename(resolve(level.name), '.txt'));
    const own = this.entrants.for(entrant.name, entrant.name);
    const path = join(this.folder, 'replays', own, `${stem}-${number}.json`);
    writeText(path, `${JSON.stringify(replay)}\n`);
    return path;
  }

  writeTables(
    games: readonly GameResult[],
    standings: readonly Standing[],
    unbuilt: readonly Unbuilt[],
  ): void {
    const columns = ['name', 'level', 'seed', 'outcome', 'turns', 'fault', 'replay'] as const;
    const lines = games.map((game) => columns.map((column) => game[column]));
    writeText(join(this.folder, 'games.csv'), csvOf([columns, ...lines]));
    const unranked = unbuilt.map(({ name, problem }) => {
      const figures = Array<Cell>(RANKING_HEADINGS.length - 3).fill(null);
      return [null, name, ...figures, problem];
    });
    writeText(
      join(this.folder, 'ranking.csv'),
      csvOf([RANKING_HEADINGS, ...standings.map(lineOf), ...unranked]),
    );
  }
}

const RANKING_HEADINGS = [
  ...['rank', 'name', 'games', 'won', 'forfeited'],
  ...['win rate %', 'win rate low %', 'win rate high %'],
  ...['mean turns', 'mean turns low', 'mean turns high', 'problem'],
];

function lineOf(standing: Standing): Cell[] {
  const { rank, name, games, won, forfeited } = standing;
  const figures = (scale: number, value: number | null, interval: Interval | null): Cell[] =>
    [value, ...(interval ?? [null, null])].map((each) => each && Number((each * scale).toFixed(2)));
  return [
    ...[rank, name, games, won, forfeited],
    ...figures(100, standing.winRate, standing.winRateInterval),
    ...figures(1, standing.meanTurns, standing.meanTurnsInterval),
    null,
  ];
}

/** Gives each owner a name of its own that is safe in a path, also where capitals make no difference. */
class FileNames {
  private readonly names = new Map<string, string>();

  for(owner: string, wanted: string): string {
    const known = this.names.get(owner);
    if (known !== undefined) return known;
    const plain = wanted.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_').slice(0, 60);
    const taken = [...this.names.values()].map((each) => each.toLowerCase());
    let name = plain;
    for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${plain}_${number}`;
    this.names.set(owner, name);
    return name;
  }
}
