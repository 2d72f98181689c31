// A student's new files, given beside or after a course site's download.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ARCHIVE } from '@mazecast/runner/basics/paths';
import { listFolder } from '@mazecast/runner/unpacking/download';
import type { Bundle } from '@mazecast/shared/marking/pile';
import { Failure } from '../failure.js';
import type { HandIn } from './gather.js';

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
const studentIn = ({ site, student }: Bundle): string => `${site} ${student.id}`;

/** A folder or an archive that is named after a student takes the place of their hand-in. `strangers` are the paths that name nobody. */
export function withAppeals(given: readonly HandIn[], earlier: readonly Pick<HandIn, 'bundle'>[]) {
  const known = new Map(
    [...earlier, ...given].flatMap(({ bundle }) =>
      bundle ? [[studentIn(bundle), bundle] as const] : [],
    ),
  );
  const appeals = new Map<HandIn, Bundle>();
  const strangers: string[] = [];
  for (const handIn of given.filter(
    ({ bundle, place }) => known.size > 0 && !bundle && statSync(place, { throwIfNoEntry: false }),
  )) {
    const bundle = ownerOf(handIn.path, [...known.values()]);
    if (bundle) appeals.set(handIn, { ...bundle, files: filesIn(handIn.path), doubt: undefined });
    else strangers.push(handIn.path);
  }
  const replaced = new Set([...appeals.values()].map(studentIn));
  const handIns = given
    .filter(({ bundle }) => !bundle || !replaced.has(studentIn(bundle)))
    .map((handIn): HandIn => {
      const bundle = appeals.get(handIn);
      return bundle ? { ...handIn, bundle } : handIn;
    });
  return { handIns, strangers };
}

function ownerOf(path: string, bundles: readonly Bundle[]): Bundle | undefined {
  const wanted = plain(basename(path).replace(ARCHIVE, ''));
  const fitting = bundles.filter(({ student: { name, id } }) =>
    [id, name, name + id].some((each) => plain(each) === wanted),
  );
  if (fitting.length > 1)
    throw new Failure(
      `${path} fits several students. Name it by one id: ${fitting.map(({ student }) => student.id).join(' or ')}.`,
    );
  return fitting[0];
}

function filesIn(path: string): Bundle['files'] {
  if (!statSync(path).isDirectory()) return [{ path, name: basename(path) }];
  return listFolder(path).flatMap((name) =>
    name.endsWith('/') ? [] : { path: join(path, name), name },
  );
}
