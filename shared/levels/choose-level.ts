// Which of the files in and below a folder are its level.
import type { Ruleset } from '../engine/ruleset.js';
import { withoutCopies } from './copies.js';
import { isProgram } from './decode.js';
import { chooseFiles, fileNameOf, fileProblem, namings } from './file-names.js';
import { isSearched, mayHoldLevel, SEARCH_LIMITS } from './listing.js';
import type { FoundFile, Listing } from './listing.js';
import { byFolder, folderOf } from './paths.js';
import type { Problem } from './problem.js';
import { isBoard, withoutStrays } from './strays.js';

export type Chosen = { readonly files: readonly FoundFile[] } | { readonly problem: Problem };

/** The codes of problems that concern the folder itself, and no file in it. */
export const FOLDER_PROBLEMS = ['no-level', 'several-levels', 'too-many-files'];

const MOST_NAMED = 10;

/** `name` is the folder's. The files that come back are all in one folder, and keep their paths. */
export function chooseLevel(
  rulesets: readonly Ruleset[],
  name: string,
  listing: Listing<FoundFile>,
): Chosen {
  const found = listing.files
    .filter((file) => isSearched(file.name))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const candidates = candidatesAmong(rulesets, found);
  if (candidates.length > 1) return { problem: severalLevels(name, candidates.map(placeOf)) };
  const [files] = candidates;
  // Nothing that was missed could take the place of a level at the top.
  if (listing.isPartial && (!files || placeOf(files) !== '')) return { problem: tooMany(name) };
  if (files) return unlessUnread(rulesets, files);

  // With no level to be had, a file that has the right name deserves to hear what is wrong with it.
  const others = found.filter((file) => !isLikelyProgram(rulesets, file));
  const stray = others.find((file) => namings(rulesets, file.name)[0]);
  if (stray) return unlessUnread(rulesets, [stray]);
  return {
    problem: others.find((file) => file.problem)?.problem ?? noLevel(rulesets, name, found),
  };
}

/** A file over the size limit is never read, so only its name can tell. */
function isLikelyProgram(rulesets: readonly Ruleset[], file: FoundFile): boolean {
  const isBare = namings(rulesets, file.name).some((naming) => naming.isBare);
  return isProgram(file.content) || (isBare && file.problem?.code === 'too-large');
}

function candidatesAmong(rulesets: readonly Ruleset[], found: readonly FoundFile[]): FoundFile[][] {
  const folders = [...byFolder(withoutStrays(rulesets, found))];
  const outermost = folders
    .filter(([path]) => !folders.some(([other]) => other !== path && path.startsWith(other)))
    .map(([, files]) => files);
  if (outermost.length <= 1) return outermost;
  const boards = outermost.filter((files) => files.some((file) => isBoard(rulesets, file)));
  return boards.length > 0 ? withoutCopies(rulesets, boards, (files) => files) : outermost;
}

function placeOf(files: readonly FoundFile[]): string {
  return folderOf(files[0]?.name ?? '');
}

function unlessUnread(rulesets: readonly Ruleset[], files: readonly FoundFile[]): Chosen {
  const needed = chooseFiles(rulesets, files).flatMap(({ names }) => names);
  const problem = files.find((file) => file.problem && needed.includes(file.name))?.problem;
  return problem ? { problem } : { files };
}

function severalLevels(name: string, folders: readonly string[]): Problem {
  return fileProblem(
    name,
    'several-levels',
    `There are different levels in ${folders.length} folders: ${listOf(folders)}.`,
    'Choose one by giving its own folder.',
  );
}

function tooMany(name: string): Problem {
  const { folders, files, bytes } = SEARCH_LIMITS;
  return fileProblem(
    name,
    'too-many-files',
    `There is too much here to search: the limits are ${folders} folders, and ${files} files or ${bytes / 2 ** 20} MiB that are named like a level.`,
    "Give the level's own folder.",
  );
}

function noLevel(rulesets: readonly Ruleset[], name: string, found: readonly FoundFile[]): Problem {
  const expected = [...new Set(rulesets.map(({ format }) => fileNameOf(format, 1)))].join(' or ');
  const paths = found.map((file) => file.name);
  const program = found.find((file) => namings(rulesets, file.name).length > 0);
  const kind = program?.problem ? 'too large for a level' : 'a compiled program';
  const others = paths.filter((path) => mayHoldLevel(rulesets, path));
  const hasText = others.some((path) => !/\.zip$/i.test(path));
  const sentences = [
    `There is no ${expected} here.`,
    program && `${listOf([program.name])} is ${kind}.`,
    others.length > 0 && `A level may be in ${listOf(others)}.`,
  ];
  return fileProblem(
    name,
    'no-level',
    sentences.filter(Boolean).join(' '),
    others.length > 0
      ? `Open one of them by itself${hasText ? `, or rename it to ${expected}` : ''}.`
      : `Sub-folders are searched ${SEARCH_LIMITS.depth} deep, apart from hidden and linked ones. Give the level's own folder, or its one file.`,
  );
}

function listOf(paths: readonly string[]): string {
  const named = paths.slice(0, MOST_NAMED).map((path) => JSON.stringify(path));
  const more = paths.length - named.length;
  return `${named.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
