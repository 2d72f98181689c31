import type { Level } from '@mazecast/shared/engine/level';
import type { RuleVerdict } from '@mazecast/shared/referee/ledger';
import type { Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import { Unusable } from '../basics/unusable.js';
import { confinedBuilder } from '../building/confined-builder.js';
import { findLaunches } from '../building/launches.js';
import type { Scratch } from '../files/scratch.js';
import { SOURCE_FILE } from '../languages/list.js';
import { findFirstBoard } from './first-board.js';
import { stylesFor } from './level-styles.js';
import { explainMisses, findFixedLevel } from './no-board.js';
import { findOwnLevels, type OwnLevel } from './own-levels.js';
import { StudentProgram } from './student-program.js';
import type { Site } from './workplace.js';

export interface Search {
  readonly referee: Referee;
  readonly course: Course;
  /** A folder, a zip file, or one source file. */
  readonly path: string;
  /** What the user has typed after `--`. */
  readonly command: readonly string[];
  /** Folders that the program must not see. */
  readonly hidden: readonly string[];
  /** The handout's own level, which some programs have written into them. */
  readonly classic: Level | undefined;
  readonly onStep?: ((what: string) => void) | undefined;
}

const MOST_SOURCES = 100;

/** Builds a hand-in, and learns how to get it to draw a level. It gives a verdict for one that draws only its own. */
export async function findProgram(
  scratch: Scratch,
  order: Search,
  own: readonly OwnLevel[],
): Promise<StudentProgram | RuleVerdict> {
  const { referee, course, command, hidden, onStep } = order;
  const { ruleset } = referee;
  const confinement = { scratch: scratch.root, seesAll: command.length > 0, hidden };
  const builder = confinedBuilder(scratch, confinement);
  const code = builder
    .sources(SOURCE_FILE)
    .slice(0, MOST_SOURCES)
    .map((path) => scratch.textOf(path))
    .join('\n');
  const sample = { name: 'sample', ruleset: ruleset.id, floors: referee.sample };
  const ownLevels = own.flatMap(({ reading }) => reading.level ?? []);
  let [firstFailure, isBuilt]: [Unusable | undefined, boolean] = [undefined, false];

  onStep?.('building');
  for (const build of await findLaunches(builder, course, command, order.path)) {
    const launch = await build();
    if (launch instanceof Unusable) {
      firstFailure ??= launch;
      continue;
    }
    onStep?.('looking for the board');
    // A build may have copied the levels to where the program reads them.
    const copies = [...own, ...findOwnLevels(scratch, ruleset)];
    const site: Site = {
      ruleset,
      scratch,
      confinement,
      ownFiles: copies.flatMap(({ files }) => files.map(({ path }) => path)),
      ownLevels,
    };
    const program = await findFirstBoard(
      site,
      sample,
      launch,
      stylesFor({ ruleset, launch, own: copies, code, letters: course.letters }),
    );
    if (program instanceof StudentProgram) return program;
    const known = [...ownLevels, ...(order.classic?.ruleset === ruleset.id ? [order.classic] : [])];
    const fixed = await findFixedLevel(referee, site, program, known, code);
    if (fixed) return fixed;
    firstFailure = isBuilt ? firstFailure : explainMisses(program);
    isBuilt = true;
  }
  throw firstFailure ?? new Unusable('There is no program to run.', '');
}
