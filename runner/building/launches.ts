import { isAbsolute, join, relative } from 'node:path';
import type { Course } from '@mazecast/shared/referee/course';
import { isWithin } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import type { Builder } from '../languages/builder.js';
import type { Build } from '../languages/language.js';
import { COMPILED_FILE, LANGUAGES, NO_PROGRAM } from '../languages/list.js';
import { throughShell } from '../running/sandbox.js';

const MOST_TRIED = 3;

/** The ways to start a hand-in, the likeliest first. */
export async function findLaunches(
  builder: Builder,
  course: Course,
  typed: readonly string[],
  source: string,
): Promise<Build[]> {
  const { scratch } = builder;
  // A zip file usually holds one folder, which holds everything.
  const cwd = typed.length > 0 ? scratch.folder : scratch.topFolder();
  const isCompiled = builder.sources(COMPILED_FILE).length > 0;
  if (
    isCompiled &&
    (course.build !== undefined || (course.run !== undefined && typed.length === 0))
  )
    builder.removeBuilt();
  const failure =
    course.build === undefined ? undefined : await builder.run(throughShell(course.build), cwd);
  if (failure) throw failure;

  const inCopy = (argument: string): string =>
    isAbsolute(argument) && isWithin(source, argument)
      ? join(scratch.folder, relative(source, argument))
      : argument;
  if (typed.length > 0) return [() => ({ command: typed.map(inCopy), cwd })];
  const { run } = course;
  if (run !== undefined) {
    for (const language of isCompiled && course.build === undefined ? LANGUAGES : []) {
      const built = await language.buildForCourse?.(builder);
      if (built instanceof Unusable) throw built;
    }
    const how = `The course file runs it as: ${run}`;
    return [() => ({ command: throughShell(run), cwd, how })];
  }

  const built = course.build === undefined ? undefined : builder.builtProgram();
  if (built !== undefined) {
    const how = `The course file's build makes ${scratch.nameOf(built)}.`;
    return [() => ({ command: [built], cwd, how })];
  }

  const launches = launchesFromSource(builder);
  if (launches.length > 0) return launches;
  throw new Unusable(
    `${NO_PROGRAM} For another language, give its command as "run" in a course file, or to "referee" after "--".`,
    '',
  );
}

/** Those that need no command and no course file. */
export function launchesFromSource(builder: Builder): Build[] {
  return LANGUAGES.flatMap((language) => language.builds(builder).slice(0, MOST_TRIED));
}
