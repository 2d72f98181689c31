import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { strFromU8, unzipSync } from 'fflate';
import {
  button,
  expectAccessible,
  playFromLobby,
  pressAll,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE, SAFE_ROUTE, TWO_FLOORS } from '../support/levels.js';
import { serve } from '../support/server.js';

describe('the level editor', () => {
  const visit = useBrowser();

  it('opens a folder with a broken floor, shows the problem in place, and plays once it is fixed', async () => {
    const broken = Buffer.from(
      `\ufeff${TWO_FLOORS[1].replace('D', '?').replaceAll('\n', '\r\n')}`,
      'utf16le',
    );
    const folder = folderWith({
      'tower/floor_1': TWO_FLOORS[0],
      'tower/floor_2': broken,
      'tower/README.md': 'Mine',
    });
    const page = await visit((await serve()).url);
    await page.getByRole('link', { name: 'Write or upload a level' }).click();
    await page.getByLabel('Open a folder').setInputFiles(join(folder, 'tower'));
    await page.getByRole('button', { name: 'floor_2:3:3 error' }).click();
    expect(await page.locator('mark.error').textContent()).to.equal('?');
    expect(await button(page, 'Play').isDisabled()).to.equal(true);
    await expectAccessible(page);

    await page.keyboard.type('D');
    await seeText(page, 'can be won in 5 moves');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download').click(),
    ]);
    expect(strFromU8(unzipSync(readFileSync(await download.path())).floor_2)).to.equal(
      TWO_FLOORS[1],
    );
    await button(page, 'Play').click();
    await seeTurn(page, 0);
    await pressAll(page, 'ddudd');
    await seeText(page, 'YOU WIN!');
  });

  it('takes a dropped file, and shares it by link', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'corridor.txt'));
      return transfer;
    }, SAFE_MAZE);
    await seeText(page, 'can be won');
    await page.locator('main').dispatchEvent('drop', { dataTransfer });
    await seeText(page, 'can be won in 4 moves');
    await button(page, 'Share').click();
    const friend = await visit(await page.locator('.share .link').textContent());
    await button(friend, 'Play').click();
    await seeTurn(friend, 0);
    await pressAll(friend, SAFE_ROUTE);
    await seeText(friend, 'YOU WIN!');
  });

  it('previews what is typed, says what is out of reach, and keeps the draft over a reload', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    await page.getByLabel('Text of maze.txt').fill('|h F|p|d|');
    await page.reload();
    await seeText(page, 'the princess is out of reach');
    expect(await page.locator('.preview pre').textContent()).to.equal('|h F|P|D|\n');
  });

  it('knows a floor that is pasted over a maze', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    await page.getByLabel('Text of maze.txt').fill('3 5\n#####\n#E X#\n#####');
    await page.getByLabel('Text of floor_1').waitFor();
    await seeText(page, 'This level can be won in 2 moves.');
  });

  it('names a word-processor file for what it is', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    await page.getByLabel('Open files').setInputFiles({
      name: 'maze.rtf',
      mimeType: 'text/rtf',
      buffer: Buffer.from('{\\rtf1 +-+}'),
    });
    await seeText(page, 'maze.rtf: This is a word-processor file');
  });

  it('has a neighbour in the lobby: a fresh random level', async () => {
    const page = await visit((await serve()).url);
    await playFromLobby(page, 'random-wombat');
    await seeText(page, 'Floor: 1 of 3');
  });
});
