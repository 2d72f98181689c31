// Apart from the others, because libarchive's build for WebAssembly loses a tar's names that are not ASCII.
import { on } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { Parser, type ReadEntry } from 'tar';
import { Unusable } from '../basics/unusable.js';
import { TOO_LARGE } from '../files/folder.js';
import { DAMAGED, MOST_BYTES_PASSED, type Entry } from './entry.js';

/** With or without gzip. */
export async function* entriesOf(path: string): AsyncGenerator<Entry> {
  // The ratio is tested all along, and plain text alone can reach 20.
  const maxDecompressionRatio = Math.max(20, MOST_BYTES_PASSED / statSync(path).size);
  const parser = new Parser({ strict: true, maxDecompressionRatio });
  const file = createReadStream(path, { highWaterMark: 16 * 1024 });
  const entries = on(parser, 'entry', { close: ['end'] }) as AsyncIterable<[ReadEntry]>;
  const failure = new Promise<Error>((resolve) => parser.on('error', resolve));
  file.on('error', (error) => parser.abort(error)).pipe(parser);
  let count = 0;
  const faultFor = (error: unknown): Error =>
    /ratio exceeded/.test(String(error))
      ? new Unusable(TOO_LARGE)
      : new Error(
          count > 0 || /zlib/.test(String(error)) ? DAMAGED : 'it is no zip, tar, 7z or RAR file',
        );
  try {
    for await (const [entry] of entries) {
      count++;
      yield {
        name: entry.path,
        isFile: /^(Old|Contiguous)?File$/.test(entry.type),
        isEncrypted: false,
        canRun: ((entry.mode ?? 0) & 0o100) > 0,
        size: entry.size,
        async read() {
          const content = await Promise.race([failure, entry.concat()]);
          if (content instanceof Error) throw faultFor(content);
          return content;
        },
      };
      entry.resume();
    }
  } catch (error) {
    throw faultFor(error);
  } finally {
    file.destroy();
  }
}
