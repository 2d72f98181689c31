import type { GameSet } from '@mazecast/shared/games/game-set';
import { checkLevel, holdToHandout } from '@mazecast/shared/games/levels';
import { formatProblem, type Problem } from '@mazecast/shared/levels/problem';
import type { Course } from '@mazecast/shared/referee/course';
import type { OwnLevelReport } from '@mazecast/shared/referee/report';
import type { OwnLevel } from '../learning/own-levels.js';

/** Enough for a level that is drawn by hand. */
const SEARCH_STEPS = 200_000;
const MOST_PROBLEMS = 20;

/** As `check --handout` does, except that the course's own letters are no fault. */
export function checkOwnLevels(
  gameSet: GameSet,
  own: readonly OwnLevel[],
  { letters }: Course,
  nameOf: (path: string) => string,
): OwnLevelReport[] {
  const isCourseLetter = ({ code, source, column }: Problem): boolean =>
    code === 'alias' && Object.values(letters).includes(source?.charAt(column - 1) ?? '');
  return own.map(({ path, reading }) => {
    const held = holdToHandout(gameSet, {
      ...reading,
      warnings: reading.warnings.filter((warning) => !isCourseLetter(warning)),
    });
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
