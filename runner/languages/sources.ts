import type { Folder } from '../files/folder.js';
import type { Source } from './language.js';
import { likelihoodOf } from './likelihood.js';
import { LANGUAGES } from './list.js';
import { outlineOf } from './parser.js';

/** More than this is a library that came along. The shallowest are read. */
const MOST_SOURCES = 500;

/** Parsed, with the likeliest to be the game first. */
export async function readSources(folder: Folder): Promise<Source[]> {
  const found = folder
    .files()
    .flatMap((path) =>
      LANGUAGES.filter(({ files }) => files.test(path)).map((language) => ({ path, language })),
    )
    .slice(0, MOST_SOURCES);
  const sources: Source[] = [];
  for (const { path, language } of found) {
    const outline = await outlineOf(language, folder.textOf(path), folder.nameOf(path));
    sources.push({ ...outline, path, language });
  }
  const likelihood = ({ path }: Source): number => likelihoodOf(folder.nameOf(path));
  return sources.sort((a, b) => likelihood(b) - likelihood(a));
}
