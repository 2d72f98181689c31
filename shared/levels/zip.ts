import { unzipSync } from 'fflate';
import type { UnzipFileInfo } from 'fflate';
import { LEVEL_LIMITS } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';
import { fileProblem, isLevelFileName } from './file-names.js';
import type { Problem } from './problem.js';
import { noLevelFiles, tooManyBytes } from './read-level.js';
import type { LevelFile } from './read-level.js';

const MOST_ENTRIES = 1000;
/** The documents of Word, LibreOffice and Pages are zips too. */
const DOCUMENT_NAME = /\.(docx|odt|pages)$/i;
const DOCUMENT_PART = /^(\[Content_Types\]\.xml|mimetype|Index\/Document\.iwa)$/;

export type Unzipped = { readonly files: LevelFile[] } | { readonly problem: Problem };

/**
 * The files of the one level in a zip, at whatever depth. Nothing else is unpacked.
 * A file that is no zip, or is a zipped document, gives undefined and is left to the reader.
 */
export function unzipLevel(
  rulesets: readonly Ruleset[],
  { name, content }: LevelFile,
): Unzipped | undefined {
  if (typeof content === 'string' || !isZip(content) || DOCUMENT_NAME.test(name)) return undefined;
  const refused = (code: string, message: string, fix: string): Unzipped => ({
    problem: fileProblem(name, code, message, fix),
  });
  const zipAlone = "Zip the level's own folder, or unpack the zip and give that folder.";
  try {
    const entries = listEntries(content);
    if (entries.some((entry) => DOCUMENT_PART.test(entry.name))) return undefined;
    if (entries.length > MOST_ENTRIES)
      return refused('too-large', `The zip has more than ${MOST_ENTRIES} entries.`, zipAlone);

    const wanted = entries.filter((entry) => isLevelFileName(rulesets, fileOf(entry.name)));
    const folders = new Set(wanted.map((entry) => entry.name.replace(/[^/\\]*$/, '')));
    if (folders.size === 0) return { problem: { ...noLevelFiles(rulesets, name), fix: zipAlone } };
    if (folders.size > 1)
      return refused('bad-zip', `The zip has levels in ${folders.size} folders.`, zipAlone);
    // An entry that lies about its size is harmless: fflate unpacks no more than was claimed.
    const bytes = wanted.reduce((sum, entry) => sum + Math.max(entry.size, entry.originalSize), 0);
    if (bytes > LEVEL_LIMITS.bytes) return { problem: tooManyBytes(name) };

    const paths = new Set(wanted.map((entry) => entry.name));
    const unpacked = unzipSync(content, { filter: (entry) => paths.has(entry.name) });
    return {
      files: Object.entries(unpacked).map(([path, data]) => ({
        name: fileOf(path),
        content: data,
      })),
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

/** Windows PowerShell writes paths with backslashes. */
function fileOf(path: string): string {
  return path.replace(/^.*[/\\]/s, '');
}
