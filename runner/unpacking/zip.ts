import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { DAMAGED, type Entry } from './entry.js';

const UNKNOWN_METHOD = 'it is compressed in an unusual way. Pack it again as a plain zip';
const KIND = 0o170000;
const LINK = 0o120000;
/** The flag that says so. macOS and the zip command write UTF-8 names without it. */
const UTF8_NAME = 0x800;

/** yauzl refuses an entry that is larger than it claims. */
export async function* entriesOf(path: string): AsyncGenerator<Entry> {
  const zip = await yauzl.openPromise(path, { decodeStrings: false }).catch(() => {
    throw new Error(DAMAGED);
  });
  for await (const entry of zip.eachEntry()) {
    const { fileNameRaw, generalPurposeBitFlag, extraFields } = entry;
    const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_NAME : 0);
    const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
    const mode = entry.externalFileAttributes >>> 16;
    yield {
      name,
      isFile: !name.endsWith('/') && (mode & KIND) !== LINK,
      isEncrypted: entry.isEncrypted(),
      canRun: (mode & 0o100) > 0,
      size: entry.uncompressedSize,
      async read() {
        if (!entry.canDecodeFileData()) throw new Error(UNKNOWN_METHOD);
        return buffer(await zip.openReadStreamPromise(entry));
      },
    };
  }
}
