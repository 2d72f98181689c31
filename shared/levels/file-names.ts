import { LEVEL_LIMITS, type LevelFormat } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { SAVE_AS_TEXT } from './decode.js';
import { fileOf, folderOf } from './paths.js';
import type { Problem } from './problem.js';

/** What a file's name says that it is. */
interface NamedFile {
  readonly name: string;
  readonly format: LevelFormat;
  /** The same for all the files of one level. */
  readonly level: string;
  readonly floor: number;
  readonly isDocument: boolean;
  /** It has no ending, as a compiled program has none. */
  readonly isBare: boolean;
}

export interface FileChoice {
  readonly ruleset: Ruleset;
  /** In floor order. */
  readonly names: readonly string[];
  /** Those that are the top floor: none if it cannot be read, and two if it is there twice. */
  readonly lastNames: readonly string[];
  readonly errors: readonly Problem[];
}

export function fileNameOf(format: LevelFormat, floor: number): string {
  return format.hasFloors ? `${format.fileStem}_${floor}` : `${format.fileStem}.txt`;
}

/**
 * `floor3` and `floor_3.txt.txt` count as floors, because ignoring them would quietly shorten the
 * level. Backups such as `floor_3~` and `floor_3 copy.txt` do not.
 */
function matchName(name: string, format: LevelFormat): NamedFile | undefined {
  const number = format.hasFloors ? '[ _-]?(\\d{1,9})' : '()';
  const pattern = `^${format.fileStem}${number}(?:\\.txt)*(\\.(?:rtf|docx?|odt|pages|pdf))?(?:\\.txt)?$`;
  const match = new RegExp(pattern, 'i').exec(fileOf(name));
  if (!match) return undefined;
  return {
    name,
    format,
    level: folderOf(name) + format.fileStem,
    floor: format.hasFloors ? Number(match[1]) : 1,
    isDocument: match[2] !== undefined,
    isBare: !match[0].includes('.'),
  };
}

/** What the file at `path` is to each game that it is named for. */
export function namings(rulesets: readonly Ruleset[], path: string): NamedFile[] {
  return rulesets.flatMap(({ format }) => matchName(path, format) ?? []);
}

export function isLevelFileName(rulesets: readonly Ruleset[], name: string): boolean {
  return name === fileOf(name) && namings(rulesets, name).length > 0;
}

/** Picks a level's files out of a folder's, for each game that they are named for. Floors win over a lone file. */
export function chooseFiles(
  rulesets: readonly Ruleset[],
  files: readonly { readonly name: string }[],
): FileChoice[] {
  const names = files.map(({ name }) => name);
  const choices = rulesets.flatMap((ruleset) => filesNamedFor(ruleset, names) ?? []);
  const withFloors = choices.filter(({ ruleset }) => ruleset.format.hasFloors);
  return withFloors.length > 0 ? withFloors : choices;
}

function filesNamedFor(ruleset: Ruleset, names: readonly string[]): FileChoice | undefined {
  const matches = names.toSorted().flatMap((name) => matchName(name, ruleset.format) ?? []);
  // A document beside its plain-text export is the author's draft, not a second floor.
  const plainFloors = new Set(matches.filter((file) => !file.isDocument).map((file) => file.floor));
  const files = matches
    .filter((file) => !file.isDocument || !plainFloors.has(file.floor))
    .sort((a, b) => a.floor - b.floor);
  const top = files.at(-1);
  if (!top) return undefined;
  if (files.length > LEVEL_LIMITS.floors) {
    const message = `There are ${files.length} floors; the limit is ${LEVEL_LIMITS.floors}.`;
    const errors = [fileProblem(top.name, 'too-large', message, 'Split the level.')];
    return { ruleset, names: [], lastNames: [], errors };
  }
  return {
    ruleset,
    names: files.filter((file) => !file.isDocument).map((file) => file.name),
    lastNames: files.filter(({ floor }) => floor === top.floor).map((file) => file.name),
    errors: checkNames(files, ruleset.format),
  };
}

function checkNames(files: readonly NamedFile[], format: LevelFormat): Problem[] {
  const problems: Problem[] = [];
  for (const [index, { name, floor, isDocument }] of files.entries()) {
    const previous = files[index - 1];
    const expected = (previous?.floor ?? 0) + 1;
    const report = (code: string, message: string, fix: string): void =>
      void problems.push(fileProblem(name, code, message, fix));
    if (isDocument)
      report('word-processor', 'This is a word-processor file, not plain text.', SAVE_AS_TEXT);
    if (previous?.floor === floor) {
      const message = `There are two files for one floor: "${previous.name}" and "${name}".`;
      report('duplicate-floor', message, 'Delete or rename one of them.');
    } else if (floor === 0) {
      report('floor-gap', 'Floors are numbered from 1, not 0.', 'Renumber the files.');
    } else if (floor !== expected) {
      const message = `There is a gap in the floor numbers: ${fileNameOf(format, expected)} is missing.`;
      const fix = 'Put all the floors in one folder, numbered from 1, and give that folder.';
      report('floor-gap', message, fix);
    }
  }
  return problems;
}

export function tooManyBytes(file: string): Problem {
  return fileProblem(
    file,
    'too-large',
    'The level is larger than 1 MiB, the limit.',
    'Check that this is the right file.',
  );
}

/** A problem with a file as a whole. */
export function fileProblem(file: string, code: string, message: string, fix: string): Problem {
  return { file, line: 1, column: 1, code, message, fix };
}
