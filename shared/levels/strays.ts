// Files that are named like a level's, and are something else.
import type { Ruleset } from '../engine/ruleset.js';
import { decodeFile, isProgram } from './decode.js';
import { namings } from './file-names.js';
import { whyForeign } from './foreign.js';
import type { FoundFile } from './listing.js';
import { byFolder } from './paths.js';

/** Whether it is a board of one of the games, sound or not. */
export function isBoard(rulesets: readonly Ruleset[], { content }: FoundFile): boolean {
  const text = decodeFile(content);
  return (
    text.ok &&
    text.value.trim() !== '' &&
    rulesets.some(({ format }) => whyForeign(text.value, format) === undefined)
  );
}

/**
 * The files that are named for a level, without programs and the like, which have no ending.
 * A damaged floor stays unless there is another file for it, or the level would quietly get shorter.
 */
export function withoutStrays<File extends FoundFile>(
  rulesets: readonly Ruleset[],
  files: readonly File[],
): File[] {
  const named = files.filter(({ name }) => namings(rulesets, name).length > 0);
  const strays = new Set(
    [...byFolder(named).values()].flatMap((folder) => straysAmong(rulesets, folder)),
  );
  const kept = named.filter((file) => !strays.has(file));
  // Documents alone are a hand-in's report, if the level is somewhere else.
  const plain = kept.filter(({ name }) => namings(rulesets, name).some((as) => !as.isDocument));
  if (plain.length === 0) return kept;
  const levelsOf = ({ name }: File): string[] => namings(rulesets, name).map(({ level }) => level);
  const levels = new Set(plain.flatMap(levelsOf));
  return kept.filter((file) => levelsOf(file).some((level) => levels.has(level)));
}

function straysAmong<File extends FoundFile>(
  rulesets: readonly Ruleset[],
  files: readonly File[],
): File[] {
  const named = files.flatMap((file) => namings(rulesets, file.name).map((as) => ({ file, as })));
  const floorOf = ({ as }: (typeof named)[number]): string => `${as.level} ${as.floor}`;
  const withText = new Set(named.filter(({ as }) => !as.isBare && !as.isDocument).map(floorOf));
  return named
    .filter((each) => {
      const { file, as } = each;
      if (!as.isBare) return false;
      const isSpare = !as.format.hasFloors || withText.has(floorOf(each));
      const its = rulesets.filter(({ format }) => format === as.format);
      return isProgram(file.content) || (isSpare && !isBoard(its, file));
    })
    .map(({ file }) => file);
}
