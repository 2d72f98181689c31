import type { Stats } from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import { LEVEL_LIMITS } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { readLevel } from '@mazecast/shared/games/levels';
import { chooseLevel } from '@mazecast/shared/levels/choose-level';
import { fileProblem, isLevelFileName } from '@mazecast/shared/levels/file-names';
import { readListed, type ListedFile, type Listing } from '@mazecast/shared/levels/listing';
import { fileOf } from '@mazecast/shared/levels/paths';
import type { Problem } from '@mazecast/shared/levels/problem';
import { readChosen, unreadable, type LevelReading } from '@mazecast/shared/levels/read-level';
import { walk, type Entry } from '@mazecast/shared/levels/walk';
import { mostBytesOf, tooLargeToOpen, unzipLevel } from '@mazecast/shared/levels/zip';
import { isShortage } from '../basics/failures.js';

/** A level's files, found but not yet read. */
interface LevelSource {
  readonly name: string;
  readonly path: string;
  /** Missing for a lone file. */
  readonly listing?: Listing<ListedFile>;
  /** Changes whenever one of the files does. */
  readonly stamp: string;
}

const PUT_FILE = 'Put the file itself in its place.';

export function levelNameOf(fileName: string): string {
  return fileName.replace(/(\.txt)+$/i, '');
}

/** `path` is a folder, a zip of one, or a lone file of any name. */
export async function findLevel(gameSet: GameSet, path: string): Promise<LevelSource> {
  const stats = await stat(path);
  if (!stats.isDirectory())
    return { name: levelNameOf(basename(path)), path, stamp: stampOf(stats) };

  const locked: ListedFile[] = [];
  const found = await walk<Entry>(gameSet.rulesets, async (folder) => {
    try {
      const entries = await readdir(join(path, folder?.name ?? ''), { withFileTypes: true });
      // A link to a folder is not followed: it may loop, or lead out of the hand-in.
      return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    } catch (error) {
      if (!folder) throw error;
      locked.push({ name: `${folder.name}/`, size: 0, problem: faultOf(`${folder.name}/`, error) });
      return [];
    }
  });
  const listed = await Promise.all(found.files.map(({ name }) => listFile(gameSet, path, name)));
  const listing = { ...found, files: [...locked, ...listed.flat()] };
  return { name: basename(resolve(path)), path, listing, stamp: JSON.stringify(listing) };
}

async function listFile(
  gameSet: GameSet,
  folder: string,
  name: string,
): Promise<(ListedFile & { stamp?: string })[]> {
  if (!isLevelFileName(gameSet.rulesets, fileOf(name))) return [{ name, size: 0 }];
  try {
    const stats = await stat(join(folder, name));
    if (stats.isDirectory()) return [];
    if (stats.isFile()) return [{ name, size: stats.size, stamp: stampOf(stats) }];
    // Opening a pipe would wait for ever.
    const message = 'It is a pipe or a device, not a file.';
    return [{ name, size: 0, problem: fileProblem(name, 'unreadable', message, PUT_FILE) }];
  } catch (error) {
    const isBrokenLink = codeOf(error) === 'ENOENT' || codeOf(error) === 'ELOOP';
    const problem = isBrokenLink
      ? fileProblem(name, 'unreadable', 'It is a link that leads to no file.', PUT_FILE)
      : faultOf(name, error);
    return [{ name, size: 0, problem }];
  }
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return [size, mtimeMs, ctimeMs, ino].join();
}

export async function readSource(
  gameSet: GameSet,
  { name, path, listing }: LevelSource,
): Promise<LevelReading> {
  if (!listing) return readLoneFile(gameSet, name, path);
  const found = await readListed(gameSet.rulesets, listing, (file) =>
    readAtMost(join(path, file.name), LEVEL_LIMITS.bytes + 1).then(
      (content) => ({ name: file.name, content }),
      (error: unknown) => ({ name: file.name, content: '', problem: faultOf(file.name, error) }),
    ),
  );
  return readChosen(gameSet.forLevels, name, chooseLevel(gameSet.rulesets, name, found));
}

async function readLoneFile(gameSet: GameSet, name: string, path: string): Promise<LevelReading> {
  const room = mostBytesOf(path);
  const file = { name: basename(path), content: await readAtMost(path, room + 1) };
  if (file.content.length > room) return unreadable(tooLargeToOpen(file.name));
  const zip = unzipLevel(gameSet.rulesets, file);
  return zip
    ? readChosen(gameSet.forLevels, name.replace(/\.zip$/i, ''), zip)
    : readLevel(gameSet, name, [file]);
}

/** Never throws: a path that cannot be read is a problem like any other. */
export async function readLevelAt(gameSet: GameSet, path: string): Promise<LevelReading> {
  try {
    return await readSource(gameSet, await findLevel(gameSet, path));
  } catch (error) {
    return cannotRead(basename(path), error);
  }
}

export function cannotRead(file: string, error: unknown): LevelReading {
  return unreadable(problemOf(file, error));
}

/** A server that is out of file descriptors must not take a file for broken, and go on without it. */
function faultOf(file: string, error: unknown): Problem {
  if (isShortage(error)) throw error;
  return problemOf(file, error);
}

function problemOf(file: string, error: unknown): Problem {
  const cause =
    codeOf(error) === 'ENOENT'
      ? 'There is no such file or folder.'
      : `It cannot be read: ${causeOf(error)}`;
  return fileProblem(file, 'unreadable', cause, 'Check the path and its permissions.');
}

/** A pipe or a device reports no size, and may never end. */
export async function readAtMost(path: string, limit: number): Promise<Uint8Array> {
  const file = await open(path);
  const chunks: Buffer[] = [];
  for await (const chunk of file.createReadStream({ end: limit - 1 })) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}
