import { LEVEL_LIMITS } from '../engine/level.js';
import type { Level } from '../engine/level.js';
import { present } from '../basics/result.js';
import type { Ruleset } from '../engine/ruleset.js';
import { RULESETS } from '../games/rulesets.js';
import { readBoard } from './board.js';
import type { ReadBoard } from './board.js';
import { countWalls } from './characters.js';
import { decodeFile, SAVE_AS_TEXT } from './decode.js';
import { chooseFiles, fileNameOf, fileProblem } from './file-names.js';
import type { FileChoice } from './file-names.js';
import { inFileOrder, Problems } from './problem.js';
import type { Problem } from './problem.js';

export interface LevelFile {
  readonly name: string;
  /** The bytes as saved, or text that is already decoded. */
  readonly content: Uint8Array | string;
}

export interface LevelReading {
  /** Present when there are no errors. */
  readonly level: Level | undefined;
  /** Null when the files do not show which game they are for. */
  readonly ruleset: string | null;
  readonly errors: readonly Problem[];
  readonly warnings: readonly Problem[];
  /** Each file's board as far as it could be made out, errors or not. */
  readonly boards: readonly (ReadBoard | undefined)[];
}

/**
 * The one reader behind the command line, `--levels` and uploads. It takes all the files of a
 * folder and ignores those that are no part of the level; a lone file may have any name.
 */
export function readLevel(name: string, files: readonly LevelFile[]): LevelReading {
  const byName = chooseFiles(files.map((file) => file.name));
  const chosen = byName ? byName.names.map((chosenName) => fileCalled(chosenName, files)) : files;
  if (!byName && files.length !== 1) return unreadable(noLevelFiles(name));
  if (chosen.reduce((sum, file) => sum + file.content.length, 0) > LEVEL_LIMITS.bytes) {
    return unreadable(tooManyBytes(chosen[0]?.name ?? name));
  }

  const choice = byName ?? chooseByContent(present(files[0], 'a lone file'));
  const { ruleset } = choice;
  const floors = chosen.map((file) =>
    readFloor(file, ruleset, choice.lastNames.includes(file.name)),
  );
  const errors = [
    ...choice.errors,
    ...floors.flatMap(({ problems }) => inFileOrder(problems.errors)),
  ];
  const level =
    errors.length === 0
      ? {
          name,
          ruleset: ruleset.id,
          floors: floors.map(({ board }) => present(board, 'a board').rows),
        }
      : undefined;
  const warnings = floors.flatMap(({ problems }) => inFileOrder(problems.warnings));
  return { level, ruleset: ruleset.id, errors, warnings, boards: floors.map(({ board }) => board) };
}

export function unreadable(problem: Problem): LevelReading {
  return { level: undefined, ruleset: null, errors: [problem], warnings: [], boards: [] };
}

export function tooManyBytes(file: string): Problem {
  return fileProblem(
    file,
    'too-large',
    'The level is larger than 1 MiB, the limit.',
    'Check that this is the right file.',
  );
}

export function noLevelFiles(name: string): Problem {
  const expected = RULESETS.map(({ format }) => fileNameOf(format, 1)).join(' or ');
  return fileProblem(
    name,
    'no-level',
    `There is no ${expected} here.`,
    "Give the level's own folder, or its one file. For a folder of levels, give each: FOLDER/*",
  );
}

function fileCalled(name: string, files: readonly LevelFile[]): LevelFile {
  return present(
    files.find((file) => file.name === name),
    `a file called ${name}`,
  );
}

function chooseByContent({ name, content }: LevelFile): FileChoice {
  const decoded = decodeFile(content);
  return {
    ruleset: guessRuleset(decoded.ok ? decoded.value : ''),
    names: [name],
    lastNames: [name],
    errors: [],
  };
}

/** The game whose walls are most used. Its starting letter settles a board that has none. */
export function guessRuleset(text: string): Ruleset {
  const score = ({ format }: Ruleset): number =>
    2 * countWalls(text, format) + Number(text.includes(format.signature));
  return RULESETS.reduce((best, other) => (score(other) > score(best) ? other : best));
}

function readFloor(
  file: LevelFile,
  { format }: Ruleset,
  isLast: boolean,
): { board?: ReadBoard | undefined; problems: Problems } {
  const problems = new Problems(file.name);
  const decoded = decodeFile(file.content);
  if (!decoded.ok) {
    problems.error(decoded.code, decoded.message, SAVE_AS_TEXT);
    return { problems };
  }
  const board = readBoard(decoded.value, format, problems);
  if (!board) return { problems };
  for (const finding of format.checkFloor(board.rows, isLast))
    problems.list(finding.severity, board.locate(finding));
  return { board, problems };
}
