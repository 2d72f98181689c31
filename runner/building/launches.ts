import { isAbsolute, join, relative } from 'node:path';
import type { Course } from '@mazecast/shared/referee/course';
import { Unusable } from '../basics/unusable.js';
import { isWithin, throughShell } from '../running/sandbox.js';
import type { Launch, Builder } from './builder.js';
import { cppLaunches, findMakefile, make } from './languages/cpp.js';
import { javaLaunches } from './languages/java.js';
import { pythonLaunches } from './languages/python.js';

export const SOURCE_FILE = /\.(java|cpp|cc|cxx|c|h|hpp|py|js|mjs|sh)$/i;
const MOST_TRIED = 3;
const COMPILED = /\.(java|cpp|cc|cxx|c)$/i;

/** The ways to start a hand-in, the likeliest first. Each builds the program, and may throw `Unusable`. */
export async function findLaunches(
  builder: Builder,
  course: Course,
  typed: readonly string[],
  source: string,
): Promise<(() => Promise<Launch>)[]> {
  const { scratch } = builder;
  // A zip file usually holds one folder, which holds everything.
  const cwd = typed.length > 0 ? scratch.folder : scratch.topFolder();
  const isCompiled = builder.sources(COMPILED).length > 0;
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
  if (typed.length > 0) return [() => Promise.resolve({ command: typed.map(inCopy), cwd })];
  const { run } = course;
  const makefile = run !== undefined && course.build === undefined && findMakefile(builder);
  if (makefile && isCompiled) await make(builder, makefile);
  if (run !== undefined)
    return [
      () =>
        Promise.resolve({
          command: throughShell(run),
          cwd,
          how: `The course file runs it as: ${run}`,
        }),
    ];

  const built = course.build === undefined ? undefined : builder.builtProgram();
  if (built !== undefined) {
    const how = `The course file's build makes ${scratch.nameOf(built)}.`;
    return [() => Promise.resolve({ command: [built], cwd, how })];
  }

  const launches = launchesFromSource(builder);
  if (launches.length > 0) return launches;
  throw new Unusable(
    'No Java, C++ or Python program with a main function was found. For another language, give its command as "run" in a course file, or to "referee" after "--".',
    '',
  );
}

/** Those that need no command and no course file. */
export function launchesFromSource(builder: Builder): (() => Promise<Launch>)[] {
  return [javaLaunches, cppLaunches, pythonLaunches].flatMap((find) =>
    find(builder).slice(0, MOST_TRIED),
  );
}
