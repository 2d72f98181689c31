// Turns what was dropped or chosen into a hand-in.
import { unzipSync } from 'fflate';
import { HAND_IN_SIZE } from '@mazecast/shared/protocol/constants';
import { MazecastError } from '../../sdk/errors.js';
import type { NewHandIn } from '../../sdk/index.js';
import { entriesOf } from '../parts/file-drop.js';
import { isProgram, neededAmong, NEVER_NEEDED, SOURCE, type Listed } from './needed-files.js';

export interface Project {
  readonly files: NewHandIn['files'];
  readonly leftOut: number;
  /** The names and the texts of its files, in lower case, from which its game is guessed. */
  readonly words: string;
}

interface Readable extends Listed {
  read(): Promise<Uint8Array>;
}

const MOST_LISTED = 20_000;
const LARGEST_ZIP = 500 * 2 ** 20;
const LIMIT = `A hand-in may have ${HAND_IN_SIZE.files} files and ${HAND_IN_SIZE.bytes / 2 ** 20} MB.`;
const ONE_PROJECT = 'Drop the folder of this one project, or only its src folder and its levels.';

const refusal = (message: string): MazecastError => new MazecastError('bad-message', message);

export function chosenProject(files: readonly File[]): Promise<Project> {
  return projectOf(files.map((file) => readable(file.webkitRelativePath || file.name, file)));
}

/** The browser empties `transfer` once the event is over, so it is taken apart at once. */
export async function droppedProject(transfer: DataTransfer): Promise<Project> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenProject([...transfer.files]);
  const found: Readable[] = [];
  for (const entry of entries) {
    if (entries.length > MOST_LISTED) throw refusal(`That holds very many files. ${ONE_PROJECT}`);
    if (entry.isFile) {
      const file = await new Promise<File | undefined>((resolve) =>
        (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
      );
      if (file) found.push(readable(entry.fullPath.slice(1), file));
    } else if (!NEVER_NEEDED.test(entry.name))
      entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
  }
  return projectOf(found);
}

/** The game that its files mention far more often than any other. */
export function guessGame({ words }: Project, games: readonly string[]): string | undefined {
  const [first, second] = games
    .map((game) => ({ game, count: words.split(game).length - 1 }))
    .sort((a, b) => b.count - a.count);
  return first && (!second || first.count > 3 * second.count) ? first.game : undefined;
}

function readable(name: string, file: File): Readable {
  const read = (): Promise<Uint8Array> =>
    file.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => {
        throw refusal(
          `${name} cannot be read. If it is in a zip or in the cloud, copy it to a folder first.`,
        );
      },
    );
  return { name, size: file.size, read };
}

async function projectOf(chosen: readonly Readable[]): Promise<Project> {
  const [only] = chosen.length === 1 ? chosen : [];
  const zip = only && /\.zip$/i.test(only.name) ? await opened(only) : undefined;
  const needed = zip?.needed ?? neededAmong(chosen);
  const large = needed.reduce((sum, { size }) => sum + size, 0) > HAND_IN_SIZE.bytes;
  if (large || needed.length > HAND_IN_SIZE.files)
    throw refusal(`That is too much, even without what was built. ${LIMIT} ${ONE_PROJECT}`);
  const all = await Promise.all(
    needed.map(async (file) => ({ name: file.name, bytes: await file.read() })),
  );
  const files = all.filter(({ bytes }) => !isProgram(bytes));
  if (files.length === 0)
    throw refusal(
      'There is no source in that. Drop the folder that holds your .java, .cpp or .py files.',
    );

  const texts = files.map(
    ({ name, bytes }) => name + (SOURCE.test(name) ? new TextDecoder().decode(bytes) : ''),
  );
  const sent = zip?.whole ? [zip.whole] : files;
  return {
    files: await Promise.all(
      sent.map(async ({ name, bytes }) => ({
        // A zip from an old system may have any bytes in its names.
        name: name.replace(/\p{Cc}/gu, '_'),
        content: await base64Of(bytes),
        encoding: 'base64' as const,
      })),
    ),
    leftOut: (zip?.count ?? chosen.length) - files.length,
    words: texts.join('\n').toLowerCase(),
  };
}

/** Undefined for one that is locked or damaged. That is sent as it is, and the referee says what is wrong. */
async function opened(zip: Readable) {
  if (zip.size > LARGEST_ZIP) return undefined;
  const bytes = await zip.read();
  try {
    const listed: (Listed & { readonly inZip: string })[] = [];
    unzipSync(bytes, {
      filter({ name, originalSize: size }) {
        if (listed.length > 10 * MOST_LISTED) throw new RangeError('too many entries');
        if (!/[\\/]$/.test(name))
          listed.push({ name: name.replaceAll('\\', '/'), inZip: name, size });
        return false;
      },
    });
    const kept = neededAmong(listed);
    const fits = kept.reduce((sum, { size }) => sum + size, 0) <= HAND_IN_SIZE.bytes;
    const wanted = new Set(fits ? kept.map(({ inZip }) => inZip) : []);
    const unpacked = unzipSync(bytes, { filter: ({ name }) => wanted.has(name) });
    if (fits && kept.some(({ inZip, size }) => unpacked[inZip]?.length !== size)) return undefined;
    const needed = kept.map((each) => ({
      ...each,
      read: () => Promise.resolve(unpacked[each.inZip] ?? new Uint8Array()),
    }));
    // The referee reads names better than a browser can, so a zip with nothing to leave out stays whole.
    const isWhole = kept.length === listed.length && zip.size <= HAND_IN_SIZE.bytes;
    return { needed, count: listed.length, whole: isWhole ? { name: zip.name, bytes } : undefined };
  } catch {
    return undefined;
  }
}

function base64Of(bytes: Uint8Array): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.readAsDataURL(new Blob([new Uint8Array(bytes)]));
  });
}
