import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { buildNodeCode } from '../../scripts/build/node-code.js';
import { writeOutput } from '../../scripts/build/output.js';
import { buildPage } from '../../scripts/build/page.js';

/** Worker threads, the command and the page run from dist/, so every run of mocha renews it first. */
export async function mochaGlobalSetup() {
  await Promise.all([buildNodeCode('dist').then(bundleCommand), buildPage('dist')]);
}

/**
 * The tests start the command hundreds of times, and finding and reading its modules is most of a start.
 * So they run the built files joined into a few. scripts/check-package.js runs them as they are shipped.
 */
async function bundleCommand() {
  const keepLocations = (bundler) =>
    bundler.onLoad({ filter: /[\\/]dist[\\/].*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll(
        'import.meta.url',
        JSON.stringify(pathToFileURL(path)),
      ),
    }));
  const { outputFiles } = await build({
    entryPoints: ['dist/cli/main.js'],
    outdir: 'dist/bundled',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    external: ['libsql', '@lydell/node-pty'],
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    plugins: [{ name: 'keep-locations', setup: keepLocations }],
    write: false,
  });
  for (const { path, contents } of outputFiles) writeOutput(path, contents);
}
