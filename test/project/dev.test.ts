import { cpSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'chai';
import { seeText, useBrowser } from '../support/browser.js';
import { folderWith } from '../support/cleanup.js';
import { isListening } from '../support/nginx.js';
import { asServer, freePort, launch } from '../support/programs.js';

const { workspaces } = JSON.parse(readFileSync('package.json', 'utf8'));

/** This test saves source files, which other tests are reading. The copy uses this checkout's libraries. */
function copyProject() {
  const top = folderWith();
  const copy = join(top, 'project');
  symlinkSync(resolve('node_modules'), join(top, 'node_modules'));
  for (const name of [
    ...workspaces,
    'levels',
    'scripts',
    'package.json',
    'tsconfig.json',
    'tsconfig.base.json',
  ])
    cpSync(name, join(copy, name), { recursive: true });
  mkdirSync(join(copy, 'node_modules/@mazecast'), { recursive: true });
  for (const name of workspaces)
    symlinkSync(`../../${name}`, join(copy, 'node_modules/@mazecast', name));
  return copy;
}

/** Saves as most editors do, by moving a new file over the old one. */
function edit(path, from, to) {
  writeFileSync(`${path}.new`, readFileSync(path, 'utf8').replace(from, to));
  renameSync(`${path}.new`, path);
}

describe('npm run dev', () => {
  const visit = useBrowser();

  it('shows each save in the open page, outlives a broken one, and leaves no server behind', async () => {
    const [cwd, port] = [copyProject(), await freePort()];
    const args = ['scripts/dev.js', '--port', `${port}`, '--data', folderWith()];
    const dev = await asServer(launch(process.execPath, args, { cwd, stopWith: 'SIGTERM' }));
    const page = await visit(dev.url);
    await seeText(page, 'Choose a level');

    edit(join(cwd, 'client/page/lobby/lobby.tsx'), 'Choose a level', 'Pick a level');
    await seeText(page, 'Pick a level');
    edit(join(cwd, 'shared/games/dragon/ruleset.ts'), "'Dragon Maze'", "'Drake Maze");
    await dev.says(/The build failed/, 'stderr');
    edit(join(cwd, 'shared/games/dragon/ruleset.ts'), "'Drake Maze", "'Drake Maze'");
    await seeText(page, 'Drake Maze');

    expect(await dev.stop('SIGTERM')).to.equal(0);
    expect(await isListening(port)).to.equal(false);
  });
});
