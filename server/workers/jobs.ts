// What the worker threads run. Arguments and results are copied, so they are plain data.
import { generateLevel } from '@mazecast/shared/levels/generate';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameRecord } from '@mazecast/shared/engine/record';
import { present } from '@mazecast/shared/basics/result';
import type { GameOptions } from '@mazecast/shared/engine/ruleset';
import type { OddsTable } from '@mazecast/shared/odds/model';
import { reviewGame } from '@mazecast/shared/odds/review';
import { rulesetOf } from '@mazecast/shared/games/rulesets';
import { readLevel } from '@mazecast/shared/levels/read-level';
import type { LevelFile } from '@mazecast/shared/levels/read-level';
import { checkLevel } from '@mazecast/shared/levels/report';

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
