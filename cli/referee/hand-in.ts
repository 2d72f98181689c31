import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { causeOf } from '@mazecast/server/basics/failures';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import { readLevelAt } from '@mazecast/server/levels/disk';
import type { Referee } from '@mazecast/shared/referee/bench';
import { runChecklist } from '@mazecast/shared/referee/checklist';
import type { RuleVerdict } from '@mazecast/shared/referee/checklist';
import { Failure } from '../failure.js';
import { findLaunches } from './building/launches.js';
import { Unusable, Workshop } from './building/workshop.js';
import type { Course } from '@mazecast/shared/referee/course';
import { assumptionsAbout } from './learning/assumptions.js';
import { findFirstBoard } from './learning/first-board.js';
import { stylesFor } from './learning/level-styles.js';
import { explainMisses, findFixedLevel } from './learning/no-board.js';
import { findOwnLevels } from './learning/own-levels.js';
import type { OwnLevel } from './learning/own-levels.js';
import { checkOwnLevels, makeReport } from './report.js';
import type { Findings, Report } from './report.js';
import { Scratch } from './scratch.js';
import { StudentProgram } from './student-program.js';
import type { Site } from './student-program.js';
import { unzipInto } from './unzip.js';

export interface Order {
  readonly referee: Referee;
  readonly course: Course;
  /** A folder, a zip file, or one source file. */
  readonly path: string;
  /** What the user has typed after `--`. */
  readonly command: readonly string[];
  /** The rules to give a verdict on. */
  readonly wanted: readonly string[];
  /** Folders that the program must not see. */
  readonly hidden: readonly string[];
  readonly onStep?: ((what: string) => void) | undefined;
}

const CHECKLIST_MS = 120_000;
const SOURCE_FILE = /\.(java|cpp|cc|cxx|c|h|hpp|py|js|mjs|sh)$/i;
const MOST_SOURCES = 100;

/** Builds and referees one hand-in. Whatever is wrong with it ends up in the report. */
export async function refereeHandIn(order: Order): Promise<Report> {
  const scratch = new Scratch();
  let own: OwnLevel[] = [];
  let findings: Findings;
  try {
    await unpack(scratch, order);
    own = findOwnLevels(scratch, order.referee.ruleset);
    findings = await examine(scratch, order, own);
  } catch (error) {
    const problem =
      error instanceof Failure
        ? error.message
        : `It could not be checked: ${causeOf(error).replaceAll(scratch.folder, '.')}`;
    findings = { rules: [], problem, output: error instanceof Unusable ? error.output : undefined };
  } finally {
    scratch.remove();
  }
  return makeReport(
    order,
    findings,
    checkOwnLevels(own, order.course, (path) => scratch.nameOf(path)),
  );
}

async function unpack(scratch: Scratch, { path, command }: Order): Promise<void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure('There is no such folder or file.');
  if (stats.isDirectory()) scratch.copyFrom(path, command.length > 0);
  else if (stats.isFile() && SOURCE_FILE.test(path))
    scratch.put(join(scratch.folder, basename(path)), scratch.bytesOf(path));
  else if (stats.isFile()) await unzipInto(scratch, path);
  else throw new Failure('It is neither a folder nor a file.');
}

async function examine(
  scratch: Scratch,
  order: Order,
  own: readonly OwnLevel[],
): Promise<Findings> {
  const { referee, course, command, hidden, onStep } = order;
  const { ruleset } = referee;
  const confinement = { scratch: scratch.root, seesAll: command.length > 0, hidden };
  const workshop = new Workshop(scratch, confinement);
  const code = workshop
    .sources(SOURCE_FILE)
    .slice(0, MOST_SOURCES)
    .map((path) => scratch.textOf(path))
    .join('\n');
  const sample = { name: 'sample', ruleset: ruleset.id, floors: referee.sample };
  let [firstFailure, isBuilt]: [Unusable | undefined, boolean] = [undefined, false];

  onStep?.('building');
  for (const build of await findLaunches(workshop, course, command, order.path)) {
    const launch = await build().catch((error: unknown) => {
      if (error instanceof Unusable) return error;
      throw error;
    });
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
    };
    const program = await findFirstBoard(
      site,
      sample,
      launch,
      stylesFor({ ruleset, launch, own: copies, code, letters: course.letters }),
    );
    if (program instanceof StudentProgram) {
      const rules = await check(program, order);
      return { rules, assumed: assumptionsAbout(program, ruleset), waited: program.waited };
    }
    const classic = (await readLevelAt(join(SHIPPED_LEVELS, 'classic'))).level;
    const known = [...own.map(({ reading }) => reading.level), classic].flatMap((level) =>
      level?.ruleset === ruleset.id ? [level] : [],
    );
    const fixed = await findFixedLevel(referee, site, program, known, code);
    if (fixed)
      return {
        rules: [fixed],
        problem:
          'The program never drew the level that it was given, so no other rule could be put to the test.',
      };
    firstFailure = isBuilt ? firstFailure : explainMisses(program);
    isBuilt = true;
  }
  throw firstFailure ?? new Unusable('There is no program to run.');
}

function check(
  program: StudentProgram,
  { referee, course, wanted, onStep }: Order,
): Promise<RuleVerdict[]> {
  const terms = {
    wanted,
    skipped: course.skip,
    faults: course.faults,
    timeLimitMs: CHECKLIST_MS,
    onRule: onStep,
  };
  return runChecklist(referee, program, terms);
}
