import { existsSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { causeOf } from '@mazecast/shared/basics/errors';
import { ARCHIVE } from '../basics/paths.js';
import { machineFaultIn, Unusable } from '../basics/unusable.js';
import { HAND_IN_LIMITS, LEFT_OUT, LINKED, TOO_LARGE } from '../files/folder.js';
import type { Scratch } from '../files/scratch.js';
import { likelihoodOf } from '../languages/likelihood.js';
import { SOURCE_FILE } from '../languages/list.js';
import { LOCKED, type Entry } from './entry.js';

/** As a course site's zip that holds the student's zip, which holds another. */
const MOST_LAYERS = 3;
const MOST_ARCHIVES = 20;
/** No game fits into less, so such source is a helper script. */
const LEAST_GAME_BYTES = 400;
/** With those that are left out, which cost time too. */
const MOST_ENTRIES = 200_000;
const LETTERS_LOST =
  'In the names of its files, each letter outside ASCII became "_". If one of them matters, pack it as a zip.';

/** `path` is a folder, an archive, or one source file. */
export async function unpack(
  scratch: Scratch,
  path: string,
  linksLibraries: boolean,
): Promise<void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Unusable('There is no such folder or file.');
  if (stats.isDirectory()) scratch.copyFrom(path, linksLibraries);
  else if (stats.isFile() && SOURCE_FILE.test(path))
    scratch.put(join(scratch.folder, basename(path)), scratch.bytesOf(path));
  else if (stats.isFile()) await unpackArchive(scratch, path, scratch.folder, 'It');
  else throw new Unusable('It is neither a folder nor a file.');
  await unpackInner(scratch);
}

/** An archive beside a program is more likely its backup than the hand-in. */
async function unpackInner(scratch: Scratch): Promise<void> {
  for (let layers = 0; ; layers++) {
    const files = scratch.files();
    const archives = files.filter((path) => ARCHIVE.test(path));
    if (archives.length === 0) return;
    const sources = files.filter((path) => SOURCE_FILE.test(path));
    if (sources.length > 0 && (layers > 0 || !isOutshone(scratch, sources, archives))) {
      for (const name of archives.map((path) => scratch.nameOf(path))) {
        scratch.passedOver.push(name);
        scratch.changes.push(`${name} was not opened, because there is source beside it.`);
      }
      return;
    }
    if (layers === MOST_LAYERS || archives.length > MOST_ARCHIVES)
      throw new Unusable(
        `It holds too many archives: a hand-in may have ${MOST_ARCHIVES}, packed up to ${MOST_LAYERS} deep.`,
      );
    for (const path of archives) {
      const [name, plain] = [scratch.nameOf(path), path.replace(ARCHIVE, '')];
      const isTaken = statSync(plain, { throwIfNoEntry: false }) !== undefined;
      await unpackArchive(scratch, path, isTaken ? `${path} unpacked` : plain, name);
      scratch.put(path);
      scratch.changes.push(`${name} was unpacked.`);
    }
  }
}

/** Whether the source is only a draft or a helper script, beside an archive whose name says nothing against it. */
function isOutshone(
  scratch: Scratch,
  sources: readonly string[],
  archives: readonly string[],
): boolean {
  const isSpare = (path: string): boolean => likelihoodOf(scratch.nameOf(path)) < 0;
  const bytes = sources.reduce((sum, path) => sum + statSync(path).size, 0);
  return !archives.every(isSpare) && (sources.every(isSpare) || bytes < LEAST_GAME_BYTES);
}

async function unpackArchive(
  scratch: Scratch,
  path: string,
  folder: string,
  name: string,
): Promise<void> {
  try {
    const { entriesOf } = await readerFor(scratch.headOf(path), statSync(path).size);
    let count = 0;
    for await (const entry of entriesOf(path)) {
      if (++count > MOST_ENTRIES)
        throw new Error(`it has more than ${MOST_ENTRIES.toLocaleString('en')} entries`);
      await unpackEntry(scratch, entry, folder);
    }
  } catch (error) {
    if (error instanceof Unusable) throw error;
    const cause = causeOf(error).replace(/\.$/, '');
    const fault: Unusable | undefined = machineFaultIn(error);
    throw fault ?? new Unusable(`${name} cannot be unpacked: ${cause}.`);
  }
}

/** By the first bytes, since endings are often wrong. Loaded on demand, since most hand-ins need none. */
function readerFor(head: string, size: number) {
  if (head.startsWith('504b')) return import('./zip.js');
  if (size > HAND_IN_LIMITS.bytes) throw new Unusable(TOO_LARGE);
  return /^(377abcaf|52617221|425a68|fd377a58)/.test(head)
    ? import('./other-archives.js')
    : import('./tar.js');
}

async function unpackEntry(scratch: Scratch, entry: Entry, folder: string): Promise<void> {
  const steps = entry.name.split(/[\\/]/);
  if (steps.includes('..')) throw new Error(`it has an invalid relative path, ${entry.name}`);
  if (!entry.isFile || steps.some((step) => LEFT_OUT.test(step) || LINKED.test(step))) return;
  if (entry.isEncrypted) throw new Error(LOCKED);
  scratch.admit(entry.size);
  let path = join(folder, ...steps);
  if (entry.hasLostLetters) {
    const ending = extname(path);
    const stem = path.slice(0, path.length - ending.length);
    for (let number = 2; existsSync(path); number++) path = `${stem}${number}${ending}`;
    if (!scratch.changes.includes(LETTERS_LOST)) scratch.changes.push(LETTERS_LOST);
  }
  scratch.put(path, await entry.read(), entry.canRun ? 0o755 : undefined);
}
