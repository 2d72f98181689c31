import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import { byLikelihood, type Builder } from './builder.js';
import type { Build, Built, Language } from './language.js';

const SOURCE = /\.(cpp|cc|cxx|c\+\+|c)$/i;
const HEADER = /\.(h|hpp|hh|hxx)$/i;

export const cpp: Language = {
  name: 'C++',
  files: /\.(cpp|cc|cxx|c|h|hpp)$/,
  compiled: /\.(cpp|cc|cxx|c)$/,
  main: /\b(int|void|auto)\s+main\s*\(/,
  builds,
  buildForCourse(builder) {
    const makefile = findMakefile(builder);
    return makefile === undefined ? undefined : make(builder, makefile);
  },
};

function builds(builder: Builder): Build[] {
  const sources = builder.sources(SOURCE);
  const mains = sources.filter((path) => cpp.main.test(builder.codeOf(path)));
  const makefile = mains.length === 0 ? undefined : findMakefile(builder);
  const others = sources.filter((path) => !mains.includes(path));
  const fromSources = byLikelihood(mains).map((main) => () => compile(builder, main, others));
  return makefile === undefined ? fromSources : [() => make(builder, makefile), ...fromSources];
}

function findMakefile(builder: Builder): string | undefined {
  return builder.sources(/[\\/](GNU)?makefile$/i)[0];
}

async function make(builder: Builder, makefile: string): Promise<Built> {
  const { scratch } = builder;
  mendIncludes(builder);
  builder.removeBuilt();
  const cwd = dirname(makefile);
  const command = ['make', '-f', basename(makefile)];
  // Many makefiles leave dependencies out, and work only when their steps run in order.
  const failure =
    (await builder.run([...command, '-j2'], cwd)) && (await builder.run(command, cwd));
  const program = builder.builtProgram();
  if (program === undefined) return failure ?? new Unusable('Its makefile builds no program.', '');
  return {
    command: [program],
    cwd,
    how: `It is built with ${scratch.nameOf(makefile)}, which makes ${scratch.nameOf(program)}.`,
  };
}

async function compile(builder: Builder, main: string, others: readonly string[]): Promise<Built> {
  const { scratch } = builder;
  mendIncludes(builder);
  const root = dirname(main);
  const headers = builder.sources(HEADER);
  const included = new Set(
    [main, ...others, ...headers].flatMap((path) =>
      includesOf(builder, path).map((name) => basename(name)),
    ),
  );
  const parts = others.filter(
    (path, index) =>
      isWithin(root, path) &&
      !included.has(basename(path)) &&
      !others.slice(0, index).some((earlier) => basename(earlier) === basename(path)),
  );
  const files = [main, ...parts];
  const program = join(scratch.root, 'program');
  const compiler = files.every((path) => path.endsWith('.c')) ? 'gcc' : 'g++';
  const folders = [...new Set(headers.map((path) => `-I${dirname(path)}`))];
  const failure = await builder.run(
    [
      compiler,
      '-w',
      ...folders,
      '-idirafter',
      standInForWizard(builder),
      ...files,
      '-o',
      program,
      '-lm',
    ],
    root,
  );
  if (failure) return failure;
  const cwd =
    /^(src|source)$/.test(basename(root)) && root !== scratch.folder ? dirname(root) : root;
  return {
    command: [program],
    cwd,
    how: `It is built with ${compiler} from ${files.map((path) => scratch.nameOf(path)).join(', ')}.`,
  };
}

function includesOf(builder: Builder, path: string): string[] {
  return [...builder.codeOf(path).matchAll(/#\s*include\s*"([^"]+)"/g)].map(
    ([, name = '']) => name,
  );
}

/** On Windows and macOS, "game.h" finds Game.h. */
function mendIncludes(builder: Builder): void {
  const files = builder.scratch.files();
  for (const path of files.filter((each) => SOURCE.test(each) || HEADER.test(each))) {
    for (const wanted of includesOf(builder, path).map((name) => join(dirname(path), name))) {
      const found = files.find((each) => each.toLowerCase() === wanted.toLowerCase());
      if (found && !existsSync(wanted)) builder.scratch.put(wanted, `#include "${found}"\n`);
    }
  }
}

/** Visual Studio's project wizard includes these, and a console game uses nothing of them. Gives their folder. */
function standInForWizard({ scratch }: Builder): string {
  const folder = join(scratch.root, 'headers');
  for (const name of ['stdafx.h', 'pch.h', 'targetver.h', 'SDKDDKVer.h', 'tchar.h'])
    scratch.put(join(folder, name), '');
  return folder;
}
