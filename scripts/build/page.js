import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { writeOutput } from './output.js';

/** The oldest that the page supports. ESLint reads the same list. */
const BROWSERS = JSON.parse(readFileSync('package.json', 'utf8')).browserslist;
const MAIN = 'client/page/main.tsx';
const ENTRIES = [MAIN, 'client/page/styles/index.css', 'client/page/icon.svg'];
const BUNDLING = {
  bundle: true,
  minify: true,
  target: BROWSERS.map((browser) => browser.replace(' ', '')),
  write: false,
};

/**
 * esbuild makes a file for each set of views that share some code, which cuts the first load into twenty
 * that compress badly. If every late view also imports the main code, that stays in one piece.
 */
const keepMainWhole = {
  name: 'keep-main-whole',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import'
        ? { namespace: 'late', path: relative('.', join(resolveDir, path)).replaceAll('\\', '/') }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'late' }, ({ path }) => ({
      contents: `import './${MAIN}'; export * from './${path}';`,
      resolveDir: '.',
    }));
  },
};

/** Bundles the page, and points its HTML at the bundles. `options` are added to esbuild's. */
export async function buildPage(outdir, options = {}) {
  const folder = join(outdir, 'page');
  const { metafile, outputFiles } = await build({
    entryPoints: ENTRIES,
    outdir: join(folder, 'assets'),
    entryNames: '[name]-[hash]',
    // The first load lists every late file, so their names count against its size.
    chunkNames: '[hash]',
    loader: { '.svg': 'copy' },
    ...BUNDLING,
    splitting: true,
    plugins: [keepMainWhole],
    metafile: true,
    format: 'esm',
    ...options,
  });
  for (const { path, contents } of outputFiles) writeOutput(path, contents);

  let html = readFileSync('client/page/index.html', 'utf8');
  for (const source of ENTRIES) {
    const [output] = Object.entries(metafile.outputs).find(([, { inputs }]) => source in inputs);
    const url = relative(folder, output).replaceAll('\\', '/');
    html = html.replace(source.replace('client/page/', ''), url);
  }
  writeOutput(join(folder, 'index.html'), html);
  writeOutput(join(folder, 'offline.html'), await offlinePage());
}

/** The viewer with its code and styles inside. esbuild escapes whatever would end their elements. */
async function offlinePage() {
  const entryPoints = ['client/page/offline.tsx', 'client/page/styles/index.css'];
  const { outputFiles } = await build({ ...BUNDLING, entryPoints, outdir: 'unwritten' });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
  return readFileSync('client/page/offline.html', 'utf8')
    .replace(/<link rel="stylesheet".*>/, () => `<style>${textOf('.css')}</style>`)
    .replace('<script src="offline.tsx">', () => `<script>${textOf('.js')}`);
}
