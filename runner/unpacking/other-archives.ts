// 7z, RAR, and a tar with bzip2 or xz.
import { readFileSync } from 'node:fs';
import { ArchiveReader, libarchiveWasm } from 'libarchive-wasm';
import { Unusable } from '../basics/unusable.js';
import { TOO_LARGE } from '../files/folder.js';
import { DAMAGED, LOCKED, MOST_BYTES_PASSED, type Entry } from './entry.js';

/** The library does not tell damage from what it lacks, such as RAR 4 with a comment. */
const UNREAD = `${DAMAGED}, or is packed in an unusual way. Pack it again as a plain zip`;
const LOST_NAME = 'a name in it has letters outside ASCII. Pack it as a zip';

export async function* entriesOf(path: string): AsyncGenerator<Entry> {
  const library = await libarchiveWasm();
  const reader = orDamaged(() => new ArchiveReader(library, new Int8Array(readFileSync(path))));
  let [bytes, count] = [0, 0];
  for (let next; (next = orDamaged(() => reader.nextEntry())); next.free(), count++) {
    const entry = next;
    const [name, size] = [entry.getPathname(), entry.getSize() >>> 0];
    if ((bytes += size) > MOST_BYTES_PASSED) throw new Unusable(TOO_LARGE);
    if (name === '') throw new Error(LOST_NAME);
    yield {
      // In some formats, the library gives a star for each letter outside ASCII.
      name: name.replaceAll('*', '_'),
      hasLostLetters: name.includes('*'),
      isFile: entry.getFiletype() === 'File',
      isEncrypted: entry.isEncrypted(),
      // The library does not tell.
      canRun: name.endsWith('.sh'),
      size,
      read: () => new Uint8Array(orDamaged(() => entry.readData()) ?? []),
    };
  }
  // The library ends its list in the same way at a fault as at the end.
  const fault = library.error_string(reader.archive);
  if (reader.hasEncryptedData() || /encrypt/i.test(fault)) throw new Error(LOCKED);
  if (/locale/.test(fault)) throw new Error(LOST_NAME);
  if (count === 0 || fault) throw new Error(UNREAD);
}

/** The library's own words, such as "memory access out of bounds", would help nobody. */
function orDamaged<Value>(read: () => Value): Value {
  try {
    return read();
  } catch {
    throw new Error(UNREAD);
  }
}
