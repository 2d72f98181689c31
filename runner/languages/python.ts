import { spawnSync } from 'node:child_process';
import { basename, dirname } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Builder } from './builder.js';
import type { Build, Language, Outline, Source } from './language.js';
import { ancestorsOf, insideOf } from './parser.js';

const PYTHON = {
  linux: 'On Debian and Ubuntu, run "sudo apt install python3".',
  darwin: 'Install Python 3 from python.org.',
  win32: 'Install Python 3 from python.org.',
};
const DOES_SOMETHING = /^(if|while|for|try|with|raise)_statement$/;

export const python: Language = {
  name: 'Python',
  grammar: 'python',
  files: /\.py$/,
  tools: { python3: PYTHON, python: PYTHON },
  trace: {
    // A file that cannot be parsed gets no heading.
    error:
      /^(?:Traceback \(most recent call last\):[^]*^|(?=(?:Syntax|Indentation|Tab)Error: ))([\w.]+)/m,
    place: /line \d+(?![^]*line \d+)/,
  },
  notStarted: /^\S*python\S*: can't open file/,
  smallest: { name: 'main.py', text: 'print()' },
  outline,
  builds,
};

function outline(root: Node): Outline {
  const imports = root.descendantsOfType(['import_statement', 'import_from_statement']);
  const isOptional = (node: Node): boolean =>
    ancestorsOf(node).some(({ type }) => /^(if|try)_statement$/.test(type));
  return {
    hasMain:
      root.hasError ||
      root.namedChildren.some(
        (each) =>
          DOES_SOMETHING.test(each.type) ||
          (each.type === 'expression_statement' && each.descendantsOfType('call').length > 0),
      ),
    strings: root.descendantsOfType('string').map(insideOf),
    imports: imports
      .filter((each) => !isOptional(each))
      .flatMap(
        (each) => each.childForFieldName('module_name') ?? each.descendantsOfType('dotted_name'),
      )
      .map(({ text, startIndex: at, parent }) => ({
        text,
        at,
        isBound: parent?.type === 'import_statement',
      })),
    needs: imports
      .flatMap((each) => each.descendantsOfType('dotted_name'))
      .map(({ text }) => `${text.replaceAll('.', '/')}.py`),
  };
}

function builds(builder: Builder, sources: readonly Source[]): Build[] {
  const imported = new Set(sources.flatMap(({ needs }) => needs.map((name) => basename(name))));
  const scripts = sources.filter(({ hasMain }) => hasMain);
  const unimported = scripts.filter(({ path }) => !imported.has(basename(path)));
  const launch = (path: string) => {
    const command = (interpreter ??= findPython());
    const how = `It is a Python program, which starts in ${builder.scratch.nameOf(path)}.`;
    return command
      ? { command: [command, path], cwd: dirname(path), how }
      : builder.lackOf('python3');
  };
  return [...new Set([...unimported, ...scripts])].map(({ path }) => ({
    main: path,
    isSpare: unimported.length > 0 && imported.has(basename(path)),
    run: () => launch(path),
  }));
}

let interpreter: string | undefined;

/** The interpreter itself, since a version manager's wrapper takes longer to start than a whole game. */
function findPython(): string | undefined {
  // As JSON, since Windows would print an accent in the path in its own code page.
  const args = ['-I', '-c', 'import json, sys; print(json.dumps(sys.executable))'];
  // On Windows, a virtual environment has only "python", and Python's installer puts only "py" on PATH.
  const names =
    process.platform === 'win32' ? ['python', 'py', 'python3'] : ['python3', 'python', 'py'];
  for (const name of names) {
    const { status, stdout } = spawnSync(name, args, { encoding: 'utf8' });
    if (status === 0) return JSON.parse(stdout) as string;
  }
  return undefined;
}
