// Builds copy a level to where the program reads it, as Eclipse does from src/ to bin/.
import type { Ruleset } from '../engine/ruleset.js';
import { decodeFile, filledLines } from './decode.js';
import { namings } from './file-names.js';
import type { FoundFile } from './listing.js';
import { foldersAbove } from './paths.js';

const BUILD_FOLDER = /^(bin|build|out|target|classes|dist|debug|release|cmake-build-.*)$/i;

/** Of levels whose files say the same, keeps the one that the author is likeliest to edit. */
export function withoutCopies<Level>(
  rulesets: readonly Ruleset[],
  levels: readonly Level[],
  filesOf: (level: Level) => readonly FoundFile[],
): Level[] {
  const distance = (level: Level): number => {
    const folders = foldersAbove(filesOf(level)[0]?.name ?? '');
    return folders.length + 100 * folders.filter((name) => BUILD_FOLDER.test(name)).length;
  };
  const originals = new Map<string, Level>();
  for (const level of levels.toSorted((a, b) => distance(a) - distance(b))) {
    const texts = filesOf(level).flatMap((file) => textOf(rulesets, file));
    const key = JSON.stringify(texts.sort());
    if (!originals.has(key)) originals.set(key, level);
  }
  const kept = new Set(originals.values());
  return levels.filter((level) => kept.has(level));
}

/** The same however it was saved. A file that cannot be read equals no other, and a draft does not count. */
function textOf(rulesets: readonly Ruleset[], { name, content, problem }: FoundFile): string[] {
  const [naming] = namings(rulesets, name);
  if (naming?.isDocument) return [];
  const text = decodeFile(content);
  if (problem || !text.ok) return [name];
  return [JSON.stringify([naming?.floor ?? 1, filledLines(text.value)])];
}
