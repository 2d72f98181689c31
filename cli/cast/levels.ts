// The levels that a program may be about to draw.
import { basename, dirname, join, resolve } from 'node:path';
import type { Candidate } from '@mazecast/runner/cast/board-finder';
import { Folder } from '@mazecast/runner/files/folder';
import { aliasesIn } from '@mazecast/runner/learning/level-styles';
import { findOwnLevels, type OwnLevel } from '@mazecast/runner/learning/own-levels';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { formatProblem } from '@mazecast/shared/levels/problem';
import { readFiles, type LevelReading } from '@mazecast/shared/levels/read-level';
import { Failure } from '../failure.js';
import { loadLevel } from '../levels.js';
import { readClassic } from '../referee/classic.js';

export interface Clues {
  readonly gameSet: GameSet;
  readonly ruleset: Ruleset;
  readonly command: readonly string[];
  readonly letters: Readonly<Record<string, string>>;
  /** The folder's unpacked copy, if the program runs in one. */
  readonly copy: Folder | undefined;
  /** From `--level`. */
  readonly named: string | undefined;
}

export const CLASSIC = 'classic';

/** The likeliest first. It fails if there is none. */
export async function findCandidates(clues: Clues): Promise<[Candidate, ...Candidate[]]> {
  const { ruleset, command, letters, copy, named } = clues;
  if (named !== undefined) return [await namedCandidate(named, clues)];
  const here = process.cwd();
  const near = findOwnLevels(copy ?? new Folder(here), ruleset);
  // Some programs keep their floors in `../maps`.
  const beside = near.length === 0 && ruleset.format.hasFloors ? ['maps', 'levels', 'floors'] : [];
  const given = command.filter((argument) => /\.txt$/i.test(argument)).map((path) => resolve(path));
  const own = [
    ...given.flatMap((file) =>
      findOwnLevels(new Folder(dirname(file), 0), ruleset).filter(
        ({ files }) => files[0]?.path === file,
      ),
    ),
    ...near,
    ...beside.flatMap((name) => findOwnLevels(new Folder(join(here, '..', name), 0), ruleset)),
  ];
  const readings = own.map((each) => ({ each, ...readWith(letters, each, ruleset) }));
  const found = readings.flatMap(({ each, level }): Candidate[] => {
    if (!level) return [];
    const aliases = aliasesIn(ruleset, [each]);
    return [{ level: renamed(level, ruleset), letters: { ...aliases, ...letters } }];
  });
  const [first, ...rest] = await withClassic(found, clues);
  if (first) return [first, ...rest];
  const [error] = readings[0]?.errors ?? [];
  throw new Failure(
    error
      ? `The level in this folder cannot be read, so its boards cannot be judged.\n${formatProblem(error)}`
      : `There is no level of ${ruleset.guide.title} in this folder. Run it in the program's folder, or name the level with --level.`,
  );
}

async function namedCandidate(
  path: string,
  { gameSet, ruleset, letters }: Clues,
): Promise<Candidate> {
  const level = await loadLevel(gameSet, path);
  if (level.ruleset !== ruleset.id)
    throw new Failure(`"${path}" is no level of ${ruleset.guide.title}.`);
  const aliases = Object.entries(ruleset.format.aliases).map(
    ([alias, { tile }]) => [tile, alias] as const,
  );
  return {
    level: renamed(level, ruleset),
    letters: { ...Object.fromEntries(aliases), ...letters },
  };
}

/** The server has the classic maze already, and some programs have it written into them. */
async function withClassic(found: readonly Candidate[], { gameSet, ruleset, letters }: Clues) {
  const read = await readClassic(gameSet);
  if (read?.ruleset !== ruleset.id) return found;
  const level = { ...read, name: CLASSIC };
  const isClassic = (each: Candidate): boolean => each.level.floors.join() === level.floors.join();
  return [
    ...found.map((each) => (isClassic(each) ? { ...each, level } : each)),
    { level, letters },
  ];
}

/** A folder's name may say who the student is. */
function renamed(level: Level, { starter }: Ruleset): Level {
  return { ...level, name: `their own ${starter?.noun ?? 'level'}` };
}

function readWith(letters: Clues['letters'], own: OwnLevel, ruleset: Ruleset): LevelReading {
  const handouts = new Map(Object.entries(letters).map(([letter, its]) => [its, letter]));
  if (handouts.size === 0) return own.reading;
  const files = own.files.map(({ path, text }) => ({
    name: basename(path),
    content: Array.from(text, (character) => handouts.get(character) ?? character).join(''),
  }));
  return readFiles([ruleset], basename(own.path), files);
}
