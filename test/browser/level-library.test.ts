import { expect } from 'chai';
import {
  button,
  expectAccessible,
  gameOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { mazeText, openFile, towerOf } from '../support/editor.js';
import { PEN_MAZE, SAFE_MAZE } from '../support/levels.js';
import { serve } from '../support/server.js';

const nameField = (page) => page.getByLabel('Name of the level');

async function listedIn(page, url) {
  await page.goto(url);
  await seeText(page, 'Your own levels');
  return page.locator('.my-levels a').allTextContents();
}

/** The text of each level that the lobby lists, by name. */
async function keptIn(page, url) {
  const kept = {};
  for (const name of await listedIn(page, url)) {
    await page.locator('.my-levels').getByRole('link', { name, exact: true }).click();
    kept[name] = await page.locator('textarea').inputValue();
    await page.goBack();
  }
  return kept;
}

async function startNew(page, noun) {
  const old = await page.locator('textarea').elementHandle();
  await button(page, `New ${noun}`).click();
  await old.waitForElementState('hidden');
}

async function share(page) {
  const [response] = await Promise.all([
    page.waitForResponse((each) => each.request().method() === 'POST'),
    button(page, 'Share').click(),
  ]);
  const { id } = await response.json();
  await page.locator('.share .link', { hasText: id }).waitFor();
  return id;
}

describe("the editor's library of levels", () => {
  const visit = useBrowser();

  it('keeps a copy of a level that is pasted over, and of none for a small edit', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    for (const text of [PEN_MAZE, `${PEN_MAZE} `, PEN_MAZE, SAFE_MAZE])
      await mazeText(page).fill(text);
    await page.reload();
    await button(page, 'Your levels').click();
    await page.getByRole('button', { name: /^Bring back/ }).click();
    await page.getByRole('link', { name: /written over/ }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await mazeText(page).inputValue()).to.equal(PEN_MAZE);
  });

  it('removes one floor for a double click, and takes a second download of a floor back in', async () => {
    const page = await visit(`${(await serve()).url}/level/dungeon`);
    await button(page, 'Remove this floor').dblclick();
    expect(await page.getByRole('option').count()).to.equal(2);
    await openFile(page, 'floor_1 (1).txt', towerOf(2).floor_1);
    await button(page, 'Put into this level').click();
    expect(await page.locator('textarea').inputValue()).to.equal(towerOf(2).floor_1);
  });

  it("loses nothing to a classmate's link, to New or to a reload", async () => {
    const { url } = await serve();
    const classmate = await visit(`${url}/level`);
    await mazeText(classmate).fill(PEN_MAZE);
    const id = await share(classmate);

    const page = await visit(`${url}/level`);
    await mazeText(page).fill(SAFE_MAZE);
    await page.goto(`${url}/level/${id}`);
    const theirs = `${await mazeText(page).inputValue()} `;
    await mazeText(page).fill(theirs);
    await startNew(page, 'maze');
    await startNew(page, 'maze');
    await page.reload();
    await mazeText(page).fill('|h P F|D|');
    expect(await keptIn(page, url)).to.eql({
      'my-maze': SAFE_MAZE,
      'my-maze 2': theirs,
      'my-maze 3': '|h P F|D|',
    });
  });

  it("opens a copy from the author's own link, and says when the open level has been removed", async () => {
    const { url } = await serve();
    const page = await visit(`${url}/level`);
    await mazeText(page).fill(PEN_MAZE);
    await page.goto(`${url}/level/${await share(page)}`);
    await mazeText(page).fill(`${PEN_MAZE} `);
    expect(await keptIn(page, url)).to.eql({ 'my-maze': PEN_MAZE, 'my-maze 2': `${PEN_MAZE} ` });

    await page.locator('.my-levels').getByRole('link', { name: 'my-maze', exact: true }).click();
    await button(page, 'Your levels').click();
    await button(page, 'Remove: my-maze').click();
    await page.keyboard.press('Escape');
    await seeText(page, 'Removed. A change saves it again');
    expect(await page.getByText('Saved in this browser').count()).to.equal(0);
  });

  it('keeps the typed name on the way through the editor, and through "Play on from here"', async () => {
    const server = await serve();
    const page = await visit(server.url);
    const playerOn = async () => (await server.client.watch(gameOn(page))).joined.name;
    await page.getByPlaceholder('optional').fill('Ada');
    await page.goto(`${server.url}/level/safe`);
    await button(page, 'Play').click();
    await seeTurn(page, 0);
    expect(await playerOn()).to.equal('Ada');
    await page.keyboard.type('dddd');
    await page.getByRole('link', { name: 'Replay' }).click();
    await button(page, 'Play on from here').click();
    await page.locator('.badge', { hasText: 'Practice' }).waitFor();
    expect(await playerOn()).to.equal('Ada');
  });

  it('keeps the work of both tabs on one level', async () => {
    const { url } = await serve();
    const first = await visit(`${url}/level`);
    await mazeText(first).fill('|hP F|D|');
    const second = await first.context().newPage();
    await second.goto(first.url());
    await mazeText(second).waitFor();
    await second.evaluate(() => {
      globalThis.heard = new Promise((resolve) => addEventListener('storage', () => resolve(true)));
    });
    await mazeText(first).fill(SAFE_MAZE);
    await second.evaluate(() => globalThis.heard);
    await mazeText(second).fill(PEN_MAZE);
    await seeText(second, 'Both versions are kept, and the one here is now my-maze 2.');
    await second.reload();
    expect(await mazeText(second).inputValue()).to.equal(PEN_MAZE);
    expect(await keptIn(second, url)).to.eql({ 'my-maze': SAFE_MAZE, 'my-maze 2': PEN_MAZE });
  });

  it('renames, removes, brings back and deletes', async () => {
    const { url } = await serve();
    const page = await visit(`${url}/level`);
    await mazeText(page).fill(SAFE_MAZE);
    await nameField(page).fill('corridor');
    await startNew(page, 'dungeon');
    await nameField(page).fill('corridor');
    await button(page, 'Your levels').click();
    await button(page, 'Remove: corridor').click();
    await expectAccessible(page);
    expect(await listedIn(page, url)).to.eql(['corridor 2']);

    await page.goto(`${url}/level`);
    await button(page, 'Your levels').click();
    await button(page, 'Bring back: corridor').click();
    await button(page, 'Remove: corridor 2').click();
    await button(page, 'Delete: corridor 2').click();
    await button(page, 'Delete for good').click();
    await page.getByText('corridor 2').waitFor({ state: 'detached' });
    expect(await keptIn(page, url)).to.eql({ corridor: SAFE_MAZE });
  });

  it('lists every level once, and starts a round on its newest upload', async () => {
    const server = await serve();
    const page = await visit(`${server.url}/level`);
    const names = ['f', 'e', 'd', 'c', 'b', 'a'];
    for (const name of names.toReversed()) {
      await startNew(page, 'maze');
      await nameField(page).fill(name);
    }
    await button(page, 'Play').click();
    await seeTurn(page, 0);
    await page.goBack();
    await mazeText(page).fill(SAFE_MAZE);
    await nameField(page).fill('final');
    const id = await share(page);
    await mazeText(page).fill('not sent');
    expect(await listedIn(page, server.url)).to.eql(['final', ...names.slice(1)]);

    const room = await openClass(server);
    await page.goto(`${server.url}/teach/${room.code}#${room.key}`);
    await button(page, 'Start a round').click();
    const own = page.locator('option[value^="up-"]');
    await page.locator('option[value=classic]').waitFor({ state: 'attached' });
    expect(await own.evaluateAll((all) => all.map(({ value, text }) => [value, text]))).to.eql([
      [id, 'final'],
    ]);
  });

  it('shows that Share is at work, and has the link after a reload', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    const held = new Promise((resolve) => void page.route('**/levels', resolve));
    await button(page, 'Share').click();
    await seeText(page, 'Waiting for the server…');
    await (await held).continue();
    const link = await page.locator('.share .link').textContent();
    await page.reload();
    expect(await page.locator('.share .link').textContent()).to.equal(link);
    await mazeText(page).fill(SAFE_MAZE);
    await seeText(page, 'This link is to an earlier version.');
  });

  it("carries over the first release's draft and uploads", async () => {
    const { url } = await serve();
    const author = await visit(`${url}/level`);
    const ids = [];
    for (const text of ['|hP F|D|', '|hP  F|D|']) {
      await mazeText(author).fill(text);
      ids.push(await share(author));
    }
    const page = await visit(url);
    await page.evaluate(
      ([content, uploads]) => {
        const draft = { name: 'unfinished', files: [{ name: 'maze.txt', content }] };
        localStorage.setItem('mazecast / draft ', JSON.stringify(draft));
        for (const [at, id] of uploads.entries())
          localStorage.setItem(`mazecast / level ${id}`, JSON.stringify({ id, name: 'old', at }));
      },
      [SAFE_MAZE, ids],
    );
    expect(await listedIn(page, url)).to.eql(['unfinished', 'old']);
    await page.goto(`${url}/level`);
    expect(await mazeText(page).inputValue()).to.equal(SAFE_MAZE);
    await button(page, 'Your levels').click();
    await button(page, 'Bring back: old').click();
    expect(await keptIn(page, url)).to.eql({
      unfinished: SAFE_MAZE,
      old: '|hP  F|D|\n',
      'old 2': '|hP F|D|\n',
    });
  });

  it('says when storage is full, and saves again once there is room', async () => {
    const page = await visit(`${(await serve()).url}/level`);
    await mazeText(page).fill('|hP F|D|');
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem('x', `${localStorage.getItem('x') ?? ''}${'x'.repeat(size)}`);
        } catch {
          continue;
        }
      }
    });
    await mazeText(page).fill(SAFE_MAZE);
    await seeText(page, 'storage is blocked or full');
    await seeText(page, 'Not saved');
    await page.evaluate(() => localStorage.removeItem('x'));
    await mazeText(page).fill(PEN_MAZE);
    await seeText(page, 'Saved in this browser');
    await page.reload();
    expect(await mazeText(page).inputValue()).to.equal(PEN_MAZE);
  });

  it('says when storage is blocked, and keeps levels for as long as the page is open', async () => {
    const { url } = await serve();
    const page = await visit('about:blank');
    await page.addInitScript(() =>
      Object.defineProperty(globalThis, 'localStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      }),
    );
    await page.goto(`${url}/level`);
    await seeText(page, 'storage is blocked or full');
    await mazeText(page).fill(SAFE_MAZE);
    await startNew(page, 'dungeon');
    await page.goBack();
    expect(await mazeText(page).inputValue()).to.equal(SAFE_MAZE);
  });

  it("explains an address that was copied from somebody else's editor", async () => {
    const page = await visit(`${(await serve()).url}/level?mine=theirs`);
    await seeText(page, 'This browser does not have that level.');
  });
});
