import { existsSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Scratch } from '../files/scratch.js';
import type { Source } from '../languages/language.js';
import { likelihoodOf, withoutCopyNumber } from '../languages/likelihood.js';
import { SOURCE_FILE } from '../languages/list.js';

/** Notepad adds ".txt". Beside other source, such a file is more likely one that was put out of use. */
export function mendEndings(scratch: Scratch): void {
  const files = scratch.files();
  const hasSource = files.some((path) => SOURCE_FILE.test(path));
  const known = new Set(files);
  for (const path of files) {
    const named = hasSource ? path : path.replace(/\.txt$/i, '');
    const right = named.replace(/\.(java|py)$/i, (ending) => ending.toLowerCase());
    if (known.has(right) || !SOURCE_FILE.test(right)) continue;
    renameSync(path, right);
    known.add(right);
    scratch.changes.push(`${scratch.nameOf(path)} was renamed to ${basename(right)}.`);
  }
}

/** Gives back the names that a course site or a browser has changed. Gives the sources as they are afterwards. */
export function mendFileNames(scratch: Scratch, sources: readonly Source[]): Source[] {
  const needed = new Set(sources.flatMap(({ needs }) => needs.map((name) => basename(name))));
  const rightName = ({ path, fileName }: Source): string => {
    const [name, plain] = [basename(path), withoutCopyNumber(basename(path))];
    if (fileName !== undefined || needed.has(name)) return fileName ?? name;
    // A course site puts the student's name and some numbers first.
    const bare = /^.*_\d[\d-]{4,}_(.+)/.exec(plain)?.[1] ?? plain;
    return [plain, bare].find((each) => needed.has(each)) ?? name;
  };
  // Of several numbered copies, the last is the newest.
  const likelihood = ({ path }: Source): number => likelihoodOf(basename(path));
  const newestFirst = sources.toSorted(
    (a, b) =>
      likelihood(b) - likelihood(a) || b.path.localeCompare(a.path, 'en', { numeric: true }),
  );
  const paths = new Set(sources.map(({ path }) => path));
  return newestFirst.flatMap((source) => {
    const path = join(dirname(source.path), rightName(source));
    if (path === source.path) return source;
    const [name, right] = [scratch.nameOf(source.path), basename(path)];
    // Where capitals make no difference, the file itself seems to be in the way.
    if (paths.has(path) || (existsSync(path) && path.toLowerCase() !== source.path.toLowerCase())) {
      scratch.put(source.path);
      scratch.passedOver.push(name);
      scratch.changes.push(`${name} was left out, because it is another version of ${right}.`);
      return [];
    }
    renameSync(source.path, path);
    paths.add(path).delete(source.path);
    scratch.changes.push(`${name} was renamed to ${right}.`);
    return { ...source, path };
  });
}
