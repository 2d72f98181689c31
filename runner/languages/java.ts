import { basename, delimiter, dirname, join } from 'node:path';
import { isWithin } from '../basics/paths.js';
import { byLikelihood, type Builder } from './builder.js';
import type { Built, Language } from './language.js';

/** These halve the time that Java takes to start. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData'];

export const java: Language = {
  name: 'Java',
  files: /\.java$/,
  compiled: /\.java$/,
  main: /\bvoid\s+main\s*\(/,
  trace: { error: /^Exception in thread "[^"]*" ([\w.$]+)/m, place: /\(\w+\.java:\d+\)/ },
  notStarted: /^Error: Could not find or load main class/,
  builds(builder) {
    const sources = builder.sources(java.files);
    const mains = sources.filter((path) => java.main.test(builder.codeOf(path)));
    return byLikelihood(mains).map((main) => () => build(builder, main, sources));
  },
  renameLoneFile: nameAfterItsClass,
};

async function build(builder: Builder, main: string, sources: readonly string[]): Promise<Built> {
  const { scratch } = builder;
  const packages = /^\s*package\s+([\w.]+)\s*;/m.exec(builder.codeOf(main))?.[1]?.split('.') ?? [];
  const isInPlace = dirname(main).endsWith(join('/', ...packages));
  const root = join(dirname(main), ...(isInPlace ? packages.map(() => '..') : []));
  const out = join(scratch.root, 'classes');
  const flags = [...QUICK_START.map((flag) => `-J${flag}`), '-nowarn', '-proc:none', '-d', out];
  const javac = (encoding: string, files: readonly string[]) =>
    builder.run(['javac', ...flags, '-encoding', encoding, ...files], root);

  const own = sources.filter(
    (path) =>
      isWithin(root, path) && !/module-info|junit/.test(basename(path) + builder.codeOf(path)),
  );
  const isUtf8 = own.every((path) => !scratch.bytesOf(path).toString().includes('\ufffd'));
  const encoding = isUtf8 ? 'UTF-8' : 'Cp1252';
  // Java refuses the mark that Notepad puts at the start of a file, and Eclipse's module file would need more flags.
  for (const path of own)
    if (scratch.bytesOf(path).toString().startsWith('\ufeff'))
      scratch.put(path, scratch.bytesOf(path).subarray(3));
  scratch.put(join(root, 'module-info.java'));
  // A stray file that does not compile is no reason to fail, if the game does not use it.
  const failure = await javac(encoding, own);
  if (failure && (own.length === 1 || (await javac(encoding, ['-sourcepath', root, main]))))
    return failure;

  const name = [...packages, basename(main, '.java')].join('.');
  return {
    command: ['java', ...QUICK_START, '-Xmx512m', '-cp', [out, root].join(delimiter), name],
    // Eclipse and IntelliJ run a program in the folder above its sources.
    cwd: root === scratch.folder ? root : root.replace(/[\\/]src([\\/]main[\\/]java)?$/, ''),
    how: `It is a Java program, and its main class is ${name}.`,
  };
}

/** Java wants a file to have the name of its class. */
function nameAfterItsClass(builder: Builder, path: string): void {
  if (!/\.java$/i.test(path)) return;
  const { scratch } = builder;
  const code = builder.codeOf(path);
  const [publicClass, firstClass] = [
    /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(code)?.[1],
    /\bclass\s+(\w+)/.exec(code)?.[1],
  ];
  const isNamedWell = code.includes(`class ${basename(path, '.java')}`);
  const name = publicClass ?? (isNamedWell ? undefined : firstClass);
  if (name === undefined) return;
  const source = scratch.bytesOf(path);
  scratch.put(path);
  scratch.put(join(scratch.folder, `${name}.java`), source);
}
