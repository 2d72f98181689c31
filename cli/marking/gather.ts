// Turns what `mark` is given into hand-ins: those of a course site's download, and any other as it is.
import { createHash } from 'node:crypto';
import {
  constants,
  copyFileSync,
  createReadStream,
  mkdirSync,
  mkdtempSync,
  statSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { atLatestOnExit } from '@mazecast/runner/basics/clean-up';
import { Unusable } from '@mazecast/runner/basics/unusable';
import { newTemporaryFolder, removeAll } from '@mazecast/runner/files/leftovers';
import { listDownload, listFolder, unzipDownload } from '@mazecast/runner/unpacking/download';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import {
  isDownload,
  isNote,
  readPile,
  type Bundle,
  type Pile,
} from '@mazecast/shared/marking/pile';
import { readSiteName } from '@mazecast/shared/marking/sites';
import { Failure } from '../failure.js';

export interface HandIn {
  /** As the marker would call it. */
  readonly path: string;
  readonly bundle?: Bundle;
  /** Where the referee finds it. */
  readonly place: string;
}

/** A file of a download: where it lies, and the path by which the marker knows the download. */
interface Found {
  readonly place: string | Error;
  readonly base: string;
}

export async function gather(
  given: readonly string[],
): Promise<{ handIns: HandIn[]; pile: Pile | undefined }> {
  let temporary: string | undefined;
  const newFolder = (): string => {
    const top = (temporary ??= newTemporaryFolder());
    return mkdtempSync(join(top, 'part-'));
  };
  atLatestOnExit(() => temporary && removeAll(temporary));

  const found = new Map<string, Found>();
  const others: string[] = [];
  for (const base of given) {
    const paths = await listDownload(base);
    if (!isDownload(paths)) others.push(base);
    else if (statSync(base).isDirectory())
      for (const path of paths) found.set(path, { base, place: join(base, path) });
    else
      for (const [path, place] of await unzipDownload(base, newFolder()).catch(explained))
        found.set(path, { base, place });
  }
  // A shell has listed an unzipped download's files itself.
  const isListed = isDownload(others.map((path) => basename(path)));
  const isPart = (path: string): boolean =>
    isListed && (readSiteName(basename(path)) !== undefined || basename(path) === 'index.html');
  for (const path of others.filter(isPart)) {
    const [base, name] = [dirname(path), basename(path)];
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    for (const inner of isFolder
      ? ['', ...listFolder(path)].map((each) => `${name}/${each}`)
      : [name])
      found.set(inner, { base, place: join(base, inner) });
  }
  const plain = others.filter((path) => !isPart(path)).map((path) => ({ path, place: path }));
  if (found.size === 0) return { handIns: plain, pile: undefined };

  const notes = new Map<string, string>();
  for (const [path, { place }] of found)
    if (isNote(path) && typeof place === 'string')
      notes.set(path, legacyHookDecode(await readFile(place)));
  const { bundles, strays } = readPile([...found.keys()], notes);
  const staged = bundles.map((bundle) => stage(bundle, found, newFolder()));
  return {
    handIns: [...staged, ...plain],
    pile: { bundles: staged.map(({ bundle }) => bundle), strays },
  };
}

function explained(error: unknown): never {
  throw error instanceof Unusable ? new Failure(error.message) : error;
}

/** Copies one student's files into a folder of their own, under their own names. */
function stage(bundle: Bundle, found: ReadonlyMap<string, Found>, place: string): Required<HandIn> {
  const files = bundle.files.map((file) => {
    const [from, { name, path }] = [found.get(file.path)?.place, file];
    if (name === undefined || from === undefined) return file;
    try {
      if (from instanceof Error) throw from;
      if (name.split('/').includes('..')) throw new Error('its name leads out of its folder');
      mkdirSync(dirname(join(place, name)), { recursive: true });
      copyFileSync(from, join(place, name), constants.COPYFILE_FICLONE);
      return file;
    } catch (error) {
      if (codeOf(error) === 'ENOSPC')
        throw new Failure('The disk for temporary files is full. Name another folder in TMPDIR.');
      return { path, why: `unreadable (${causeOf(error).replace(/, copyfile.*/s, '')})` };
    }
  });
  const base = found.get(bundle.files[0]?.path ?? '')?.base ?? [...found.values()][0]?.base ?? '';
  return { path: join(base, bundle.place), bundle: { ...bundle, files }, place };
}

/** Of its names and its bytes. Undefined if it cannot be read, which the referee will explain. */
export async function hashOfFiles({ place }: HandIn): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    const isFolder = statSync(place).isDirectory();
    if (!isFolder && !statSync(place).isFile()) return undefined;
    for (const name of isFolder ? listFolder(place).filter((each) => !each.endsWith('/')) : ['']) {
      hash.update(`${name}\0`);
      for await (const chunk of createReadStream(resolve(place, name)))
        hash.update(chunk as Buffer);
    }
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}
