import { required } from '@mazecast/shared/basics/result';
import type { Level } from '@mazecast/shared/engine/level';
import type { RuleVerdict } from '@mazecast/shared/referee/verdict';
import type { Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import { isWithin } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import type { Choice } from '../building/choice.js';
import { confinedBuilder } from '../building/confined-builder.js';
import { findLaunches } from '../building/launches.js';
import type { Scratch } from '../files/scratch.js';
import type { Build } from '../languages/language.js';
import { SOURCE_FILE } from '../languages/list.js';
import { viewWithout } from '../running/sandbox.js';
import type { View } from '../running/view.js';
import { findFirstBoard } from './first-board.js';
import { stylesFor } from './level-styles.js';
import { explainMiss, findFixedLevel, withUnreadBoard } from './no-board.js';
import { findOwnLevels, type OwnLevel } from './own-levels.js';
import { StudentProgram } from './student-program.js';
import type { Site } from './workplace.js';

export interface Search {
  readonly referee: Referee;
  readonly course: Course;
  /** A folder, an archive, or one source file. */
  readonly path: string;
  /** What the user has typed after `--`. */
  readonly command: readonly string[];
  /** Folders that the program must not see. */
  readonly hidden: readonly string[];
  /** There, a course file is not the operator's, so it opens no folder to the program. */
  readonly isOnServer?: boolean;
  /** The handout's own level, which some programs have written into them. */
  readonly classic: Level | undefined;
  readonly onStep?: ((what: string) => void) | undefined;
}

export interface Found {
  /** A verdict is for a program that draws only its own level. */
  readonly program: StudentProgram | RuleVerdict | Unusable;
  readonly choice: Choice;
  /** Undefined if it does not build. */
  readonly build: Build | undefined;
  readonly view: View | undefined;
  /** How it can be played, where it draws something that was not read as a board. */
  readonly unread?: StudentProgram | undefined;
}

/** A build that gave no game. */
interface Attempt extends Pick<Found, 'program' | 'unread'> {
  readonly build: Build;
  readonly isBuilt: boolean;
}

const MOST_SOURCES = 100;

/** Builds a hand-in, and learns how to get it to draw a level. */
export async function findProgram(
  scratch: Scratch,
  order: Search,
  own: readonly OwnLevel[],
): Promise<Found> {
  const { referee, course, command, hidden, onStep } = order;
  const { ruleset } = referee;
  const commands = order.isOnServer ? '' : `${course.build ?? ''} ${course.run ?? ''}`;
  const view = command.length > 0 ? undefined : viewWithout(hidden, commands);
  onStep?.('building');
  const builder = await confinedBuilder({ scratch, view });
  const code = builder
    .files(SOURCE_FILE)
    .slice(0, MOST_SOURCES)
    .map((path) => scratch.textOf(path))
    .join('\n');
  const sample = { name: 'sample', ruleset: ruleset.id, floors: referee.sample };
  const choice = await findLaunches(builder, course, command, order.path);
  const found = (build: Build, program: Found['program'], isBuilt = true): Found => {
    choice.take(build);
    return { program, choice, build: isBuilt ? build : undefined, view };
  };
  const attempts: Attempt[] = [];

  for (const build of choice.toTry) {
    const launch = await build.run();
    if (launch instanceof Unusable) {
      choice.reject(build, launch.message);
      attempts.push({ build, program: launch, isBuilt: false });
      continue;
    }
    onStep?.('looking for the board');
    const isNear = ({ path }: OwnLevel): number => Number(isWithin(launch.cwd, path));
    const nearFirst = choice.belongingTo(own, build.main).sort((a, b) => isNear(b) - isNear(a));
    const ownLevels = nearFirst.flatMap(({ reading }) => reading.level ?? []);
    // A build may have copied the levels to where the program reads them.
    const copies = [
      ...nearFirst,
      ...choice.belongingTo(findOwnLevels(scratch, ruleset), build.main),
    ];
    const ownFiles = copies.flatMap(({ files }) => files.map(({ path }) => path));
    const site: Site = { ruleset, scratch, view, ownFiles, ownLevels };
    const styles = stylesFor({ ruleset, launch, own: copies, code, letters: course.letters });
    const program = await findFirstBoard(site, sample, launch, styles);
    if (program instanceof StudentProgram) {
      if (
        choice.toTry.every(({ main }) => main === build.main) ||
        (await takesKey(program, sample))
      )
        return found(build, program);
      program.workplace.clear();
      choice.reject(build, 'It draws its level, and ends.');
      attempts.push({ build, program, isBuilt: true });
      continue;
    }
    const known = [...ownLevels, ...(order.classic?.ruleset === ruleset.id ? [order.classic] : [])];
    const fixed = await findFixedLevel(referee, site, program, known, code);
    if (fixed) return found(build, fixed);
    const unread = withUnreadBoard(program, sample);
    const failure = explainMiss(unread ?? program[0], code);
    choice.reject(build, failure.message);
    attempts.push({ build, program: failure, isBuilt: true, unread: unread?.program });
  }
  // A makefile's fault is beside the point where its sources build without it.
  const { build, program, isBuilt, unread } = required(
    attempts.find(
      ({ isBuilt, build }, index) => isBuilt || !build.isSpare || !attempts[index + 1]?.isBuilt,
    ),
    'a program to try',
  );
  // The later builds have taken its place.
  if (program instanceof StudentProgram || (unread && attempts.length > 1)) await build.run();
  return { ...found(build, program, isBuilt), unread };
}

/** False for an early step of the assignment, which only draws. */
async function takesKey(program: StudentProgram, level: Level): Promise<boolean> {
  const run = await program.start(level);
  try {
    return !run.first.hasExited && !(await run.press('d')).hasExited;
  } finally {
    await run.stop();
  }
}
