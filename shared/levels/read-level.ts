import { required } from '../basics/result.js';
import { LEVEL_LIMITS } from '../engine/level.js';
import type { Level } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { readBoard } from './board.js';
import type { ReadBoard } from './board.js';
import { decodeFile, SAVE_AS_TEXT } from './decode.js';
import { chooseFiles, fileNameOf, fileProblem } from './file-names.js';
import type { FileChoice } from './file-names.js';
import { byId, likelyRulesets } from './guess.js';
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
export function readFiles(
  rulesets: readonly Ruleset[],
  name: string,
  files: readonly LevelFile[],
): LevelReading {
  const byName = chooseFiles(
    rulesets.toSorted(byId),
    files.map((file) => file.name),
  );
  if (byName.length === 0 && files.length !== 1) return unreadable(noLevelFiles(rulesets, name));
  const wanted = new Set(byName.flatMap(({ names }) => names));
  const chosen = byName.length > 0 ? [...wanted].map((each) => fileCalled(each, files)) : files;
  if (chosen.reduce((sum, file) => sum + file.content.length, 0) > LEVEL_LIMITS.bytes) {
    return unreadable(tooManyBytes(chosen[0]?.name ?? name));
  }

  const choices =
    byName.length > 0 ? byName : chooseByContent(rulesets, required(files[0], 'a lone file'));
  const [best, second] = choices
    .map((choice) => ({ ...choice, reading: readAs(choice, name, files) }))
    .sort((a, b) => a.reading.errors.length - b.reading.errors.length);
  const { reading, ruleset, names } = required(best, 'a game to read the files as');
  if (!second?.reading.level) return reading;
  const warning = fileProblem(
    names[0] ?? name,
    'two-games',
    `This is read as ${ruleset.guide.title}, though there is a level of ${second.ruleset.guide.title} here too.`,
    `For that one, give a folder that holds only ${fileNameOf(second.ruleset.format, 1)}.`,
  );
  return { ...reading, warnings: [warning, ...reading.warnings] };
}

/** The game that a text is most likely a level of. */
export function guessRuleset(rulesets: readonly Ruleset[], text: string): Ruleset {
  const likely = likelyRulesets(rulesets, text);
  const id = likely.length > 1 && readFiles(likely, '', [{ name: '', content: text }]).ruleset;
  return required(likely.find((ruleset) => ruleset.id === id) ?? likely[0], 'a game');
}

function readAs(choice: FileChoice, name: string, files: readonly LevelFile[]): LevelReading {
  const { ruleset } = choice;
  const floors = choice.names.map((file) =>
    readFloor(fileCalled(file, files), ruleset, choice.lastNames.includes(file)),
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
          floors: floors.map(({ board }) => required(board, 'a board').rows),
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

export function noLevelFiles(rulesets: readonly Ruleset[], name: string): Problem {
  const expected = [...new Set(rulesets.map(({ format }) => fileNameOf(format, 1)))].join(' or ');
  return fileProblem(
    name,
    'no-level',
    `There is no ${expected} here.`,
    "Give the level's own folder, or its one file. For a folder of levels, give each: FOLDER/*",
  );
}

function fileCalled(name: string, files: readonly LevelFile[]): LevelFile {
  return required(
    files.find((file) => file.name === name),
    `a file called ${name}`,
  );
}

function chooseByContent(rulesets: readonly Ruleset[], { name, content }: LevelFile): FileChoice[] {
  const decoded = decodeFile(content);
  return likelyRulesets(rulesets, decoded.ok ? decoded.value : '').map((ruleset) => ({
    ruleset,
    names: [name],
    lastNames: [name],
    errors: [],
  }));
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
