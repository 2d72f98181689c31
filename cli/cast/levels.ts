// Finds the levels that a program in this folder may be about to draw.
import { dirname, join, resolve } from 'node:path';
import type { Candidate } from '@mazecast/runner/cast/board-finder';
import { candidatesAmong, readWith, renamed } from '@mazecast/runner/cast/candidates';
import { Folder } from '@mazecast/runner/files/folder';
import { findOwnLevels } from '@mazecast/runner/learning/own-levels';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { formatProblem } from '@mazecast/shared/levels/problem';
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
  const [first, ...rest] = candidatesAmong(own, ruleset, letters, await readClassic(clues.gameSet));
  if (first) return [first, ...rest];
  const [error] = own[0] ? readWith(letters, own[0], ruleset).errors : [];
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
