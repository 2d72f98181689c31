import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Unusable } from '../basics/unusable.js';
import type { Scratch } from '../files/scratch.js';
import { SOURCE_FILE } from '../languages/list.js';

/** `path` is a folder, a zip file, or one source file. */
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
  else if (stats.isFile()) await (await import('./unzip.js')).unzipInto(scratch, path);
  else throw new Unusable('It is neither a folder nor a file.');
}
