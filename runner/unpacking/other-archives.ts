// tar, 7z and RAR.
import { readFileSync, statSync } from 'node:fs';
import { ArchiveReader, libarchiveWasm } from 'libarchive-wasm';
import { Unusable } from '../basics/unusable.js';
import { HAND_IN_LIMITS, TOO_LARGE } from '../files/folder.js';
import type { Entry } from './entry.js';

/** Even what is left out must be unpacked, to get past it. */
const MOST_BYTES_PASSED = 5 * HAND_IN_LIMITS.bytes;

export async function* entriesOf(path: string): AsyncGenerator<Entry> {
  if (statSync(path).size > HAND_IN_LIMITS.bytes) throw new Unusable(TOO_LARGE);
  const library = await libarchiveWasm();
  const reader = new ArchiveReader(library, new Int8Array(readFileSync(path)));
  let [bytes, count] = [0, 0];
  for (const entry of reader.entries()) {
    const [name, size] = [entry.getPathname(), entry.getSize() >>> 0];
    if ((bytes += size) > MOST_BYTES_PASSED) throw new Unusable(TOO_LARGE);
    count++;
    yield {
      name,
      isFile: entry.getFiletype() === 'File',
      isEncrypted: entry.isEncrypted(),
      // The library does not tell.
      canRun: name.endsWith('.sh'),
      size,
      read: () => new Uint8Array(entry.readData() ?? []),
    };
  }
  // The library ends its list in the same way at a fault as at the end.
  const fault = library.error_string(reader.archive);
  if (reader.hasEncryptedData()) throw new Error('it is locked with a password');
  if (count === 0) throw new Error('it is no zip, tar, 7z or RAR file, or is damaged');
  if (fault) throw new Error(fault);
}
