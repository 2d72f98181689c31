// The levels that a program may be about to draw.
import { basename } from 'node:path';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { readFiles, type LevelReading } from '@mazecast/shared/levels/read-level';
import { aliasesIn } from '../learning/level-styles.js';
import type { OwnLevel } from '../learning/own-levels.js';
import type { Candidate } from './board-finder.js';

type Letters = Candidate['letters'];

export const CLASSIC = 'classic';

/** In the order of `own`. The classic maze comes last, since some programs have it written into them. */
export function candidatesAmong(
  own: readonly OwnLevel[],
  ruleset: Ruleset,
  letters: Letters,
  classic: Level | undefined,
): Candidate[] {
  const found = own.flatMap((each): Candidate[] => {
    const { level } = readWith(letters, each, ruleset);
    if (!level) return [];
    const aliases = aliasesIn(ruleset, [each]);
    return [{ level: renamed(level, ruleset), letters: { ...aliases, ...letters } }];
  });
  if (classic?.ruleset !== ruleset.id) return found;
  const level = { ...classic, name: CLASSIC };
  const isClassic = (each: Candidate): boolean => each.level.floors.join() === level.floors.join();
  return [
    ...found.map((each) => (isClassic(each) ? { ...each, level } : each)),
    { level, letters },
  ];
}

/** A folder's name may say who the student is. */
export function renamed(level: Level, { starter }: Ruleset): Level {
  return { ...level, name: `their own ${starter?.noun ?? 'level'}` };
}

export function readWith(letters: Letters, own: OwnLevel, ruleset: Ruleset): LevelReading {
  const handouts = new Map(Object.entries(letters).map(([letter, its]) => [its, letter]));
  if (handouts.size === 0) return own.reading;
  const files = own.files.map(({ path, text }) => ({
    name: basename(path),
    content: Array.from(text, (character) => handouts.get(character) ?? character).join(''),
  }));
  return readFiles([ruleset], basename(own.path), files);
}
