import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { seeText, useBrowser } from '../support/browser.js';
import { folderWith } from '../support/cleanup.js';
import { isListening } from '../support/nginx.js';
import { asServer, freePort } from '../support/programs.js';
import { useProjectCopy } from '../support/project.js';

describe('npm run dev', () => {
  const project = useProjectCopy();
  const visit = useBrowser();

  /** Saves as most editors do, by moving a new file over the old one. */
  function edit(file, from, to) {
    const path = project.path(file);
    writeFileSync(`${path}.new`, readFileSync(path, 'utf8').replace(from, to));
    renameSync(`${path}.new`, path);
  }

  it('shows each save in the open page, outlives a broken one, and leaves no server behind', async () => {
    const port = await freePort();
    const args = ['--port', `${port}`, '--data', folderWith()];
    const dev = await asServer(project.launch('scripts/dev.js', args, { stopWith: 'SIGTERM' }));
    const page = await visit(dev.url);
    await seeText(page, 'Choose a level');

    edit('client/page/lobby/lobby.tsx', 'Choose a level', 'Pick a level');
    await seeText(page, 'Pick a level');
    edit('shared/games/dragon/ruleset.ts', "'Dragon Maze'", "'Drake Maze");
    await dev.says(/The build failed/, 'stderr');
    edit('shared/games/dragon/ruleset.ts', "'Drake Maze", "'Drake Maze'");
    await seeText(page, 'Drake Maze');

    expect(await dev.stop('SIGTERM')).to.equal(0);
    expect(await isListening(port)).to.equal(false);
  });
});
