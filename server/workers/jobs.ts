// What the worker threads run. Arguments and results are copied, so they are plain data.
import { required, unwrap } from '@mazecast/shared/basics/result';
import type { Editions } from '@mazecast/shared/engine/edition';
import type { OddsTable } from '@mazecast/shared/engine/odds';
import type { GameRecord, GameSetup } from '@mazecast/shared/engine/record';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { checkLevel, readLevel } from '@mazecast/shared/games/levels';
import { restoreGame } from '@mazecast/shared/games/playing';
import { generateFor } from '@mazecast/shared/levels/generate';
import type { LevelFile } from '@mazecast/shared/levels/read-level';
import { reviewGame } from '@mazecast/shared/odds/review';
import { packMarks, type MarksJob } from './marks.js';
import { writeWorkbook, type Sheet } from './workbook.js';

/** Fifty files of noise would otherwise make a report of ten megabytes. */
const MOST_PROBLEMS = 2000;

export function check(
  games: GameSet,
  job: { name: string; files: readonly LevelFile[]; steps: number; editions?: Editions },
) {
  const gameSet = games.withEditions(job.editions ?? {});
  const reading = readLevel(gameSet, job.name, job.files);
  const report = checkLevel(gameSet, reading, job.steps);
  const [errors, warnings] = [
    report.errors.slice(0, MOST_PROBLEMS),
    report.warnings.slice(0, MOST_PROBLEMS),
  ];
  return { level: reading.level, report: { ...report, errors, warnings } };
}

export function generate(
  gameSet: GameSet,
  job: { ruleset: string; seed: string; inHaste: boolean; editions?: Editions },
) {
  return generateFor(
    required(gameSet.withEditions(job.editions ?? {}).findForLevels(job.ruleset), 'a known game'),
    job,
    job.inHaste,
  );
}

export function solve(gameSet: GameSet, setup: Omit<GameSetup, 'seed' | 'position'>): OddsTable {
  const { ruleset, state } = unwrap(restoreGame(gameSet, { ...setup, seed: '' }));
  return required(ruleset.odds, 'a ruleset with odds').solve(state);
}

export function review(
  gameSet: GameSet,
  { records, table }: { records: readonly GameRecord[]; table: OddsTable },
) {
  return records.map((record) => reviewGame(unwrap(restoreGame(gameSet, record)), record, table));
}

export const workbook = (_gameSet: GameSet, sheet: Sheet) => writeWorkbook(sheet);

export const marks = (_gameSet: GameSet, job: MarksJob) => packMarks(job);
