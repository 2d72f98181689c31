import { LEVEL_LIMITS } from '@mazecast/shared/engine/level';
import { chooseLevel, type Chosen } from '@mazecast/shared/levels/choose-level';
import { LINE_END } from '@mazecast/shared/basics/text';
import { decodeFile, SAVE_AS_TEXT } from '@mazecast/shared/levels/decode';
import {
  chooseFiles,
  fileProblem,
  isLevelFileName,
  tooManyBytes,
} from '@mazecast/shared/levels/file-names';
import { readListed, type Listing } from '@mazecast/shared/levels/listing';
import { fileOf } from '@mazecast/shared/levels/paths';
import type { Problem } from '@mazecast/shared/levels/problem';
import type { LevelFile } from '@mazecast/shared/levels/read-level';
import { walk, type Entry } from '@mazecast/shared/levels/walk';
import { mostBytesOf, tooLargeToOpen, unzipLevel } from '@mazecast/shared/levels/zip';
import { MazecastError } from '../../sdk/errors.js';
import { gameSet } from '../games.js';
import type { Draft } from '../memory.js';
import { entriesOf } from '../parts/file-drop.js';
import { inFloorOrder } from './floors.js';
import type { Files } from './library.js';

export interface OpenedFiles extends Draft {
  /** A folder or a zip is a whole level. Loose files may be only some of its floors. */
  readonly isWhole: boolean;
}

/** A file under its path. The browser may refuse to give one that it has listed, such as a broken link. */
interface Listed {
  readonly name: string;
  readonly file: File | undefined;
}

const UNNAMED = 'my-level';

/** Turns dropped or chosen files into text to edit. What is no part of a level is not even read. */
export function openFiles(all: readonly File[]): Promise<OpenedFiles> {
  const [first] = all;
  const folder = first?.webkitRelativePath ? first.webkitRelativePath.split('/')[0] : undefined;
  // A file that was chosen by itself may have any name. One that only lies in a folder may not.
  if (
    first &&
    all.length === 1 &&
    folder === undefined &&
    !isLevelFileName(gameSet.rulesets, first.name)
  )
    return openLone(first);
  const pathOf = (file: File): string =>
    file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name;
  return openListed(folder, { files: all.map((file) => ({ name: pathOf(file), file })) });
}

async function openLone(file: File): Promise<OpenedFiles> {
  // A browser calls a second download "floor_1 (1).txt".
  const name = file.name.replace(/ ?\(\d+\)(?=(\.\w+)?$)/, '');
  if (file.size > mostBytesOf(name)) throw refusal(tooLargeToOpen(name));
  const lone = { name, content: new Uint8Array(await file.arrayBuffer()) };
  const zip = unzipLevel(gameSet.rulesets, lone);
  return {
    name: name.replace(/\.\w+$/, ''),
    files: decoded(zip ? levelFiles(zip) : [lone]),
    isWhole: zip !== undefined,
  };
}

async function openListed(
  folder: string | undefined,
  listing: Listing<Listed>,
): Promise<OpenedFiles> {
  const files = listing.files.map((each) => ({ ...each, size: each.file?.size ?? 0 }));
  const found = await readListed(
    gameSet.rulesets,
    { ...listing, files },
    async ({ name, file }) => {
      const bytes = await file?.arrayBuffer().catch(() => undefined);
      if (bytes) return { name, content: new Uint8Array(bytes) };
      const fix = 'Check that it is a file, and its permissions.';
      return {
        name,
        content: '',
        problem: fileProblem(name, 'unreadable', 'It cannot be read.', fix),
      };
    },
  );
  return {
    name: folder ?? UNNAMED,
    files: decoded(levelFiles(chooseLevel(gameSet.rulesets, folder ?? '', found))),
    isWhole: folder !== undefined,
  };
}

/** A gap or a double among the floors is let in, since the editor can mend it. */
function levelFiles(chosen: Chosen): LevelFile[] {
  if ('problem' in chosen) throw refusal(chosen.problem);
  const choices = chooseFiles(gameSet.rulesets, chosen.files);
  const hopeless = choices
    .flatMap(({ errors }) => errors)
    .find(({ code }) => ['word-processor', 'too-large'].includes(code));
  if (hopeless) throw refusal(hopeless);
  return chosen.files.filter(({ name }) => choices.some(({ names }) => names.includes(name)));
}

function decoded(files: readonly LevelFile[]): Files {
  if (files.reduce((sum, { content }) => sum + content.length, 0) > LEVEL_LIMITS.bytes)
    throw refusal(tooManyBytes(files[0]?.name ?? ''));
  const texts = files.map(({ name, content }) => {
    const text = decodeFile(content);
    if (!text.ok) throw refusal(fileProblem(name, text.code, text.message, SAVE_AS_TEXT));
    return { name: fileOf(name), content: text.value.split(LINE_END).join('\n') };
  });
  return inFloorOrder(texts);
}

function refusal({ file, message, fix }: Problem): MazecastError {
  return new MazecastError('bad-level', `${file && `${file}: `}${message} ${fix ?? ''}`);
}

/** The browser empties `transfer` once the event is over, so it is taken apart at once. */
export async function openDropped(transfer: DataTransfer): Promise<OpenedFiles> {
  const dropped = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!dropped.some(({ isDirectory }) => isDirectory)) return openFiles([...transfer.files]);

  const [only] = dropped.length === 1 ? dropped : [];
  const found = await walk<Dropped>(gameSet.rulesets, async (folder) => {
    const parent = folder?.entry ?? only;
    const entries = parent ? await entriesOf(parent as FileSystemDirectoryEntry) : dropped;
    return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory, entry }));
  });
  const files = await Promise.all(
    found.files.map(async ({ name, entry }) => ({
      name,
      file: await new Promise<File | undefined>((resolve) =>
        (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
      ),
    })),
  );
  return openListed(only?.name ?? UNNAMED, { ...found, files });
}

interface Dropped extends Entry {
  readonly entry: FileSystemEntry;
}
