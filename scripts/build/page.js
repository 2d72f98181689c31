import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { writeOutput } from './output.js';

/** The oldest that the page supports. ESLint reads the same list. */
const BROWSERS = JSON.parse(readFileSync('package.json', 'utf8')).browserslist;
const ENTRIES = ['client/page/main.tsx', 'client/page/styles/index.css', 'client/page/icon.svg'];

/** Bundles the page, and points its HTML at the bundles. `options` are added to esbuild's. */
export async function buildPage(outdir, options = {}) {
  const folder = join(outdir, 'page');
  const { metafile, outputFiles } = await build({
    entryPoints: ENTRIES,
    outdir: join(folder, 'assets'),
    entryNames: '[name]-[hash]',
    loader: { '.svg': 'copy' },
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: 'esm',
    target: BROWSERS.map((browser) => browser.replace(' ', '')),
    write: false,
    ...options,
  });
  for (const { path, contents } of outputFiles) writeOutput(path, contents);

  let html = readFileSync('client/page/index.html', 'utf8');
  for (const [output, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    const source = entryPoint ?? Object.keys(inputs)[0];
    if (!ENTRIES.includes(source)) continue;
    const url = relative(folder, output).replaceAll('\\', '/');
    html = html.replace(source.replace('client/page/', ''), url);
  }
  writeOutput(join(folder, 'index.html'), html);
}
