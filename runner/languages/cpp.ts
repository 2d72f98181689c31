import { basename, dirname, join, relative, sep } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { isWithin } from '../basics/paths.js';
import { Unusable } from '../basics/unusable.js';
import type { Builder } from './builder.js';
import type { Build, Built, Language, Outline, Source } from './language.js';
import { withoutCopyNumber } from './likelihood.js';
import { ancestorsOf, insideOf, mayHideMain } from './parser.js';

export const MAKEFILE = /[\\/](GNU)?makefile$/i;
const COMPILED = /\.(cpp|cc|cxx|c\+\+|c)$/i;
const COMPILER = {
  linux: 'On Debian and Ubuntu, run "sudo apt install g++ make".',
  darwin: 'Run "xcode-select --install".',
  win32:
    'Install MinGW-w64, such as from msys2.org, and add its bin folder to PATH. The compiler of Visual Studio is not used.',
};

export const cpp: Language = {
  name: 'C++',
  grammar: 'cpp',
  files: /\.(cpp|cc|cxx|c\+\+|c|h|hpp|hh|hxx)$/i,
  compiled: COMPILED,
  tools: { 'g++': COMPILER, gcc: COMPILER, make: COMPILER },
  smallest: { name: 'main.cpp', text: '#include <cstdio>\nint main() {}' },
  outline,
  builds,
  buildForCourse(builder, folder) {
    const makefile = builder.files(MAKEFILE).find((path) => isWithin(folder, path));
    return makefile === undefined ? undefined : make(builder, makefile);
  },
};

function outline(root: Node): Outline {
  const isMain = (declarator: Node): boolean =>
    /^(_t)?main$/.test(declarator.firstChild?.text ?? '') &&
    declarator.parent?.type === 'function_definition';
  const functions = root.descendantsOfType('function_declarator');
  const mains = functions.filter(isMain);
  const named = ({ firstChild }: Node): string[] =>
    firstChild?.type === 'identifier' ? [firstChild.text] : [];
  const voids = mains.flatMap(({ parent }) => parent?.childForFieldName('type') ?? []);
  return {
    voidMainAt: voids.find(({ text }) => text === 'void')?.startIndex,
    hasMain: mains.length > 0 ? !mains.every(isLeftOut) : mayHideMain(root),
    strings: root.descendantsOfType('string_literal').map(insideOf),
    uses: [
      ...root.descendantsOfType('call_expression').flatMap(named),
      ...root.descendantsOfType('type_identifier').map(({ text }) => text),
    ],
    declares: functions.flatMap(named),
    needs: root
      .descendantsOfType('preproc_include')
      .filter((include) => !isLeftOut(include))
      .flatMap((include) => include.childForFieldName('path')?.text.trim().slice(1, -1) ?? []),
  };
}

/** Whether it stands under `#if 0`, or under a test for Windows that does not hold here. */
function isLeftOut(node: Node): boolean {
  const ancestors = ancestorsOf(node);
  return ancestors.some(({ type, text }, index) => {
    if (!type.startsWith('preproc_if') || /^preproc_el/.test(ancestors[index - 1]?.type ?? ''))
      return false;
    const [line = ''] = text.split('\n', 1);
    const isForWindows = /^#\s*if(def)?\s[^!]*(WIN(32|64)|_MSC_VER)/.test(line);
    return /^#\s*if\s+0\b/.test(line) || (isForWindows && process.platform !== 'win32');
  });
}

function builds(builder: Builder, sources: readonly Source[]): Build[] {
  const mains = sources.filter(({ path, hasMain }) => hasMain && COMPILED.test(path));
  const [first] = mains;
  if (!first) return [];
  const parts = sources.filter((source) => !mains.includes(source));
  const fromSources = mains.map((main) => ({
    main: main.path,
    run: () => compile(builder, main, parts),
  }));
  // One that lies with another program is that program's.
  const makefile = nearestFirst(first.path, builder.files(MAKEFILE)).find((path) => {
    const isAbove = (main: Source): boolean => isWithin(dirname(path), main.path);
    return isAbove(first) || !mains.some(isAbove);
  });
  if (makefile === undefined) return fromSources;
  // Of several below it, only the makefile knows which one it builds.
  const isSure = mains.filter(({ path }) => isWithin(dirname(makefile), path)).length <= 1;
  const main = isSure ? first.path : makefile;
  return [{ main, isSpare: true, run: () => make(builder, makefile) }, ...fromSources];
}

function nearestFirst(from: string, paths: readonly string[]): string[] {
  const stepsUp = (path: string): number =>
    relative(dirname(from), path)
      .split(sep)
      .filter((step) => step === '..').length;
  return paths.toSorted((a, b) => stepsUp(a) - stepsUp(b));
}

async function make(builder: Builder, makefile: string): Promise<Built> {
  const { scratch } = builder;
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

async function compile(builder: Builder, main: Source, others: readonly Source[]): Promise<Built> {
  const { scratch } = builder;
  const root = dirname(main.path);
  const included = new Set(
    [main, ...others].flatMap(({ needs }) => needs.map((name) => basename(name))),
  );
  const paths = others.map(({ path }) => path);
  const near = paths.filter((path) => COMPILED.test(path) && isWithin(root, path));
  // Two files of one name are an old and a new version, and would define everything twice.
  const versionToKeep = (path: string): string =>
    near.find((other) => basename(other) === withoutCopyNumber(basename(path))) ?? path;
  const parts = near.filter(
    (path) => !included.has(basename(path)) && versionToKeep(path) === path,
  );
  const files = [main.path, ...parts];
  const program = join(scratch.root, process.platform === 'win32' ? 'program.exe' : 'program');
  const isC = files.every((path) => path.endsWith('.c'));
  // Left to itself, Apple's compiler takes C++98, and g++ refuses much that Visual Studio allows.
  const compiler = isC ? ['gcc'] : ['g++', '-std=gnu++17', '-fpermissive'];
  const headers = nearestFirst(
    main.path,
    paths.filter((path) => !COMPILED.test(path)),
  );
  const folders = [...new Set(headers.map((path) => `-I${dirname(path)}`))];
  const failure = await builder.run(
    [...compiler, '-w', ...folders, ...files, '-o', program, '-lm'],
    root,
  );
  if (failure) return failure;
  const cwd =
    /^(src|source)$/.test(basename(root)) && root !== scratch.folder ? dirname(root) : root;
  return {
    command: [program],
    cwd,
    how: `It is built with ${compiler[0] ?? ''} from ${files.map((path) => scratch.nameOf(path)).join(', ')}.`,
  };
}
