import { basename, isAbsolute, join, relative, sep } from 'node:path';
import type { Course } from '@mazecast/shared/referee/course';
import { isWithin } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import type { Builder } from '../languages/builder.js';
import type { Build, Launch } from '../languages/language.js';
import { likelihoodOf } from '../languages/likelihood.js';
import { COMPILED_FILE, LANGUAGES, NO_PROGRAM } from '../languages/list.js';
import { readSources } from '../languages/sources.js';
import { throughShell } from '../running/commands.js';
import { Choice } from './choice.js';

const NEVER_CODE = /\.(png|jpe?g|gif|heic|pdf|docx?|odt|rtf|pages|txt|html?)$/i;

/** The ways to start a hand-in. */
export async function findLaunches(
  builder: Builder,
  course: Course,
  typed: readonly string[],
  source: string,
): Promise<Choice> {
  const { scratch } = builder;
  const hasCommands = course.build !== undefined || course.run !== undefined;
  const versions = hasCommands && typed.length === 0 ? await versionsIn(builder) : [];
  // A zip file usually holds one folder, which holds everything.
  const cwd = typed.length > 0 ? scratch.folder : (versions[0] ?? scratch.topFolder());
  const only = (launch: Launch): Choice =>
    new Choice(scratch, [{ main: cwd, run: () => launch }], versions);
  const isCompiled = builder.files(COMPILED_FILE).length > 0;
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
  if (typed.length > 0) return only({ command: typed.map(inCopy), cwd });
  const { run } = course;
  if (run !== undefined) {
    for (const language of isCompiled && course.build === undefined ? LANGUAGES : []) {
      const built = await language.buildForCourse?.(builder, cwd);
      if (built instanceof Unusable) throw built;
    }
    return only({ command: throughShell(run), cwd, how: `The course file runs it as: ${run}` });
  }

  const built = course.build === undefined ? undefined : builder.builtProgram();
  if (built !== undefined)
    return only({
      command: [built],
      cwd,
      how: `The course file's build makes ${scratch.nameOf(built)}.`,
    });

  return launchesFromSource(
    builder,
    'the instructor gives its command as "run" in a course file. In a terminal, give it to "referee" after "--".',
  );
}

/** Those that need no command and no course file. `advice` says how a program in another language is run. */
export async function launchesFromSource(builder: Builder, advice: string): Promise<Choice> {
  const builds = await buildsIn(builder);
  if (builds.length > 0) return new Choice(builder.scratch, builds);
  const names = builder.scratch.files().map((path) => builder.scratch.nameOf(path));
  const held =
    names.length === 0
      ? 'It is empty.'
      : `It holds ${names.slice(0, 5).join(', ')}${names.length > 5 ? ', and more' : ''}.`;
  const mayBeCode = names.some((name) => !NEVER_CODE.test(name));
  const hint = mayBeCode ? ` For another language, ${advice}` : '';
  throw new Unusable(`${NO_PROGRAM} ${held}${hint}`, '');
}

async function buildsIn(builder: Builder): Promise<Build[]> {
  const sources = await readSources(builder.scratch);
  const builds = LANGUAGES.flatMap((language) =>
    language.builds(
      builder,
      sources.filter((source) => source.language === language),
    ),
  );
  // Between languages, only a folder such as Draft or Final decides.
  const rank = ({ main }: Build): number =>
    likelihoodOf(builder.scratch.nameOf(main).replace(/[^/]*$/, ''));
  return builds.sort((a, b) => rank(b) - rank(a));
}

/** Folders side by side that hold a program of one name, the likeliest first. A course's commands run in that one. */
async function versionsIn(builder: Builder): Promise<string[]> {
  const [top, builds] = [builder.scratch.topFolder(), await buildsIn(builder)];
  const paths = builds.map(({ main }) => relative(top, main).split(sep));
  const alike = paths.filter((steps) => steps.at(-1) === basename(builds[0]?.main ?? ''));
  const folders = new Set(alike.map(([first = '']) => join(top, first)));
  return folders.size > 1 && alike.every(({ length }) => length > 1) ? [...folders] : [];
}
