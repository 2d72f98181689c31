import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import { withRelativeImports, writeOutput } from './output.js';

export function nodeSources() {
  return ['shared', 'server', 'runner', 'client/sdk', 'cli'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /(?<!\.d)\.ts$/.test(file) && !file.includes('node_modules'))
      .map((file) => `${folder}/${file}`),
  );
}

/** One JavaScript file for each source file that Node runs. */
export async function buildNodeCode(outdir) {
  const { outputFiles } = await build({
    entryPoints: nodeSources(),
    outdir,
    outbase: '.',
    format: 'esm',
    target: 'node20',
    write: false,
  });
  for (const { path, text } of outputFiles)
    writeOutput(path, withRelativeImports(relative(outdir, path), text));
  for (const name of ['cpp', 'java', 'python']) {
    const folder = dirname(
      createRequire(import.meta.url).resolve(`tree-sitter-${name}/package.json`),
    );
    const grammar = join(outdir, 'runner', 'languages', 'grammars', name);
    writeOutput(`${grammar}.wasm`, readFileSync(join(folder, `tree-sitter-${name}.wasm`)));
    writeOutput(`${grammar}.license.txt`, readFileSync(join(folder, 'LICENSE')));
  }
  writeOutput(join(outdir, 'release.txt'), nameOfRelease());
}

function nameOfRelease() {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  // Without this, git would name the commit of any project that the sources were unpacked in.
  if (!existsSync('.git')) return version;
  const { stdout } = spawnSync('git', ['rev-parse', '--short=7', 'HEAD'], { encoding: 'utf8' });
  return stdout ? `${version}+${stdout.trim()}` : version;
}
