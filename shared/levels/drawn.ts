import type { Ruleset } from '../engine/ruleset.js';
import { fileNameOf } from './file-names.js';
import { guessRuleset, readFiles, type LevelReading } from './read-level.js';

/** A maze or a single floor as one text, or a dungeon as one text for each floor. */
export type Drawing = string | readonly string[];

export function readDrawing(
  rulesets: readonly Ruleset[],
  name: string,
  drawing: Drawing,
): LevelReading {
  const floors = typeof drawing === 'string' ? [drawing] : drawing;
  const withFloors = rulesets.filter(({ format }) => format.hasFloors);
  const stacked = floors.length > 1 && guessRuleset(withFloors, floors[0] ?? '');
  // A lone drawing gets a name that suggests no game, so that its tiles decide.
  const nameOf = (index: number): string =>
    stacked ? fileNameOf(stacked.format, index + 1) : `${name} (drawn)`;
  const files = floors.map((content, index) => ({ name: nameOf(index), content }));
  return readFiles(rulesets, name, files);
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
