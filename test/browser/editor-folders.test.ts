import { join } from 'node:path';
import { expect } from 'chai';
import { seeText, useBrowser } from '../support/browser.js';
import { folderWith } from '../support/cleanup.js';
import { mazeText, openFile } from '../support/editor.js';
import {
  floorsIn,
  inFolder,
  LARGE_PROGRAM,
  OTHER_GAME,
  PROGRAM,
  REFUSED_FOLDERS,
  zipOf,
} from '../support/level-folders.js';
import { SAFE_MAZE } from '../support/levels.js';
import { serve } from '../support/server.js';

/** Only the browser itself can make a drop that holds a folder. */
async function drop(page, paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

const onDisk = (name, files) => join(folderWith(inFolder(name, files)), name);

const DOORS = {
  chosen: (page, name, files) =>
    page.getByLabel('Open a folder').setInputFiles(onDisk(name, files)),
  dropped: (page, name, files) => drop(page, [onDisk(name, files)]),
  zipped: (page, name, files) => openFile(page, `${name}.zip`, zipOf(inFolder(name, files), 0)),
};

describe('a hand-in in the editor', () => {
  const visit = useBrowser();
  const openEditor = async () => {
    const page = await visit(`${(await serve()).url}/level`);
    await seeText(page, 'can be won');
    return page;
  };

  for (const [door, open] of Object.entries(DOORS)) {
    it(`gives up its level when it is ${door}, or names the several that it has`, async () => {
      const page = await openEditor();
      await open(page, 'ann', { maze: LARGE_PROGRAM, 'maze.txt': SAFE_MAZE });
      await seeText(page, 'can be won in 4 moves');
      await open(page, 'bob', {
        maze: PROGRAM,
        ...floorsIn('src/maps/'),
        ...floorsIn('bin/maps/'),
      });
      await seeText(page, 'can be won in 5 moves');
      expect(
        await page.getByLabel('Floor', { exact: true }).locator('option').allTextContents(),
      ).to.eql(['floor_1', 'floor_2']);
      await open(page, 'cat', REFUSED_FOLDERS['different levels'][0]);
      await seeText(page, 'There are different levels in 3 folders');
      await seeText(page, '<b>hard/"');
      expect(await page.getByLabel('Name of the level').inputValue()).to.equal('bob');
    });
  }

  it('is found among files and folders that are dropped together', async () => {
    const page = await openEditor();
    const folder = folderWith({ maze: PROGRAM, 'src/Maze.java': '//', 'res/maze.txt': SAFE_MAZE });
    await drop(
      page,
      ['maze', 'src', 'res'].map((name) => join(folder, name)),
    );
    await seeText(page, 'can be won in 4 moves');
    expect(await mazeText(page).inputValue()).to.equal(SAFE_MAZE);
  });

  it("shows one problem for another game's file", async () => {
    const page = await openEditor();
    await openFile(page, 'cave.txt', OTHER_GAME);
    await seeText(page, 'neither Dragon Maze nor Wombat Dungeon');
    expect(
      await page.getByRole('list', { name: 'Problems' }).getByRole('listitem').count(),
    ).to.equal(1);
  });
});
