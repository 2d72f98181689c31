import { statSync } from 'node:fs';
import type { Folder } from '../files/folder.js';
import type { Source } from './language.js';
import { hasLaterVersion, likelihoodOf } from './likelihood.js';
import { LANGUAGES } from './list.js';
import { parsed } from './parser.js';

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
    const outline = await parsed(language, folder.textOf(path), folder.nameOf(path), (root) =>
      language.outline(root),
    );
    sources.push({ ...outline, path, language });
  }
  // A template's main function is short, and earlier steps of the work lie in folders.
  const names = sources.map(({ path }) => folder.nameOf(path));
  const ranked = sources.map((source) => {
    const name = folder.nameOf(source.path);
    const [depth, { size }] = [name.split('/').length, statSync(source.path)];
    return {
      source,
      likelihood: likelihoodOf(name) - Number(hasLaterVersion(name, names)) / 2,
      depth,
      size,
    };
  });
  return ranked
    .sort((a, b) => b.likelihood - a.likelihood || a.depth - b.depth || b.size - a.size)
    .map(({ source }) => source);
}
