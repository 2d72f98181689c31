import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ARCHIVE, COURSE_FILE_AS_SAVED } from '@mazecast/runner/basics/paths';
import { Folder, listOrNothing } from '@mazecast/runner/files/folder';
import { readSources } from '@mazecast/runner/languages/sources';
import { Failure } from '../failure.js';
import { complain } from '../terminal/text.js';

/** Leaves out what `*` catches by mistake, and speaks up about paths that look like a mistake. */
export async function handInsAmong(
  given: readonly string[],
  out: string | undefined,
): Promise<string[]> {
  const isOwn = (path: string): boolean =>
    COURSE_FILE_AS_SAVED.test(basename(path)) ||
    (out !== undefined && resolve(path) === resolve(out));
  const paths = given.filter((path) => !isOwn(path));
  // Marking nothing would write over the marks of an earlier run.
  if (!paths.some((path) => existsSync(path)))
    throw new Failure(`There is no hand-in at ${given.slice(0, 3).join(' or ')}.`);
  const [only = ''] = paths;
  const inner = paths.length === 1 ? await handInsWithin(only) : 0;
  if (inner > 1)
    complain(
      `${only} is marked as one hand-in, though it seems to hold ${inner}. To mark each, give ${join(only, '*')}`,
    );
  return paths;
}

async function handInsWithin(path: string): Promise<number> {
  let count = 0;
  for (const entry of listOrNothing(path)) {
    const sources = await readSources(new Folder(join(path, entry.name))).catch(() => []);
    count += Number(ARCHIVE.test(entry.name) || sources.some(({ hasMain }) => hasMain));
  }
  return count;
}
