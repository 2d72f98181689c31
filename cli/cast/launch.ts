import { relative } from 'node:path';
import type { Course } from '@mazecast/shared/referee/course';
import { Failure } from '../failure.js';
import { findLaunches } from '../referee/building/launches.js';
import { Unusable, Workshop } from '../referee/building/workshop.js';
import type { Launch } from '../referee/building/workshop.js';
import { Scratch } from '../referee/scratch.js';
import { showStatus } from '../terminal/status-line.js';
import type { Candidate } from './levels.js';

/** A typed command runs in the student's own folder. Anything else is built in a copy, as the referee does. */
export async function prepareLaunch(
  typed: readonly string[],
  course: Course,
  { path, level }: Candidate,
): Promise<Launch> {
  const here = process.cwd();
  if (typed.length > 0) return { command: typed, cwd: here };
  const scratch = new Scratch();
  scratch.copyFrom(here, true);
  const workshop = new Workshop(scratch, { scratch: scratch.root, seesAll: true, hidden: [] });
  const filled = (argument: string): string =>
    argument
      .replaceAll('{level}', relative(here, path))
      .replaceAll('{floors}', `${level.floors.length}`);
  let failure: unknown;
  showStatus('Building');
  try {
    for (const build of await findLaunches(workshop, course, [], here)) {
      const launch = await build().catch((error: unknown) => void (failure ??= error));
      if (launch) return { ...launch, command: launch.command.map(filled) };
    }
  } catch (error) {
    failure = error;
  } finally {
    showStatus('');
  }
  throw failure instanceof Unusable
    ? new Failure(`${failure.message}\n${failure.output}`.trim())
    : failure;
}
