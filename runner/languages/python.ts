import { spawnSync } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { byLikelihood, type Builder } from './builder.js';
import type { Build, Language } from './language.js';

export const python: Language = {
  name: 'Python',
  files: /\.py$/,
  main: /__main__/,
  trace: {
    error: /^Traceback \(most recent call last\):[^]*^([\w.]+)/m,
    place: /line \d+(?![^]*line \d+)/,
  },
  notStarted: /^\S*python\S*: can't open file/,
  builds,
};

function builds(builder: Builder): Build[] {
  const { scratch } = builder;
  const sources = builder.sources(python.files);
  const texts = sources.map((path) => scratch.textOf(path));
  const isImported = (path: string): boolean => {
    const name = basename(path, '.py').replace(/\W/g, '.');
    return texts.some((text) => new RegExp(`^[ \\t]*(import|from) ${name}\\b`, 'm').test(text));
  };
  const mains = byLikelihood(sources).sort((a, b) => Number(isImported(a)) - Number(isImported(b)));
  return mains.map((main) => () => ({
    command: [(interpreter ??= findPython()), main],
    cwd: dirname(main),
    how: `It is a Python program, which starts in ${scratch.nameOf(main)}.`,
  }));
}

let interpreter: string | undefined;

/** The interpreter itself, since a version manager's wrapper takes longer to start than a whole game. */
function findPython(): string {
  for (const name of ['python3', 'python']) {
    const { status, stdout } = spawnSync(
      name,
      ['-I', '-c', 'import os, sys; print(os.path.realpath(sys.executable))'],
      { encoding: 'utf8' },
    );
    if (status === 0) return stdout.trim();
  }
  return 'python3';
}
