// What the worker threads run. Arguments and results are copied, so they are plain data.
import { generateLevel } from '../../shared/engine/generate.js';
import type { Level } from '../../shared/engine/level.js';
import type { GameRecord } from '../../shared/engine/record.js';
import { present } from '../../shared/engine/result.js';
import type { GameOptions } from '../../shared/engine/ruleset.js';
import type { OddsTable } from '../../shared/odds/model.js';
import { reviewGame } from '../../shared/odds/review.js';
import { rulesetOf } from '../../shared/rulesets.js';
import { readLevel } from '../../shared/text/read-level.js';
import type { LevelFile } from '../../shared/text/read-level.js';
import { checkLevel } from '../../shared/text/report.js';

export function check({ name, files }: { name: string; files: readonly LevelFile[] }) {
  const reading = readLevel(name, files);
  return { level: reading.level, report: checkLevel(reading) };
}

export const generate = generateLevel;

export function solve({ level, options }: { level: Level; options: GameOptions }): OddsTable {
  const ruleset = rulesetOf(level);
  return present(ruleset.odds, 'a ruleset with odds').solve(ruleset.start(level, options));
}

export function review({ record, table }: { record: GameRecord; table: OddsTable }) {
  return reviewGame(record, table);
}
