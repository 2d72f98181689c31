import { basename } from 'node:path';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { checkLevel, holdToHandout } from '@mazecast/shared/games/levels';
import { formatProblem } from '@mazecast/shared/levels/problem';
import { readFiles } from '@mazecast/shared/levels/read-level';
import type { Course } from '@mazecast/shared/referee/course';
import type { OwnLevelReport } from '@mazecast/shared/referee/report';
import type { OwnLevel } from '../learning/own-levels.js';

/** Enough for a level that is drawn by hand. */
const SEARCH_STEPS = 200_000;
const MOST_PROBLEMS = 20;

/** As `check --handout` does, by the course's rules and letters. */
export function checkOwnLevels(
  games: GameSet,
  rulesetId: string,
  own: readonly OwnLevel[],
  course: Course,
  nameOf: (path: string) => string,
): OwnLevelReport[] {
  const gameSet = games.withEditions({ [rulesetId]: course });
  const readers = gameSet.forLevels.filter(({ id }) => id === rulesetId);
  return own.map(({ path, files }) => {
    const read = files.map((file) => ({ name: basename(file.path), content: file.bytes }));
    const held = holdToHandout(gameSet, readFiles(readers, basename(path), read));
    const { errors, warnings } = checkLevel(gameSet, held, SEARCH_STEPS);
    const problems = [...errors, ...warnings.filter(({ code }) => code !== 'winnable-unknown')].map(
      formatProblem,
    );
    return {
      path: nameOf(path) || '.',
      ok: problems.length === 0,
      problems: problems.slice(0, MOST_PROBLEMS),
    };
  });
}
