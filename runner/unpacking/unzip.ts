import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { causeOf } from '@mazecast/shared/basics/errors';
import { Unusable } from '../basics/unusable.js';
import { HAND_IN_LIMITS, LEFT_OUT, TOO_LARGE } from '../files/folder.js';
import type { Scratch } from '../files/scratch.js';

const KIND = 0o170000;
const LINK = 0o120000;

/** yauzl refuses names that lead out of the folder, and entries that are larger than they claim. Links are left out. */
export async function unzipInto(scratch: Scratch, path: string): Promise<void> {
  try {
    const zip = await yauzl.openPromise(path);
    if (zip.entryCount > HAND_IN_LIMITS.files) {
      zip.close();
      throw new Unusable(TOO_LARGE);
    }
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      const { fileName, uncompressedSize, externalFileAttributes } = entry;
      const mode = externalFileAttributes >>> 16;
      if (
        fileName.endsWith('/') ||
        (mode & KIND) === LINK ||
        fileName.split('/').some((name) => LEFT_OUT.test(name))
      )
        continue;
      if ((bytes += uncompressedSize) > HAND_IN_LIMITS.bytes) throw new Unusable(TOO_LARGE);
      const target = join(scratch.folder, fileName);
      scratch.put(target, await buffer(await zip.openReadStreamPromise(entry)));
      if (mode & 0o100) chmodSync(target, 0o755);
    }
  } catch (error) {
    throw error instanceof Unusable
      ? error
      : new Unusable(`It cannot be unpacked as a zip file: ${causeOf(error)}`);
  }
}
