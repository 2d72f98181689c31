import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { COURSE_FILE } from '@mazecast/runner/basics/paths';
import { Folder, listOrNothing } from '@mazecast/runner/files/folder';
import { anyOf, LANGUAGES } from '@mazecast/runner/languages/list';
import { Failure } from '../failure.js';
import { complain } from '../terminal/text.js';

const MAIN = anyOf(LANGUAGES.map(({ main }) => main));

/** Leaves out what `*` catches by mistake, and speaks up about paths that look like a mistake. */
export function handInsAmong(given: readonly string[], out: string | undefined): string[] {
  const own = [out, COURSE_FILE].flatMap((path) => (path === undefined ? [] : [resolve(path)]));
  const paths = given.filter((path) => !own.includes(resolve(path)));
  // Marking nothing would write over the marks of an earlier run.
  if (!paths.some((path) => existsSync(path)))
    throw new Failure(`There is no hand-in at ${given.slice(0, 3).join(' or ')}.`);
  const [only = ''] = paths;
  const inner = paths.length === 1 ? handInsWithin(only) : 0;
  if (inner > 1)
    complain(
      `${only} is marked as one hand-in, though it seems to hold ${inner}. To mark each, give ${join(only, '*')}`,
    );
  return paths;
}

function handInsWithin(path: string): number {
  return listOrNothing(path).filter((entry) => {
    if (!entry.isDirectory()) return /\.zip$/i.test(entry.name);
    const folder = new Folder(join(path, entry.name));
    return folder.files().some((file) => MAIN.test(folder.textOf(file)));
  }).length;
}
