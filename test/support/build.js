import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { buildNodeCode } from '../../scripts/build/node-code.js';
import { writeOutput } from '../../scripts/build/output.js';
import { buildPage } from '../../scripts/build/page.js';

/** Worker threads, the command and the page run from dist/, so every run of mocha renews it first. */
export async function mochaGlobalSetup() {
  // With this set, each start of Node first reads every certificate. The tests call no outside host.
  delete process.env.NODE_EXTRA_CA_CERTS;
  await Promise.all([buildNodeCode('dist').then(bundleEntries), buildPage('dist')]);
}

/**
 * The tests start the command and its threads hundreds of times, and finding and reading modules is most of a
 * start. So they run the built files joined into a few. scripts/check-package.js runs them as they are shipped.
 */
async function bundleEntries() {
  const command = ['dist/cli/main.js', 'test/support/cli-with-game.js'];
  await bundle({
    entryPoints: command,
    entryNames: '[name]',
    outdir: 'dist/bundled',
    splitting: true,
  });
  const entries = [
    'server/workers/worker',
    'runner/referee/hand-in',
    'runner/service/terminal',
    'runner/service/own-runner',
  ];
  for (const file of entries.map((name) => `dist/${name}-main.js`))
    await bundle({ entryPoints: [file], outfile: file, allowOverwrite: true });
}

async function bundle(options) {
  const keepLocations = (bundler) =>
    bundler.onLoad({ filter: /[\\/]dist[\\/].*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll(
        'import.meta.url',
        JSON.stringify(pathToFileURL(path)),
      ),
    }));
  const { outputFiles } = await build({
    ...options,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: [
      'bullmq',
      'libsql',
      '@lydell/node-pty',
      'write-excel-file',
      'web-tree-sitter',
      'libarchive-wasm',
    ],
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    plugins: [{ name: 'keep-locations', setup: keepLocations }],
    write: false,
  });
  for (const { path, contents } of outputFiles) writeOutput(path, contents);
}
