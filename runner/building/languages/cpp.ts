import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Unusable } from '../../basics/unusable.js';
import { isWithin } from '../../running/sandbox.js';
import { byLikelihood } from '../builder.js';
import type { Launch, Workshop } from '../builder.js';

const SOURCE = /\.(cpp|cc|cxx|c\+\+|c)$/i;
const HEADER = /\.(h|hpp|hh|hxx)$/i;
const MAIN = /\b(int|void|auto)\s+main\s*\(/;

export function cppLaunches(workshop: Workshop): (() => Promise<Launch>)[] {
  const sources = workshop.sources(SOURCE);
  const mains = sources.filter((path) => MAIN.test(workshop.codeOf(path)));
  const makefile = mains.length === 0 ? undefined : findMakefile(workshop);
  const fromSources = byLikelihood(mains).map(
    (main) => () =>
      compile(
        workshop,
        main,
        sources.filter((path) => !mains.includes(path)),
      ),
  );
  return makefile === undefined ? fromSources : [() => make(workshop, makefile), ...fromSources];
}

export function findMakefile(workshop: Workshop): string | undefined {
  return workshop.sources(/[\\/](GNU)?makefile$/i)[0];
}

export async function make(workshop: Workshop, makefile: string): Promise<Launch> {
  const { scratch } = workshop;
  mendIncludes(workshop);
  workshop.removeBuilt();
  const cwd = dirname(makefile);
  const command = ['make', '-f', basename(makefile)];
  // Many makefiles leave dependencies out, and work only when their steps run in order.
  const failure =
    (await workshop.run([...command, '-j2'], cwd)) && (await workshop.run(command, cwd));
  const program = workshop.builtProgram();
  if (program === undefined) throw failure ?? new Unusable('Its makefile builds no program.', '');
  return {
    command: [program],
    cwd,
    how: `It is built with ${scratch.nameOf(makefile)}, which makes ${scratch.nameOf(program)}.`,
  };
}

async function compile(
  workshop: Workshop,
  main: string,
  others: readonly string[],
): Promise<Launch> {
  const { scratch } = workshop;
  mendIncludes(workshop);
  const root = dirname(main);
  const headers = workshop.sources(HEADER);
  const included = new Set(
    [main, ...others, ...headers].flatMap((path) =>
      includesOf(workshop, path).map((name) => basename(name)),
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
  const failure = await workshop.run(
    [compiler, '-w', ...folders, ...files, '-o', program, '-lm'],
    root,
  );
  if (failure) throw failure;
  const cwd =
    /^(src|source)$/.test(basename(root)) && root !== scratch.folder ? dirname(root) : root;
  return {
    command: [program],
    cwd,
    how: `It is built with ${compiler} from ${files.map((path) => scratch.nameOf(path)).join(', ')}.`,
  };
}

function includesOf(workshop: Workshop, path: string): string[] {
  return [...workshop.codeOf(path).matchAll(/#\s*include\s*"([^"]+)"/g)].map(
    ([, name = '']) => name,
  );
}

/** On Windows and macOS, "game.h" finds Game.h. */
function mendIncludes(workshop: Workshop): void {
  const files = workshop.scratch.files();
  for (const path of files.filter((each) => SOURCE.test(each) || HEADER.test(each))) {
    for (const wanted of includesOf(workshop, path).map((name) => join(dirname(path), name))) {
      const found = files.find((each) => each.toLowerCase() === wanted.toLowerCase());
      if (found && !existsSync(wanted)) workshop.scratch.put(wanted, `#include "${found}"\n`);
    }
  }
}
