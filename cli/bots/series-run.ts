import type { Unbuilt } from '@mazecast/runner/bots/building';
import { newCode } from '@mazecast/server/basics/secrets';
import { asJson } from '@mazecast/shared/basics/text';
import { Failure } from '../failure.js';
import { showStatus } from '../terminal/status-line.js';
import { complain } from '../terminal/text.js';
import type { BotFlags } from './flags.js';
import { Progress } from './progress.js';
import { rank, type Standing } from './ranking.js';
import { shortfalls } from './reports.js';
import { ResultFiles } from './result-files.js';
import { playSeries, type GameResult, type Series } from './series.js';

type Plan = Omit<Series, 'seed' | 'maxTurns' | 'onResult'>;

/** Plays a series with the flags that one bot and a contest share. */
export class SeriesRun {
  readonly seed: string;
  readonly files: ResultFiles | undefined;

  constructor(private readonly flags: BotFlags) {
    this.seed = flags.seed ?? newCode() + newCode();
    this.files = flags.out === undefined ? undefined : new ResultFiles(flags.out);
  }

  async play(plan: Plan, unbuilt: readonly Unbuilt[] = []): Promise<GameResult[]> {
    const { seed, files } = this;
    const total = plan.entrants.length * plan.levels.length * plan.games;
    const played: GameResult[] = [];
    const aftermath = (): string => {
      if (!files || played.length === 0) return '';
      files.writeTables(played, rank(played), unbuilt);
      return ` They are in ${files.folder}, with a ranking by those games alone.`;
    };
    const progress = total > 1 ? new Progress(total, aftermath) : undefined;
    const told = new Set<string>();
    const onResult = (result: GameResult): void => {
      const { name, fault } = result;
      // One is enough to mend the program by, and it may fail the same way a thousand times.
      if (progress && fault !== undefined && !told.has(name)) {
        told.add(name);
        showStatus('');
        complain(`${name} forfeits the seed ${result.seed} on ${result.level}. ${fault}`);
      }
      played.push(result);
      progress?.step();
    };
    const keep: Series['keep'] =
      (files ?? plan.keep) &&
      ((fixture, replay) => {
        plan.keep?.(fixture, replay);
        return files?.writeReplay(fixture, replay);
      });
    const { maxTurns } = this.flags;
    return playSeries({ ...plan, seed, maxTurns, onResult, keep }).finally(() => progress?.drop());
  }

  /** Writes the files and the JSON that were asked for. */
  record(games: readonly GameResult[], unbuilt: readonly Unbuilt[] = []): Standing[] {
    const standings = rank(games);
    this.files?.writeTables(games, standings, unbuilt);
    if (this.flags.json)
      process.stdout.write(`${asJson({ seed: this.seed, standings, unbuilt, games })}\n`);
    return standings;
  }

  sayWhereFilesAre(): void {
    if (this.files) complain(`ranking.csv, games.csv and the replays are in ${this.files.folder}.`);
  }

  checkWinRate(games: readonly GameResult[], unbuilt: readonly Unbuilt[] = []): void {
    const { minWinRate = 0 } = this.flags;
    const missed = [
      ...shortfalls(games, minWinRate),
      ...unbuilt.flatMap(({ name }) => (minWinRate > 0 ? `${name} did not play.` : [])),
    ];
    if (missed.length > 0) throw new Failure(missed.join('\n'));
  }
}
