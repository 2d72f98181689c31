import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { nodeSources } from './node-code.js';
import { withRelativeImports, writeOutput } from './output.js';

const ENTRIES = [
  'client/sdk/index.ts',
  'cli/testing/index.ts',
  'shared/index.ts',
  'shared/game.ts',
];

/** The types of the package's entry points, and of what those import. `npm run typecheck` does the checking. */
export function buildDeclarations(outDir) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  // Every source is named, because TypeScript emits nothing for one that it finds by a package's name.
  const program = ts.createProgram(nodeSources(), {
    ...ts.parseJsonConfigFileContent(config, ts.sys, '.').options,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: '.',
    outDir,
  });
  const needed = new Set(ENTRIES.map((entry) => join(entry)));
  for (const source of needed) {
    const { diagnostics } = program.emit(program.getSourceFile(source), (path, emitted) => {
      const text = withRelativeImports(relative(outDir, path), emitted);
      writeOutput(path, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        if (fileName.startsWith('.'))
          needed.add(join(dirname(source), fileName.replace(/\.js$/, '.ts')));
    });
    if (diagnostics.length > 0)
      throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  }
}
