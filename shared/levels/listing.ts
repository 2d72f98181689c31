// Which of a folder's files are worth looking at, before any of them is read.
import { LEVEL_LIMITS } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { isLevelFileName, namings, tooManyBytes } from './file-names.js';
import { fileOf, foldersAbove } from './paths.js';
import type { Problem } from './problem.js';

/** `bytes` has room for a level, its copies, and a few programs that are named like it. */
export const SEARCH_LIMITS = {
  depth: 8,
  folders: 1000,
  files: 1000,
  bytes: 8 * LEVEL_LIMITS.bytes,
};

const TOOLS_FOLDER = /^(\.[^.].*|__MACOSX|__pycache__|node_modules|venv)$/s;

export interface ListedFile {
  /** Its path from the folder that was given. */
  readonly name: string;
  readonly size: number;
  /** Why it cannot be read. That matters only if it turns out to be part of the level. */
  readonly problem?: Problem | undefined;
}

export interface FoundFile extends Omit<ListedFile, 'size'> {
  readonly content: Uint8Array | string;
}

export interface Listing<File> {
  readonly files: readonly File[];
  /** Whether a limit ended the search, so that a level may have been missed. */
  readonly isPartial?: boolean | undefined;
}

export function isSearched(path: string): boolean {
  const folders = foldersAbove(path);
  return folders.length <= SEARCH_LIMITS.depth && !folders.some((name) => TOOLS_FOLDER.test(name));
}

/** A file that is read only when it is given by itself, and is worth a mention where no level is found. */
export function mayHoldLevel(rulesets: readonly Ruleset[], path: string): boolean {
  const name = fileOf(path).toLowerCase();
  const words = ['level', 'map', ...rulesets.map(({ format }) => format.fileStem)];
  const isText = name.endsWith('.txt') && words.some((word) => name.includes(word));
  return !name.startsWith('.') && (isText || name.endsWith('.zip'));
}

/** Parts the files that must be read from those of which the name is enough, and leaves out the rest. */
export function planReading<File extends ListedFile>(
  rulesets: readonly Ruleset[],
  listing: Listing<File>,
): { toRead: File[]; unread: FoundFile[]; isPartial: boolean } {
  const [toRead, unread]: [File[], FoundFile[]] = [[], []];
  let isPartial = listing.isPartial ?? false;
  let room = SEARCH_LIMITS.bytes;
  const isBelow = ({ name }: File): number => Number(name !== fileOf(name));
  const inOrder = listing.files
    .filter(({ name }) => isSearched(name))
    .sort((a, b) => isBelow(a) - isBelow(b) || a.size - b.size);
  for (const file of inOrder) {
    const { name, size, problem } = file;
    const isPlain = namings(rulesets, name).some(({ isDocument }) => !isDocument);
    if (problem || !isPlain) {
      if (problem || isListed(rulesets, name)) unread.push({ name, content: '', problem });
    } else if (size > Math.min(room, LEVEL_LIMITS.bytes)) {
      isPartial ||= size <= LEVEL_LIMITS.bytes;
      unread.push({ name, content: '', problem: tooManyBytes(name) });
    } else {
      room -= size;
      toRead.push(file);
    }
  }
  return { toRead, unread, isPartial };
}

/** Reads what `planReading` asks for, one file at a time. */
export async function readListed<File extends ListedFile>(
  rulesets: readonly Ruleset[],
  listing: Listing<File>,
  read: (file: File) => Promise<FoundFile>,
): Promise<Listing<FoundFile>> {
  const { toRead, unread: files, isPartial } = planReading(rulesets, listing);
  for (const file of toRead) files.push(await read(file));
  return { files, isPartial };
}

export function isListed(rulesets: readonly Ruleset[], path: string): boolean {
  return isLevelFileName(rulesets, fileOf(path)) || mayHoldLevel(rulesets, path);
}
