// The tools in `levels/` work for any ruleset. These functions hand them a set's games.
import { refuse, type Result } from '../basics/result.js';
import type { Level } from '../engine/level.js';
import { readDrawing, type Drawing } from '../levels/drawn.js';
import { generateFor, type LevelOrder } from '../levels/generate.js';
import { handoutProblems } from '../levels/handout.js';
import { formatProblem, type Problem } from '../levels/problem.js';
import { readFiles, type LevelFile, type LevelReading } from '../levels/read-level.js';
import { reportOn, type Report } from '../levels/report.js';
import { writeFiles } from '../levels/write-level.js';
import type { GameSet } from './game-set.js';

export function readLevel(
  gameSet: GameSet,
  name: string,
  files: readonly LevelFile[],
): LevelReading {
  return readFiles(gameSet.forLevels, name, files);
}

export function drawLevel(gameSet: GameSet, drawing: Drawing, name = 'level'): Level {
  const { level, errors } = readDrawing(gameSet.forLevels, name, drawing);
  if (!level) throw new Error(`The level has errors:\n${errors.map(formatProblem).join('\n')}`);
  return level;
}

export function checkLevel(gameSet: GameSet, reading: LevelReading, steps?: number): Report {
  return reportOn(reading.level && gameSet.findForLevels(reading.level.ruleset), reading, steps);
}

/** The reading, refused if it has anything that the handout does not allow. The handout has no warnings. */
export function holdToHandout(gameSet: GameSet, reading: LevelReading): LevelReading {
  const format = gameSet.findForLevels(reading.ruleset)?.format;
  const isNew = ({ file, line, column, code }: Problem): boolean =>
    !reading.errors.some(
      (known) =>
        known.file === file &&
        known.code === code &&
        known.line === line &&
        known.column === column,
    );
  const more = format ? handoutProblems(format, reading).filter(isNew) : [];
  const errors = [...reading.errors, ...more, ...reading.warnings];
  return errors.length === 0 ? reading : { ...reading, level: undefined, errors, warnings: [] };
}

export function writeLevel(gameSet: GameSet, level: Level): { name: string; content: string }[] {
  return writeFiles(
    (gameSet.findForLevels(level.ruleset) ?? gameSet.rulesetOf(level)).format,
    level,
  );
}

export function generateLevel(gameSet: GameSet, order: LevelOrder): Result<Level, 'bad-options'> {
  const ruleset = gameSet.findForLevels(order.ruleset);
  return ruleset
    ? generateFor(ruleset, order)
    : refuse('bad-options', `The games are: ${gameSet.rulesets.map(({ id }) => id).join(', ')}.`);
}
