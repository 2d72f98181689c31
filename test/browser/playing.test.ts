import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import {
  button,
  expectAccessible,
  gameOn,
  PHONE,
  playFromLobby,
  pressAll,
  PROJECTOR,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { CLASSIC_ROUTE, SAFE_ROUTE, seedThat, shipped } from '../support/levels.js';
import { serve } from '../support/server.js';

describe('the page', () => {
  const visit = useBrowser();
  const turnOf = async (server, page) => (await server.client.api.game(gameOn(page))).turn;
  const keyDown = (page, init) =>
    page.evaluate(
      (options) =>
        !document.body.dispatchEvent(
          new KeyboardEvent('keydown', { bubbles: true, cancelable: true, ...options }),
        ),
      init,
    );

  it('plays classic to a win while a second browser watches, and takes it along to the next game', async () => {
    const server = await serve({ seed: seedThat('won', await shipped('classic'), CLASSIC_ROUTE) });
    const player = await visit(server.url);
    const id = await playFromLobby(player, 'classic');
    const spectator = await visit(server.url);
    await spectator.getByLabel('code').fill(id.toLowerCase());
    await spectator.keyboard.press('Enter');
    await seeText(player, '1 watching');

    await pressAll(player, CLASSIC_ROUTE);
    await player.locator('.verdict', { hasText: 'YOU WIN!' }).waitFor();
    await spectator.locator('.verdict', { hasText: 'The player wins!' }).waitFor();
    expect(await rowsOn(spectator)).to.eql((await server.client.api.game(id)).board.rows);

    await button(player, 'Play again').click();
    await seeTurn(player, 0);
    await pressAll(player, 'd');
    await seeTurn(spectator, 1);
    const late = await visit(`${server.url}/watch/${id}`);
    await seeTurn(late, 1);
    expect([gameOn(spectator), gameOn(late)])
      .to.eql([gameOn(player), gameOn(player)])
      .and.not.include(id);
  });

  it('passes axe on the lobby, play, watch, the question and the end, in light and dark', async () => {
    const server = await serve();
    const player = await visit(server.url);
    const id = await playFromLobby(player, 'dungeon');
    const other = await visit(server.url, PHONE);
    await other.getByRole('link', { name: id }).waitFor();
    await expectAccessible(other);
    await other.getByRole('link', { name: id }).click();
    await seeTurn(other, 0);
    await expectAccessible(other);
    await expectAccessible(player);
    await pressAll(player, 'q');
    await expectAccessible(player);
    await player.getByRole('dialog').getByRole('button', { name: 'Quit' }).click();
    await seeText(player, 'You quit.');
    await expectAccessible(player);
  });

  it('loads at most 40 KB gzipped for lobby, play and watch, all from this server', async () => {
    const server = await serve();
    const page = await visit('about:blank');
    const urls = new Set();
    page.on('request', (request) => request.resourceType() !== 'fetch' && urls.add(request.url()));
    await page.goto(server.url);
    const id = await playFromLobby(page, 'classic');
    await page.goto(`${server.url}/watch/${id}`);
    await seeTurn(page, 0);
    expect([...urls].filter((url) => !url.startsWith(server.url))).to.eql([]);
    const sizes = await Promise.all(
      [...urls].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
    );
    expect(sizes.reduce((sum, size) => sum + size)).to.be.within(10_000, 40_000);
  });

  for (const [device, options] of Object.entries({ phone: PHONE, projector: PROJECTOR })) {
    it(`fills a ${device} with square cells of selectable text`, async () => {
      const page = await visit((await serve()).url, options);
      await playFromLobby(page, 'classic');
      const { width, height } = await page.locator('.stage pre').boundingBox();
      expect(width / options.viewport.width).to.be.within(0.68, 1);
      expect(width / 21 / (height / 11)).to.be.closeTo(1, 0.02);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(
        options.viewport.width,
      );
      await page.locator('.stage pre').selectText();
      expect((await page.evaluate(() => `${getSelection()}`)).trimEnd().split('\n')).to.eql(
        (await shipped('classic')).floors[0],
      );
    });
  }

  it('plays the chosen number of floors, by touch, and says what happens', async () => {
    const page = await visit((await serve()).url, PHONE);
    await page.getByLabel('Floors of tower').selectOption('1');
    await playFromLobby(page, 'tower');
    await seeText(page, 'Floor: 1 of 1');
    await page.getByRole('button', { name: 'right' }).tap();
    await page.locator('.news', { hasText: 'You picked up a key.' }).waitFor();
    expect(await page.getByRole('status').textContent()).to.equal(
      'Turn 1. You picked up a key. Danger: 3 right. Open: left, right.',
    );
  });

  it('says why a move was refused', async () => {
    const page = await visit((await serve()).url);
    await playFromLobby(page, 'safe');
    await pressAll(page, ['ArrowUp']);
    await page.locator('.news', { hasText: 'There is a wall that way.' }).waitFor();
    expect(await page.getByRole('status').textContent()).to.equal('There is a wall that way.');
  });

  it('takes keys by position on any layout, with Caps Lock, and leaves shortcuts alone', async () => {
    const server = await serve();
    const page = await visit(server.url);
    const id = await playFromLobby(page, 'safe');
    for (const modifier of ['ctrlKey', 'metaKey', 'altKey'])
      expect(await keyDown(page, { key: 'd', code: 'KeyD', [modifier]: true })).to.equal(false);
    const presses = [
      ['в', 'KeyD'],
      ['q', 'KeyA'],
      ['D', 'KeyD'],
      ['а', 'KeyF'],
      ['ArrowRight', 'ArrowRight'],
      ['d', 'KeyD'],
      ['d', 'KeyD'],
    ];
    for (const [key, code] of presses) expect(await keyDown(page, { key, code })).to.equal(true);
    await seeText(page, 'YOU WIN!');
    expect((await server.client.api.replay(id)).keys).to.equal('dadfddd');
  });

  it('builds no backlog from a held key', async () => {
    const server = await serve();
    const line = await server.line();
    const page = await visit(line.url);
    await playFromLobby(page, 'safe');
    line.stall();
    for (let repeat = 0; repeat < 30; repeat++) await page.keyboard.down('f');
    await page.keyboard.up('f');
    line.restore();
    await seeTurn(page, 1);
    await pressAll(page, 'd');
    await seeText(page, 'Hero: 1, 2');
    expect(await turnOf(server, page)).to.equal(2);
  });

  it('asks before quitting, and moves nobody meanwhile', async () => {
    const server = await serve();
    const page = await visit(server.url);
    await playFromLobby(page, 'safe');
    await pressAll(page, 'q');
    await page.getByRole('dialog').waitFor();
    await pressAll(page, ['f', 'Enter']);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await pressAll(page, SAFE_ROUTE);
    await seeText(page, 'YOU WIN!');
    expect(await turnOf(server, page)).to.equal(4);
  });

  it('copies the link on plain http, and says how to let others in', async () => {
    const server = await serve();
    const page = await visit(server.url.replace('127.0.0.1', 'classroom.test'));
    const id = await playFromLobby(page, 'safe');
    expect(await page.evaluate(() => navigator.clipboard)).to.equal(undefined);
    await seeText(page, '--host 0.0.0.0');
    await button(page, 'Copy link').click();
    await button(page, 'Copied').waitFor();
    await page.getByRole('link', { name: 'Mazecast' }).click();
    await page.getByLabel('code').press('ControlOrMeta+v');
    expect(await page.getByLabel('code').inputValue()).to.equal(`${server.url}/watch/${id}`);
  });

  it('shows a name as text', async () => {
    const server = await serve();
    const name = '<img src=x onerror=alert(1)>';
    await server.start({ level: 'safe', name });
    const page = await visit(server.url);
    await page.getByRole('link', { name }).click();
    await page.getByRole('heading', { name }).waitFor();
    expect(await page.locator('img').count()).to.equal(0);
  });
});
