// The tools in `levels/` work for any ruleset. These functions hand them the listed games.
import { refuse } from '../basics/result.js';
import type { Result } from '../basics/result.js';
import type { Level } from '../engine/level.js';
import { readDrawing } from '../levels/drawn.js';
import type { Drawing } from '../levels/drawn.js';
import { generateFor } from '../levels/generate.js';
import type { LevelOrder } from '../levels/generate.js';
import { handoutProblems } from '../levels/handout.js';
import { formatProblem } from '../levels/problem.js';
import type { Problem } from '../levels/problem.js';
import { readFiles } from '../levels/read-level.js';
import type { LevelFile, LevelReading } from '../levels/read-level.js';
import { reportOn } from '../levels/report.js';
import type { Report } from '../levels/report.js';
import { writeFiles } from '../levels/write-level.js';
import { findRuleset, rulesetOf, RULESETS } from './rulesets.js';

/** Takes a folder's files and ignores those that are no part of the level. A lone file may have any name. */
export function readLevel(name: string, files: readonly LevelFile[]): LevelReading {
  return readFiles(RULESETS, name, files);
}

/** For levels written into a program, where a mistake is a bug: it throws with every problem. */
export function drawLevel(drawing: Drawing, name = 'level'): Level {
  const { level, errors } = readDrawing(RULESETS, name, drawing);
  if (!level) throw new Error(`The level has errors:\n${errors.map(formatProblem).join('\n')}`);
  return level;
}

/** All that `mazecast check` says about a level. Its searches give up after about `steps`. */
export function checkLevel(reading: LevelReading, steps?: number): Report {
  return reportOn(reading.level && rulesetOf(reading.level), reading, steps);
}

/** The reading, refused if it has anything that the handout does not allow. The handout has no warnings. */
export function holdToHandout(reading: LevelReading): LevelReading {
  const format = findRuleset(reading.ruleset ?? '')?.format;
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

/** A level as the plain files that a student would write. */
export function writeLevel(level: Level): { name: string; content: string }[] {
  return writeFiles(rulesetOf(level).format, level);
}

/** The same order always gives the same level. */
export function generateLevel(order: LevelOrder): Result<Level, 'bad-options'> {
  const ruleset = findRuleset(order.ruleset);
  return ruleset
    ? generateFor(ruleset, order)
    : refuse('bad-options', `The games are: ${RULESETS.map(({ id }) => id).join(', ')}.`);
}
