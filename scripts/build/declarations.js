import { relative } from 'node:path';
import ts from 'typescript';
import { withRelativeImports, writeOutput } from './output.js';

const ENTRIES = ['client/sdk/index.ts', 'cli/testing/index.ts', 'shared/index.ts'];

/** The types of the package's three entry points. `npm run typecheck` does the checking. */
export function buildDeclarations(outDir) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram(ENTRIES, {
    ...ts.parseJsonConfigFileContent(config, ts.sys, '.').options,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: '.',
    outDir,
  });
  const { diagnostics } = program.emit(undefined, (path, text) =>
    writeOutput(path, withRelativeImports(relative(outDir, path), text)),
  );
  if (diagnostics.length > 0)
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}
