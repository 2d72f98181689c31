import { basename, delimiter, dirname, join } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { isWithin } from '../basics/paths.js';
import type { Builder } from './builder.js';
import type { Built, Language, Outline, Source } from './language.js';
import { ancestorsOf, insideOf, mayHideMain, nameOf } from './parser.js';

/** These halve the time that Java takes to start. An older Java lacks some of them. */
const QUICK_START = [
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:TieredStopAtLevel=1',
  '-XX:CICompilerCount=1',
  '-XX:-UsePerfData',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:ArchiveRelocationMode=0',
];
/** Java 17 starts from its archived heap only with G1. Most runs are too short for compiling to pay. */
const SHORT_RUN = [
  '-XX:+UseG1GC',
  '-XX:ParallelGCThreads=1',
  '-XX:ConcGCThreads=1',
  '-XX:G1ConcRefinementThreads=0',
  '-XX:CompileThresholdScaling=10',
];
const MEMORY = ['-Xms16m', '-Xmx512m'];
/** Java would otherwise make code for joining strings at each start. */
const QUICK_BUILD = ['-nowarn', '-proc:none', '-XDstringConcat=inline'];
const TYPE = /^(class|interface|enum|record)_declaration$/;
const JDK = {
  linux: 'Install a JDK. On Debian and Ubuntu, run "sudo apt install default-jdk".',
  darwin: 'Install a JDK, such as Temurin from adoptium.net.',
  win32: 'Install a JDK, such as Temurin from adoptium.net, and let its installer add it to PATH.',
};

export const java: Language = {
  name: 'Java',
  grammar: 'java',
  files: /\.java$/,
  compiled: /\.java$/,
  tools: { javac: JDK, java: JDK },
  trace: { error: /^Exception in thread "[^"]*" ([\w.$]+)/m, place: /\(\w+\.java:\d+\)/ },
  notStarted: /^Error: Could not find or load main class/,
  smallest: { name: 'Main.java', text: 'class Main { public static void main(String[] a) {} }' },
  outline,
  builds: (builder, sources) =>
    sources
      .filter(({ hasMain }) => hasMain)
      .map((main) => ({ main: main.path, run: () => build(builder, main, sources) })),
};

function outline(root: Node): Outline {
  const top = root.namedChildren;
  const wordsIn = (node: Node | undefined): string[] =>
    node?.descendantsOfType('identifier').map(({ text }) => text) ?? [];
  const main = root.descendantsOfType('method_declaration').find((each) => nameOf(each) === 'main');
  const classes = main ? ancestorsOf(main).filter(({ type }) => TYPE.test(type)) : [];
  const publicType = top.find(
    ({ type, firstChild }) =>
      TYPE.test(type) && firstChild?.children.some((word) => word.type === 'public'),
  );
  return {
    hasMain: main !== undefined || mayHideMain(root),
    strings: root.descendantsOfType('string_literal').map(insideOf),
    needs: top
      .filter(({ type }) => type === 'import_declaration')
      .map((each) => wordsIn(each).join('/')),
    fileName: publicType && `${nameOf(publicType) ?? ''}.java`,
    mainClass: {
      packages: wordsIn(top.find(({ type }) => type === 'package_declaration')),
      name: classes.map(nameOf).reverse().join('$') || undefined,
    },
  };
}

async function build(builder: Builder, main: Source, sources: readonly Source[]): Promise<Built> {
  const { scratch } = builder;
  const { packages = [], name: own = basename(main.path, '.java') } = main.mainClass ?? {};
  const isInPlace = dirname(main.path).endsWith(join('/', ...packages));
  const root = join(dirname(main.path), ...(isInPlace ? packages.map(() => '..') : []));
  const out = join(scratch.root, 'classes');
  const flags = [...QUICK_START, '-XX:+UseSerialGC'].map((flag) => `-J${flag}`);
  const javac = (files: readonly string[]) =>
    builder.run(
      ['javac', ...flags, ...QUICK_BUILD, '-d', out, '-encoding', 'UTF-8', ...files],
      root,
    );

  // Eclipse's module file would need more flags.
  const moduleFile = join(root, 'module-info.java');
  if (sources.some(({ path }) => path === moduleFile)) {
    scratch.put(moduleFile);
    scratch.changes.push(`${scratch.nameOf(moduleFile)} was left out.`);
  }
  const files = sources
    .filter(({ path }) => isWithin(root, path) && basename(path) !== basename(moduleFile))
    .filter(({ needs }) => !needs.some((name) => name.includes('junit')))
    .map(({ path }) => path);
  // A stray file that does not compile is no reason to fail, if the game does not use it.
  const failure = await javac(files);
  if (failure && (files.length === 1 || (await javac(['-sourcepath', root, main.path]))))
    return failure;

  const name = [...packages, own].join('.');
  // Maven and Gradle keep a program's other files there.
  const classPath = [out, root, join(root, '..', 'resources')].join(delimiter);
  return {
    command: ['java', ...QUICK_START, ...SHORT_RUN, ...MEMORY, '-cp', classPath, name],
    // Eclipse and IntelliJ run a program in the folder above its sources.
    cwd: root === scratch.folder ? root : root.replace(/[\\/]src([\\/]main[\\/]java)?$/, ''),
    how: `It is a Java program, and its main class is ${name}.`,
  };
}
