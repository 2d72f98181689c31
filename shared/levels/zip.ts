import { unzipSync, type UnzipFileInfo } from 'fflate';
import { LEVEL_LIMITS } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { chooseLevel, type Chosen } from './choose-level.js';
import { fileProblem, tooManyBytes } from './file-names.js';
import { isSearched, planReading, SEARCH_LIMITS } from './listing.js';
import { fileOf } from './paths.js';
import type { Problem } from './problem.js';
import type { LevelFile } from './read-level.js';

const LARGEST_ZIP = 200 * 2 ** 20;
/** With those in `.git` and the like, which are not searched. */
const MOST_ENTRIES = 100_000;
const ZIP_ALONE = "Zip the level's own folder, or unpack the zip and give that folder.";
/** The documents of Word, LibreOffice and Pages are zips too. */
const DOCUMENT_NAME = /\.(docx|odt|pages)$/i;
const DOCUMENT_PART = /^(\[Content_Types\]\.xml|mimetype|Index\/Document\.iwa)$/;

/** A zip may hold a whole hand-in, of which the level is a small part. */
export function mostBytesOf(name: string): number {
  return /\.zip$/i.test(name) ? LARGEST_ZIP : LEVEL_LIMITS.bytes;
}

/** For a lone file that has more than `mostBytesOf` allows. */
export function tooLargeToOpen(name: string): Problem {
  return mostBytesOf(name) === LARGEST_ZIP
    ? fileProblem(name, 'too-large', 'The zip is larger than 200 MiB, the limit.', ZIP_ALONE)
    : tooManyBytes(name);
}

/**
 * The files of the one level in a zip, found as in a folder. Nothing else is unpacked.
 * A file that is no zip, or is a zipped document, gives undefined and is left to the reader.
 */
export function unzipLevel(
  rulesets: readonly Ruleset[],
  { name, content }: LevelFile,
): Chosen | undefined {
  if (typeof content === 'string' || !isZip(content) || DOCUMENT_NAME.test(name)) return undefined;
  const refused = (code: string, message: string, fix: string): Chosen => ({
    problem: fileProblem(name, code, message, fix),
  });
  try {
    const entries = listEntries(content);
    if (entries.some((entry) => DOCUMENT_PART.test(entry.name))) return undefined;
    const searched = entries.filter((entry) => isSearched(entry.name) && fileOf(entry.name) !== '');
    if (entries.length > MOST_ENTRIES || searched.length > SEARCH_LIMITS.files)
      return refused('too-large', `The zip has more than ${SEARCH_LIMITS.files} files.`, ZIP_ALONE);

    // An entry that lies about its size is harmless: fflate unpacks no more than was claimed.
    const listed = searched.map((entry) => ({
      name: entry.name,
      size: Math.max(entry.size, entry.originalSize),
    }));
    const { toRead, unread, isPartial } = planReading(rulesets, { files: listed });
    // A zip can have two entries of one name, of which only one was counted.
    const wanted = new Set(toRead.map((file) => file.name));
    for (const file of unread) wanted.delete(file.name);
    const unpacked = unzipSync(content, { filter: (entry) => wanted.has(entry.name) });
    const read = Object.entries(unpacked).map(([path, data]) => ({ name: path, content: data }));
    const chosen = chooseLevel(rulesets, name, { files: [...read, ...unread], isPartial });
    if (!('problem' in chosen)) return chosen;
    if (chosen.problem.code === 'too-large') return { problem: tooManyBytes(name) };
    const { code, fix = '' } = chosen.problem;
    return {
      problem: {
        ...chosen.problem,
        fix: code === 'no-level' ? `Unpack the zip. ${fix}` : ZIP_ALONE,
      },
    };
  } catch {
    return refused(
      'bad-zip',
      'This zip cannot be unpacked: it is damaged, locked, or packed in an unusual way.',
      'Download it again, or unpack it and give the folder.',
    );
  }
}

/** An empty zip begins with its closing record. */
function isZip(bytes: Uint8Array): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(String.fromCharCode(...bytes.subarray(0, 4)));
}

/** Stops at one entry too many, since a zip can claim to have billions. */
function listEntries(zip: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  const filter = (entry: UnzipFileInfo): boolean => {
    if (entries.push(entry) > MOST_ENTRIES) throw new RangeError('too many entries');
    return false;
  };
  try {
    unzipSync(zip, { filter });
  } catch (error) {
    if (entries.length <= MOST_ENTRIES) throw error;
  }
  return entries;
}
