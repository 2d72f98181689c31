import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import {
  button,
  expectAccessible,
  PHONE,
  playFromLobby,
  pressAll,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { folderWith } from '../support/cleanup.js';
import { mazeText, openFile, openZip, towerOf } from '../support/editor.js';
import { HUGE_MAZE, SAFE_MAZE, SAFE_ROUTE, TWO_FLOORS } from '../support/levels.js';
import { serve } from '../support/server.js';
import { WINDOWS } from '../support/sweeps.js';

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

  it('opens the zip that it has made, and no zip that is a document or a bomb', async () => {
    const { url } = await serve();
    const author = await visit(`${url}/level`);
    await openZip(author, 'tower', towerOf(3));
    const [download] = await Promise.all([
      author.waitForEvent('download'),
      button(author, 'Download').click(),
    ]);
    const page = await visit(`${url}/level`);
    await openFile(page, 'essay.zip', zipSync({ '[Content_Types].xml': strToU8('<Types/>') }));
    await seeText(page, 'essay.zip: This is a word-processor file');
    await openFile(page, 'bomb.zip', zipSync({ floor_1: new Uint8Array(20_000_000) }));
    await seeText(page, 'bomb.zip: The level is larger than 1 MiB');
    await openFile(page, download.suggestedFilename(), readFileSync(await download.path()));
    await seeText(page, 'can be won in 8 moves');
    expect(await page.getByLabel('Name of the level').inputValue()).to.equal('tower');
  });

  it('refuses a folder that has only a README', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    const folder = folderWith({ 'notes/README.md': 'Mine' });
    await page.getByLabel('Open a folder').setInputFiles(join(folder, 'notes'));
    await seeText(page, 'There is no maze.txt or floor_1 here.');
    expect(await mazeText(page).inputValue()).to.contain('|h');
  });

  it('puts one opened floor into the dungeon, or into a level of its own', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    await openZip(page, 'tower', towerOf(3));
    await openFile(page, 'floor_2.txt', '3 8\n########\n#E  L#W#\n########');
    await expectAccessible(page);
    await button(page, 'Put into this level').click();
    await seeText(page, 'can be won in 9 moves');
    await openFile(page, 'floor_3', towerOf(3).floor_3);
    await button(page, 'Open as a new level').click();
    await seeText(page, 'can be won in 2 moves');
    await page.goBack();
    await seeText(page, 'can be won in 9 moves');
  });

  it('closes the gap that a removed or missing floor leaves, and keeps the removed one', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    const gapped = towerOf(4);
    delete gapped.floor_2;
    await openZip(page, 'tower', gapped);
    await button(page, 'Renumber the floors').click();
    await seeText(page, 'can be won in 8 moves');
    await page.getByLabel('Floor', { exact: true }).selectOption('floor_2');
    await button(page, 'Remove this floor').click();
    await seeText(page, 'can be won in 5 moves');
    await page.reload();
    await button(page, 'Your levels').click();
    await button(page, 'Bring back: tower, with floor_2').click();
    await page.getByRole('link', { name: 'tower, with floor_2' }).click();
    await seeText(page, 'can be won in 8 moves');
  });

  it('undoes and redoes across floors', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    const tower = towerOf(2);
    await openZip(page, 'tower', tower);
    const text = (floor) => page.getByLabel(`Text of floor_${floor}`);
    await text(1).fill('first');
    await page.getByLabel('Floor', { exact: true }).selectOption({ index: 1 });
    await text(2).fill('second');
    await page.keyboard.press('Control+z');
    expect(await text(2).inputValue()).to.equal(tower.floor_2);
    await page.keyboard.press('Control+z');
    expect(await text(1).inputValue()).to.equal(tower.floor_1);
    await button(page, 'Redo').click();
    expect(await text(1).inputValue()).to.equal('first');
  });

  it('scrolls to a problem in the far corner of a huge board, and zooms its preview', async () => {
    const page = await visit(`${(await serve()).url}/level`, PHONE);
    await openFile(page, 'huge.txt', `${HUGE_MAZE.slice(0, -1)}?`);
    await page.getByRole('button', { name: 'huge.txt:200:200 error' }).click();
    const isInSight = (mark) =>
      new Promise((resolve) =>
        new IntersectionObserver(([{ intersectionRatio }]) =>
          resolve(intersectionRatio > 0.9),
        ).observe(mark),
      );
    expect(await page.locator('mark.error').evaluate(isInSight)).to.equal(true);
    await page.keyboard.type('-');
    await seeText(page, 'can be won');

    const square = async () => (await page.locator('.preview pre').boundingBox()).height / 200;
    const usual = await square();
    expect(usual).to.be.at.least(12);
    await button(page, 'Zoom in').click();
    expect(await square()).to.be.above(usual);
    await button(page, 'Whole board').click();
    expect((await square()) * 200).to.be.below(PHONE.viewport.width);
  });

  for (const [[width, height], tag] of WINDOWS) {
    it(`shows the text of fifty floors on the first screen at ${width}×${height}, and clips nothing${tag}`, async () => {
      const page = await visit(`${(await serve()).url}/level`, { viewport: { width, height } });
      await openZip(page, 'W'.repeat(64), towerOf(50));
      await button(page, 'Share').click();
      await page.locator('.share .link').waitFor();
      const tooWide = () =>
        page.evaluate(() =>
          [document.documentElement, ...document.querySelectorAll('.side, .card, .row, dialog')]
            .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
            .map(({ tagName, className }) => `${tagName} ${className}`),
        );
      expect(await tooWide()).to.eql([]);
      await page.evaluate(() => scrollTo(0, 0));
      expect((await page.locator('.text-field').boundingBox()).y).to.be.below(height - 80);
      await button(page, 'Your levels').click();
      expect(await tooWide()).to.eql([]);
    });
  }

  it("opens the lobby's levels, a random one too, and that of a finished game", async () => {
    const { url } = await serve();
    const page = await visit(url);
    for (const name of ['classic', 'random-dragon', 'random-wombat']) {
      await page.getByRole('link', { name: `Edit ${name}` }).click();
      await seeText(page, 'can be won');
      expect(await page.getByLabel('Name of the level').inputValue()).to.equal(name);
      await page.goBack();
    }
    const game = await playFromLobby(page, 'safe');
    await pressAll(page, SAFE_ROUTE);
    await seeText(page, 'YOU WIN!');
    await page.goto(`${url}/replay/${game}`);
    await page.getByRole('link', { name: 'Edit this level' }).click();
    await seeText(page, 'can be won in 4 moves');
  });

  it('has a neighbour in the lobby: a fresh random level', async () => {
    const page = await visit((await serve()).url);
    await playFromLobby(page, 'random-wombat');
    await seeText(page, 'Floor: 1 of 3');
  });
});
