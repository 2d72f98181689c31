// A course site's download, as a folder or a zip. It holds many hand-ins, so their limits do not apply to it.
import { createReadStream, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { causeOf } from '@mazecast/shared/basics/errors';
import { machineFaultIn, Unusable } from '../basics/unusable.js';
import { HAND_IN_LIMITS, LEFT_OUT, LINKED, listOrNothing } from '../files/folder.js';
import { LOCKED } from './entry.js';
import { entriesOf } from './zip.js';

const MOST = { entries: 200_000, bytes: 10 * 2 ** 30, depth: 40 };
const TOO_LARGE = 'it has more than 200,000 files, or 10 GB';

/** Paths within it, with "/" between their steps, and after a folder's. Nothing for any other kind of file. */
export async function listDownload(path: string): Promise<string[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return listFolder(path);
  const names: string[] = [];
  try {
    if (!stats?.isFile() || String(await buffer(createReadStream(path, { end: 1 }))) !== 'PK')
      return [];
    for await (const { name } of entriesOf(path)) if (names.push(name) > MOST.entries) break;
  } catch {
    // Whatever unpacks it will say what is wrong.
  }
  return names;
}

/** No link is followed. What a tool has put there, such as `.git`, is listed as a folder and not looked into. */
export function listFolder(top: string): string[] {
  const paths: string[] = [];
  const folders = [''];
  for (const folder of folders)
    for (const entry of listOrNothing(join(top, folder))) {
      const path = folder + entry.name;
      if (paths.length > MOST.entries) return paths;
      if (entry.isFile()) paths.push(path);
      if (!entry.isDirectory()) continue;
      paths.push(`${path}/`);
      const isOwnWork = !LEFT_OUT.test(entry.name) && !LINKED.test(entry.name);
      if (isOwnWork && path.split('/').length < MOST.depth) folders.push(`${path}/`);
    }
  return paths;
}

/** Gives where each entry now lies, or why it could not be unpacked. Their own names may not suit this system. */
export async function unzipDownload(
  zip: string,
  folder: string,
): Promise<Map<string, string | Error>> {
  const places = new Map<string, string | Error>();
  let bytes = 0;
  try {
    for await (const entry of entriesOf(zip)) {
      const place = join(folder, `${places.size}`);
      if (
        places.size > MOST.entries ||
        (bytes += Math.min(entry.size, HAND_IN_LIMITS.bytes)) > MOST.bytes
      )
        throw new Error(TOO_LARGE);
      if (entry.isEncrypted) throw new Error(LOCKED);
      if (entry.name.endsWith('/')) places.set(entry.name, place);
      else if (!entry.isFile) places.set(entry.name, new Error('it is a link'));
      else if (entry.size > HAND_IN_LIMITS.bytes)
        places.set(entry.name, new Error('it is larger than 200 MB'));
      else {
        const content = await Promise.resolve(entry.read()).catch(
          (error: unknown) => new Error(causeOf(error)),
        );
        mkdirSync(dirname(place), { recursive: true });
        if (!(content instanceof Error))
          writeFileSync(place, content, { mode: entry.canRun ? 0o700 : 0o600 });
        places.set(entry.name, content instanceof Error ? content : place);
      }
    }
  } catch (error) {
    throw new Unusable(`${zip} cannot be unpacked: ${causeOf(machineFaultIn(error) ?? error)}`);
  }
  return places;
}
