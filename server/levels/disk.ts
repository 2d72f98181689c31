import { open, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { LEVEL_LIMITS } from '@mazecast/shared/engine/level';
import { readLevel } from '@mazecast/shared/games/levels';
import { RULESETS } from '@mazecast/shared/games/rulesets';
import { chooseFiles, fileProblem, isLevelFileName } from '@mazecast/shared/levels/file-names';
import { noLevelFiles, tooManyBytes, unreadable } from '@mazecast/shared/levels/read-level';
import type { LevelFile, LevelReading } from '@mazecast/shared/levels/read-level';
import { unzipLevel } from '@mazecast/shared/levels/zip';
import { causeOf, codeOf } from '../basics/failures.js';

/** A level's files, found but not yet read. */
export interface LevelSource {
  readonly name: string;
  readonly folder: string;
  readonly files: readonly { readonly name: string; readonly size: number }[];
  /** Changes whenever one of the files does. */
  readonly stamp: string;
}

export function levelNameOf(fileName: string): string {
  return fileName.replace(/(\.txt)+$/i, '');
}

/** `path` is a folder, a zip of one, or a lone file of any name. */
export async function findLevel(path: string): Promise<LevelSource> {
  const isFolder = (await stat(path)).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const names = isFolder
    ? (await readdir(path)).filter((name) => isLevelFileName(RULESETS, name))
    : [basename(path)];
  const found = await Promise.all(
    names.map(async (name) => ({ name, stats: await stat(join(folder, name)) })),
  );
  const files = found.filter(({ stats }) => !stats.isDirectory());
  return {
    name: isFolder ? basename(resolve(path)) : levelNameOf(basename(path)),
    folder,
    files: files.map(({ name, stats }) => ({ name, size: stats.size })),
    stamp: files
      .map(({ name, stats }) => [name, stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino])
      .join(),
  };
}

export async function readSource({ name, folder, files }: LevelSource): Promise<LevelReading> {
  if (files.length === 0) return unreadable(noLevelFiles(RULESETS, name));
  const choices = chooseFiles(
    RULESETS,
    files.map((file) => file.name),
  );
  const contents: LevelFile[] = [];
  let room = LEVEL_LIMITS.bytes;
  for (const file of files) {
    const isWanted = choices.length === 0 || choices.some(({ names }) => names.includes(file.name));
    const content =
      isWanted && file.size <= room ? await readAtMost(join(folder, file.name), room + 1) : '';
    if (isWanted) room -= Math.max(file.size, content.length);
    if (room < 0) return unreadable(tooManyBytes(file.name));
    contents.push({ name: file.name, content });
  }
  const [only, ...more] = contents;
  const zip = only && more.length === 0 ? unzipLevel(RULESETS, only) : undefined;
  if (!zip) return readLevel(name, contents);
  return 'problem' in zip
    ? unreadable(zip.problem)
    : readLevel(name.replace(/\.zip$/i, ''), zip.files);
}

/** Never throws: a path that cannot be read is a problem like any other. */
export async function readLevelAt(path: string): Promise<LevelReading> {
  try {
    return await readSource(await findLevel(path));
  } catch (error) {
    return cannotRead(basename(path), error);
  }
}

export function cannotRead(file: string, error: unknown): LevelReading {
  const cause =
    codeOf(error) === 'ENOENT'
      ? 'There is no such file or folder.'
      : `It cannot be read: ${causeOf(error)}`;
  return unreadable(fileProblem(file, 'unreadable', cause, 'Check the path and its permissions.'));
}

/** A pipe or a device reports no size, and may never end. */
async function readAtMost(path: string, limit: number): Promise<Uint8Array> {
  const file = await open(path);
  const chunks: Buffer[] = [];
  for await (const chunk of file.createReadStream({ end: limit - 1 })) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}
