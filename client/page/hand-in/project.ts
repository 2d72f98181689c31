// Turns what was dropped or chosen into a hand-in.
import { HAND_IN_SIZE } from '@mazecast/shared/protocol/constants';
import type { NewHandIn } from '../../sdk/index.js';
import { isProgram, neededAmong, SOURCE } from './needed-files.js';
import {
  forSending,
  isFile,
  listChosen,
  listDropped,
  listZip,
  refusal,
  sizeOf,
  type Readable,
} from './reading.js';

export interface Project {
  readonly files: NewHandIn['files'];
  readonly leftOut: number;
  /** The names and the texts of its files, in lower case, from which its game is guessed. */
  readonly words: string;
}

const LARGEST_ZIP = 500 * 2 ** 20;
const LIMIT = `A hand-in may have ${HAND_IN_SIZE.files} files and ${HAND_IN_SIZE.bytes / 2 ** 20} MB.`;
const ONE_PROJECT = 'Drop the folder of this one project, or only its src folder and its levels.';

export const fits = (files: readonly Readable[]): boolean =>
  sizeOf(files) <= HAND_IN_SIZE.bytes && files.length <= HAND_IN_SIZE.files;

export function chosenProject(files: readonly File[]): Promise<Project> {
  return projectOf(listChosen(files));
}

export async function droppedProject(transfer: DataTransfer): Promise<Project> {
  return projectOf((await listDropped(transfer, ONE_PROJECT)).filter(isFile));
}

/** The game that its files mention far more often than any other. */
export function guessGame({ words }: Project, games: readonly string[]): string | undefined {
  const [first, second] = games
    .map((game) => ({ game, count: words.split(game).length - 1 }))
    .sort((a, b) => b.count - a.count);
  return first && (!second || first.count > 3 * second.count) ? first.game : undefined;
}

async function projectOf(chosen: readonly Readable[]): Promise<Project> {
  const [only] = chosen.length === 1 ? chosen : [];
  const zip = only && /\.zip$/i.test(only.name) ? await opened(only) : undefined;
  const needed = zip?.needed ?? neededAmong(chosen);
  if (!fits(needed))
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
    files: await Promise.all(sent.map(({ name, bytes }) => forSending(name, bytes))),
    leftOut: (zip?.count ?? chosen.length) - files.length,
    words: texts.join('\n').toLowerCase(),
  };
}

/** Undefined for one that is locked or damaged. That is sent as it is, and the referee says what is wrong. */
async function opened(zip: Readable) {
  if (zip.size > LARGEST_ZIP) return undefined;
  const bytes = await zip.read();
  try {
    const listed = listZip(bytes).filter(isFile);
    const needed = neededAmong(listed);
    if (fits(needed)) for (const each of needed) await each.read();
    // The referee reads names better than a browser can, so a zip with nothing to leave out stays whole.
    const isWhole = needed.length === listed.length && zip.size <= HAND_IN_SIZE.bytes;
    return { needed, count: listed.length, whole: isWhole ? { name: zip.name, bytes } : undefined };
  } catch {
    return undefined;
  }
}
