// Turns a course site's download into papers.
import { causeOf } from '@mazecast/shared/basics/errors';
import {
  isDownload,
  isNote,
  readPile,
  type Accounted,
  type Bundle,
  type Pile,
} from '@mazecast/shared/marking/pile';
import { readSiteName } from '@mazecast/shared/marking/sites';
import { HAND_IN_SIZE, PAPER_SIZE } from '@mazecast/shared/protocol/constants';
import type { NewPaper } from '../../sdk/index.js';
import { fits } from '../hand-in/project.js';
import { forSending, listZip, refusal, type Readable } from '../hand-in/reading.js';
import { shrunk } from './pictures.js';
import { slimmed } from './slimming.js';

export interface Download {
  readonly pile: Pile;
  readonly paperOf: (bundle: Bundle) => Promise<Omit<NewPaper, 'ruleset'>>;
}

const LARGEST_ZIP = 2 ** 30;
const NO_DOWNLOAD =
  'That is no download from Canvas, Moodle, Blackboard or Brightspace: its files are not named as they name them. Drop it as the site gave it, zipped or not. For any other pile, use "mazecast mark".';
const TOO_LARGE = `It was not refereed, because it has more than ${HAND_IN_SIZE.files} files or ${HAND_IN_SIZE.bytes / 2 ** 20} MB that the desk cannot leave out. "mazecast mark" takes it.`;

export async function openDownload(dropped: readonly Readable[]): Promise<Download> {
  const { download, all } = await contentsOf(dropped);
  const files = new Map(all.map((file) => [file.name, file]));
  if (!isDownload([...files.keys()])) throw refusal(NO_DOWNLOAD);
  const notes = new Map<string, string>();
  for (const file of all.filter(({ name }) => isNote(name)))
    notes.set(file.name, new TextDecoder().decode(await file.read()));
  const pile = readPile([...files.keys()], notes);

  const paperOf = async (bundle: Bundle) => {
    const facts = {
      download,
      bundle: { ...bundle, files: listed(bundle.files) },
      ...(bundle === pile.bundles[0] && { strays: listed(pile.strays) }),
    };
    const own = bundle.files.flatMap(({ path, name }) => {
      const file = files.get(path);
      return file && name !== undefined ? { ...file, name } : [];
    });
    try {
      const { needed, pictures } = await slimmed(own);
      if (!fits(needed)) return { ...facts, files: [], problem: TOO_LARGE };
      const sent = await Promise.all(
        needed.map(async (file) => forSending(file.name, await file.read())),
      );
      return { ...facts, files: sent, pictures: await shrunk(pictures) };
    } catch (error) {
      return { ...facts, files: [], problem: `Its files could not be read: ${causeOf(error)}` };
    }
  };
  return { pile, paperOf };
}

async function contentsOf(
  dropped: readonly Readable[],
): Promise<{ download: string; all: readonly Readable[] }> {
  const [first] = dropped;
  if (first && dropped.length === 1 && /\.zip$/i.test(first.name)) {
    if (first.size > LARGEST_ZIP)
      throw refusal(`${first.name} has more than 1 GB. Unzip it, and drop the folder.`);
    const bytes = await first.read();
    try {
      const all = listZip(bytes);
      if (isDownload(all.map(({ name }) => name))) return { download: first.name, all };
    } catch {
      throw refusal(`${first.name} is damaged. Download it again.`);
    }
  }
  const top = first?.name.split('/')[0] ?? '';
  const inside = dropped
    .map((file) => ({ ...file, name: file.name.slice(top.length + 1) }))
    .filter(({ name }) => name !== '');
  const isWrapped =
    dropped.every(({ name }) => name.startsWith(`${top}/`)) &&
    (!readSiteName(top) || isDownload(inside.map(({ name }) => name)));
  return isWrapped ? { download: top, all: inside } : { download: '.', all: dropped };
}

function listed(all: readonly Accounted[]): readonly Accounted[] {
  const room = PAPER_SIZE.listed - 1;
  return all.length > PAPER_SIZE.listed
    ? [...all.slice(0, room), { path: `and ${all.length - room} more` }]
    : all;
}
