import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import {
  button,
  expectAccessible,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { CORRIDOR, corridor, IN_THE_WALL, LEVELS } from '../support/casts.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { range, serve } from '../support/server.js';

const NAME = '</script><!-- $& Zoë';

describe('a saved replay', () => {
  const visit = useBrowser();
  const offline = (file) => visit(pathToFileURL(file).href, { offline: true });

  async function save(page, name) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, name).click(),
    ]);
    const file = join(folderWith(), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async function finishedGame() {
    const server = await serve();
    const ada = await server.start('safe', { name: NAME });
    await ada.play(SAFE_ROUTE);
    return { server, ada };
  }

  it('is one page that plays offline, with its review, and with or without the name', async () => {
    const { server, ada } = await finishedGame();
    const viewer = await visit(`${server.url}/replay/${ada.id}`);
    await seeText(viewer, 'mistakes gave away');
    const named = await save(viewer, 'Save as a page');
    await viewer.getByLabel("With the player's name").uncheck();
    for (const file of [await save(viewer, 'Save as a page'), await save(viewer, 'Download')])
      expect(file + readFileSync(file, 'utf8')).not.to.match(new RegExp(`Zoë|${ada.id}`));
    await server.close();
    expect(await runCli(['replay', named, '--html', `${named}.html`])).to.include({ status: 0 });

    const page = await offline(`${named}.html`);
    await seeText(page, 'mistakes gave away');
    expect(await page.locator('h1').textContent()).to.contain(NAME);
    await page.keyboard.press('Space');
    await seeTurn(page, 4);
    expect(await rowsOn(page)).to.eql(ada.board.rows);
    expect(await page.locator('a[href]').count()).to.equal(0);
    await expectAccessible(page);
  });

  it('opens from the lobby of another server, in either form, and after a reload', async () => {
    const { server, ada } = await finishedGame();
    const viewer = await visit(`${server.url}/replay/${ada.id}`);
    // A page holds the review only if that has come when it is saved.
    await seeText(viewer, 'mistakes gave away');
    const files = [await save(viewer, 'Download'), await save(viewer, 'Save as a page')];
    const page = await visit((await serve()).url);
    const open = (file) => page.getByLabel('Open a saved replay').setInputFiles(file);
    for (const file of files) {
      await open(file);
      await seeText(page, 'won at turn 4');
      await page.reload();
      await seeText(page, file.endsWith('.html') ? 'mistakes gave away' : 'won at turn 4');
      await page.goBack();
    }
    const edited = readFileSync(files[0], 'utf8').replace('"dddd"', '"dddf"');
    for (const [text, words] of [
      ['Dear diary', 'x.json: This is not valid JSON'],
      ['<!doctype html>', 'x.json: This page holds no replay'],
      [edited, 'but its moves give'],
    ]) {
      await open({ name: 'x.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
      await seeText(page, words);
    }
    await open({
      name: 'x.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from(`\ufeff${readFileSync(files[0])}`, 'utf16le'),
    });
    await seeText(page, 'won at turn 4');
  });

  it('is written by the terminal too, and a long cast keeps the one mark of each broken rule', async () => {
    const server = await serve({ levels: LEVELS });
    const cast = await server.client.cast({ level: 'corridor', name: 'Ada' });
    await cast.send({ rows: CORRIDOR });
    await cast.send({ key: 'f', rows: IN_THE_WALL.with(1, '|h P F|   |') });
    const [rare] = cast.board.broken;
    for (const turn of range(402))
      await cast.send({ key: 'f', rows: corridor(turn % 2 ? '|h P F| D |' : '| hP F| D |') });
    await cast.send({ ending: 'stopped' });
    const folder = folderWith({
      'cast.json': JSON.stringify(await server.client.api.replay(cast.id)),
    });
    const replay = (...args) => runCli(['replay', ...args], { cwd: folder });
    expect(await replay('cast.json', '--html', 'out/cast.html', '--no-name')).to.include({
      status: 0,
    });
    expect((await replay('out/cast.html')).stdout).to.contain('The replay holds');
    for (const args of [
      ['--no-name'],
      ['--html', '--no-name'],
      ['--html', 'cast.json'],
      ['--html', 'x.html', '--all'],
    ])
      expect(await replay('cast.json', ...args), args.join()).to.include({ status: 2 });

    const page = await offline(join(folder, 'out/cast.html'));
    await page.getByRole('button', { name: `Rule ${rare} broken` }).click();
    await seeTurn(page, 1);
    expect(await page.locator(`.marks [title^="Rule ${rare} "]`).count()).to.equal(1);
    expect(await page.locator('.marks span').count()).to.be.within(100, 210);
    expect(await page.locator('#recording').textContent()).not.to.contain('Ada');
  });
});
