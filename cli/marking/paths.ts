import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ARCHIVE, COURSE_FILE_AS_SAVED } from '@mazecast/runner/basics/paths';
import { Folder, listOrNothing } from '@mazecast/runner/files/folder';
import { readSources } from '@mazecast/runner/languages/sources';
import { Failure } from '../failure.js';
import { complain } from '../terminal/text.js';

/** Leaves out what `*` catches by mistake, such as the marker's `own` files. */
export function handInsAmong(
  given: readonly string[],
  own: readonly (string | undefined)[],
): string[] {
  const isOwn = (path: string): boolean =>
    COURSE_FILE_AS_SAVED.test(basename(path)) ||
    own.some((each) => each !== undefined && resolve(path) === resolve(each));
  const paths = given.filter((path) => !isOwn(path));
  if (!paths.some((path) => existsSync(path)))
    throw new Failure(`There is no hand-in at ${given.slice(0, 3).join(' or ')}.`);
  return paths;
}

/** For a folder of hand-ins that was given without its `*`. */
export async function warnOfPile([only = '', ...more]: readonly string[]): Promise<void> {
  const inner = more.length === 0 ? await handInsWithin(only) : 0;
  if (inner > 1)
    complain(
      `${only} is marked as one hand-in, though it seems to hold ${inner}. To mark each, give ${join(only, '*')}`,
    );
}

async function handInsWithin(path: string): Promise<number> {
  let count = 0;
  for (const entry of listOrNothing(path)) {
    const sources = await readSources(new Folder(join(path, entry.name))).catch(() => []);
    count += Number(ARCHIVE.test(entry.name) || sources.some(({ hasMain }) => hasMain));
  }
  return count;
}
