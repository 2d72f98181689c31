import { required } from '../basics/result.js';
import { inverseOf, spelledRows } from '../engine/edition.js';
import { LEVEL_LIMITS, type Level } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { readBoard, type ReadBoard } from './board.js';
import { chooseLevel, type Chosen } from './choose-level.js';
import { decodeFile, SAVE_AS_TEXT } from './decode.js';
import {
  chooseFiles,
  fileNameOf,
  fileProblem,
  isLevelFileName,
  tooManyBytes,
  type FileChoice,
} from './file-names.js';
import { FOREIGN_CODES, foreignProblem } from './foreign.js';
import { byId, likelyRulesets } from './guess.js';
import { inFileOrder, Problems, withoutRepeats, type Problem } from './problem.js';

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
 * The one reader behind the command line, `--levels` and uploads. It takes all the files of a folder,
 * named by their paths in it, and ignores those that are no part of the level. A lone file may have any name.
 */
export function readFiles(
  rulesets: readonly Ruleset[],
  name: string,
  files: readonly LevelFile[],
): LevelReading {
  const [lone] = files.length === 1 ? files : [];
  if (!lone) return readChosen(rulesets, name, chooseLevel(rulesets, name, { files }));
  if (isLevelFileName(rulesets, lone.name)) return readChosen(rulesets, name, { files });
  if (lone.content.length > LEVEL_LIMITS.bytes) return unreadable(tooManyBytes(lone.name));
  return readBest(rulesets, name, files, chooseByContent(rulesets, lone));
}

/** Reads the files that `chooseLevel` has picked. */
export function readChosen(
  rulesets: readonly Ruleset[],
  name: string,
  chosen: Chosen,
): LevelReading {
  if ('problem' in chosen) return unreadable(chosen.problem);
  const { files } = chosen;
  const choices = chooseFiles(rulesets.toSorted(byId), files);
  const wanted = [...new Set(choices.flatMap(({ names }) => names))];
  const bytes = wanted.reduce((sum, each) => sum + fileCalled(each, files).content.length, 0);
  if (bytes > LEVEL_LIMITS.bytes) return unreadable(tooManyBytes(wanted[0] ?? name));
  return readBest(rulesets, name, files, choices);
}

function readBest(
  rulesets: readonly Ruleset[],
  name: string,
  files: readonly LevelFile[],
  choices: readonly FileChoice[],
): LevelReading {
  // The one error of a file that is not this game's is worse than any number of typos.
  const faultsOf = ({ ruleset, errors }: LevelReading): number =>
    ruleset === null ? Number.MAX_SAFE_INTEGER : errors.length;
  const [best, second] = choices
    .map((choice) => ({ ...choice, reading: readAs(rulesets, choice, name, files) }))
    .sort((a, b) => faultsOf(a.reading) - faultsOf(b.reading));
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

function readAs(
  rulesets: readonly Ruleset[],
  choice: FileChoice,
  name: string,
  files: readonly LevelFile[],
): LevelReading {
  const { ruleset } = choice;
  const floors = choice.names.map((file) =>
    readFloor(rulesets, fileCalled(file, files), ruleset, choice.lastNames.includes(file)),
  );
  const foreign = floors.flatMap(({ problems }) =>
    problems.errors.filter(({ code }) => FOREIGN_CODES.includes(code)),
  );
  if (foreign[0] && foreign.length === floors.length) return unreadable(foreign[0]);
  const errors = [
    ...choice.errors,
    ...floors.flatMap(({ problems }) => withoutRepeats(inFileOrder(problems.errors))),
  ];
  const level =
    errors.length === 0
      ? {
          name,
          ruleset: ruleset.id,
          floors: floors.map(({ board }) =>
            spelledRows(required(board, 'a board').rows, inverseOf(ruleset.format.spelling)),
          ),
        }
      : undefined;
  const warnings = floors.flatMap(({ problems }) => inFileOrder(problems.warnings));
  return { level, ruleset: ruleset.id, errors, warnings, boards: floors.map(({ board }) => board) };
}

export function unreadable(problem: Problem): LevelReading {
  return { level: undefined, ruleset: null, errors: [problem], warnings: [], boards: [] };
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
  rulesets: readonly Ruleset[],
  file: LevelFile,
  ruleset: Ruleset,
  isLast: boolean,
): { board?: ReadBoard | undefined; problems: Problems } {
  const problems = new Problems(file.name);
  const decoded = decodeFile(file.content);
  if (!decoded.ok) {
    problems.error(decoded.code, decoded.message, SAVE_AS_TEXT);
    return { problems };
  }
  const { format } = ruleset;
  const board = readBoard(decoded.value, format, problems);
  if (board)
    for (const finding of format.checkFloor(board.rows, isLast))
      problems.list(finding.severity, board.locate(finding));
  const foreign =
    problems.errors.length > 0 &&
    foreignProblem(rulesets.toSorted(byId), ruleset, file.name, decoded.value);
  if (!foreign) return { board, problems };
  const only = new Problems(file.name);
  only.list('error', foreign);
  return { problems: only };
}
