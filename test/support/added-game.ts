import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect } from 'chai';
import { build } from 'esbuild';
import { folderWith } from './cleanup.js';
import { asServer, finish, launch } from './programs.js';

/**
 * The command, knowing one more ruleset: the export `name` of `file`. That is bundled into a module which
 * threads and pages can load too. `edits` maps a source file to a text in it and what takes its place.
 */
export function useAddedGame(file, name, edits = {}) {
  let folder;
  const editing = {
    name: 'edits',
    setup({ onLoad }) {
      for (const [path, [from, to]] of Object.entries(edits)) {
        const text = readFileSync(path, 'utf8');
        expect(text).to.contain(from);
        onLoad({ filter: /\.ts$/ }, (loaded) =>
          loaded.path === resolve(path) ? { contents: text.replace(from, to), loader: 'ts' } : null,
        );
      }
    },
  };
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'mazecast-game-'));
    const contents = `import { ${name} } from './${file}'; export const rulesets = [${name}];`;
    await build({
      stdin: { contents, resolveDir: '.' },
      outfile: join(folder, 'game.mjs'),
      bundle: true,
      format: 'esm',
      plugins: [editing],
    });
  });
  after(() => rmSync(folder, { recursive: true }));

  const launchCli = (args) =>
    launch(process.execPath, ['dist/bundled/cli-with-game.js', ...args], {
      env: { GAME_MODULE: join(folder, 'game.mjs') },
    });
  return {
    runCli: (args, input) => finish(launchCli(args), input),
    serve: (args = [], data = folderWith()) =>
      asServer(launchCli(['serve', '--port', '0', '--data', data, ...args]), { data }),
  };
}
