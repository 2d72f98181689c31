// Builds dist/: the Node code file by file, its type declarations, and the page's bundles.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative } from 'node:path';
import { build } from 'esbuild';

const withTypes = !process.argv.includes('--no-types');
if (withTypes) rmSync('dist', { recursive: true, force: true });
await Promise.all([buildNodeCode(), buildPage()]);
if (withTypes) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });
}

function buildNodeCode() {
  const entryPoints = ['shared', 'server', 'client/sdk', 'cli'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts') && !file.includes('node_modules'))
      .map((file) => `${folder}/${file}`),
  );
  return build({ entryPoints, outdir: 'dist', outbase: '.', format: 'esm', target: 'node20' });
}

async function buildPage() {
  rmSync('dist/page', { recursive: true, force: true });
  const entries = ['client/page/main.tsx', 'client/page/styles/index.css', 'client/page/icon.svg'];
  const { metafile } = await build({
    entryPoints: entries,
    outdir: 'dist/page/assets',
    entryNames: '[name]-[hash]',
    loader: { '.svg': 'copy' },
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: 'esm',
    target: ['chrome111', 'firefox115', 'safari16.4'],
  });
  let page = readFileSync('client/page/index.html', 'utf8');
  for (const [output, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    const source = entryPoint ?? Object.keys(inputs)[0];
    if (!entries.includes(source)) continue;
    const url = (path) => relative('dist/page', path).replaceAll('\\', '/');
    page = page.replace(source.replace('client/page/', ''), url(output));
  }
  writeFileSync('dist/page/index.html', page);
}
