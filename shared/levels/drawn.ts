import type { Level } from '../engine/level.js';
import { RULESETS } from '../games/rulesets.js';
import { fileNameOf } from './file-names.js';
import { formatProblem } from './problem.js';
import { readLevel } from './read-level.js';
import type { LevelFile } from './read-level.js';

/** A maze or a single floor as one text, or a dungeon as one text for each floor. */
export type Drawing = string | readonly string[];

export function filesOf(name: string, drawing: Drawing): LevelFile[] {
  const floors = typeof drawing === 'string' ? [drawing] : drawing;
  const stacked = RULESETS.find(({ format }) => format.hasFloors);
  // A lone drawing gets a name that suggests no game, so that its tiles decide.
  const nameOf = (index: number): string =>
    stacked && floors.length > 1 ? fileNameOf(stacked.format, index + 1) : `${name} (drawn)`;
  return floors.map((content, index) => ({ name: nameOf(index), content }));
}

/** For levels written into a program, where a mistake is a bug: it throws with every problem. */
export function drawLevel(drawing: Drawing, name = 'level'): Level {
  const { level, errors } = readLevel(name, filesOf(name, drawing));
  if (!level) throw new Error(`The level has errors:\n${errors.map(formatProblem).join('\n')}`);
  return level;
}

/** The rows of a drawing, without its indentation or the blank lines around it. */
export function drawnRows(drawing: string | readonly string[]): string[] {
  const lines = (typeof drawing === 'string' ? drawing.split(/\r?\n/) : drawing).map((line) =>
    line.trimEnd(),
  );
  const rows = lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
  const indent = Math.min(...rows.filter(Boolean).map((row) => row.search(/\S/)));
  return rows.map((row) => row.slice(indent));
}
