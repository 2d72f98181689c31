import { mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';

const WORKSPACE_IMPORT = /(?<=["'])@mazecast\/[\w/-]+(?=["'])/g;

/**
 * The workspaces ship as folders of one package, where their names mean nothing. So each import by
 * name becomes a relative one. `file` is the output's path below the build's folder.
 */
export function withRelativeImports(file, text) {
  const require = createRequire(resolve(file));
  return text.replace(WORKSPACE_IMPORT, (name) => {
    const path = relative(join(realpathSync('.'), dirname(file)), require.resolve(name));
    return `./${path.replaceAll('\\', '/').replace(/\.ts$/, '.js')}`;
  });
}

/** A server or a test that is running meanwhile never sees half a file. */
export function writeOutput(path, content) {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, content);
  renameSync(draft, path);
}
