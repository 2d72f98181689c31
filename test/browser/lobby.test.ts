import { expect } from 'chai';
import {
  button,
  enterCode,
  gameOn,
  PHONE,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { serveProcess } from '../support/programs.js';
import { http, range, serve } from '../support/server.js';

describe('finding the way in the page', () => {
  const visit = useBrowser();
  const quit = async (page) => {
    await pressAll(page, 'q');
    await button(page, 'Quit').click();
  };
  const expectInView = async (locator) => {
    const { y, height } = await locator.boundingBox();
    expect(y + height).to.be.within(height, PHONE.viewport.height);
  };

  it('gets the levels once the server is back', async () => {
    const page = await visit('about:blank');
    await page.route('**/api/levels', (route) => route.abort(), { times: 1 });
    await page.goto((await serve()).url);
    await seeText(page, 'Cannot reach');
    await playFromLobby(page, 'safe');
  });

  it('shows in view that Play waits, and stays on the page that one has gone on to', async () => {
    const line = await (await serve()).line();
    const page = await visit(line.url, PHONE);
    await page.getByRole('link', { name: 'Create a class' }).click();
    await page.getByLabel('Name of the class').waitFor();
    await page.goBack();
    await button(page, 'Play tower').waitFor();
    line.stall();
    const opening = page.waitForEvent('websocket');
    await button(page, 'Play tower').click();
    await expectInView(page.getByText('Waiting for the server'));
    const socket = await opening;
    await Promise.all([
      new Promise((resolve) => socket.on('close', resolve)),
      page.getByRole('link', { name: 'Create a class' }).click(),
    ]);
    line.restore();
    await page.getByLabel('Name of the class').waitFor();
  });

  it('shows a refused start in view', async () => {
    const page = await visit((await serve()).url, PHONE);
    await page.getByLabel('Your name').fill('\u3164');
    await button(page, 'Play tower').click();
    await expectInView(page.getByRole('alert'));
  });

  it('carries out a confirmed Quit once the connection is back', async () => {
    const line = await (await serve()).line();
    const page = await visit(line.url);
    await playFromLobby(page, 'safe');
    line.cut({ stayDown: true });
    await seeText(page, 'Reconnecting');
    await quit(page);
    await seeText(page, 'will be quit once the connection is back');
    line.restore();
    await seeText(page, 'You quit.');
  });

  it('keeps the token while a server in the wrong folder knows no such game', async () => {
    const server = await serveProcess();
    const page = await visit(server.url);
    await playFromLobby(page, 'dungeon');
    await pressAll(page, 'd');
    await seeTurn(page, 1);
    await server.stop('SIGTERM');
    const wrong = await serveProcess([], { port: new URL(server.url).port });
    await page.getByRole('link', { name: 'Take it off my list' }).waitFor();
    await wrong.stop();
    await server.restart();
    await page.getByRole('link', { name: 'Try again' }).click();
    await seeTurn(page, 1);
    await pressAll(page, 'd');
    await seeTurn(page, 2);
  });

  it('starts a new game from an earlier one, keeps its date, and keeps the focus', async () => {
    const server = await serve();
    const page = await visit(server.url);
    const first = await playFromLobby(page, 'safe');
    const dateOf = () =>
      page.evaluate((id) => JSON.parse(localStorage[`mazecast / game ${id}`]).at, first);
    await pressAll(page, SAFE_ROUTE);
    await button(page, 'Play again').press('Enter');
    await page.locator('.board-box:focus').waitFor();
    const [second, date] = [gameOn(page), await dateOf()];
    await quit(page);
    await seeText(page, 'You quit.');
    await page.goto(`${server.url}/play/${first}`);
    await button(page, 'Play again').click();
    await seeTurn(page, 0);
    expect([first, second]).not.to.include(gameOn(page));
    expect(await dateOf()).to.equal(date);
  });

  it('offers the same board or a new one after a random level, and takes spectators along', async () => {
    const server = await serve({ seed: null });
    const page = await visit(server.url);
    const spectator = await server.client.watch(await playFromLobby(page, 'random-wombat'));
    const boards = [await rowsOn(page)];
    for (const choice of ['Play again', 'New board']) {
      await quit(page);
      await button(page, choice).click();
      await seeTurn(page, 0);
      boards.push(await rowsOn(page));
    }
    expect(boards[1]).to.eql(boards[0]);
    expect(boards[2]).not.to.eql(boards[0]);
    await spectator.waitFor('board', ({ game }) => game === gameOn(page));
  });

  it("puts live games and one's own near the top of a phone, and Quit away from the moves", async () => {
    const server = await serve();
    await Promise.all(range(20).map(() => server.client.start('safe')));
    const page = await visit(server.url, PHONE);
    await playFromLobby(page, 'safe');
    const [pad, quitting] = [
      await page.locator('.pad').boundingBox(),
      await page.getByRole('button', { name: 'Quit' }).boundingBox(),
    ];
    expect(quitting.y).to.be.above(pad.y + pad.height + 10);
    await page.goto(server.url);
    await button(page, 'Show all 21').waitFor();
    await expectInView(page.getByRole('heading', { name: 'Your games' }));
  });

  it("takes a level's link in the code box, and explains an unknown address", async () => {
    const server = await serve();
    const page = await visit(server.url);
    await enterCode(page, `${server.url}/level/safe/`);
    await page.getByRole('heading', { name: 'Level editor' }).waitFor();
    for (const path of ['/nothing/here', '/watch', '/constructor']) {
      expect((await page.goto(server.url + path)).status()).to.equal(404);
      await seeText(page, 'There is nothing at this address.');
      await page.getByRole('link', { name: 'Back to the lobby' }).waitFor();
      expect((await http(server.url + path)).body.code).to.equal('not-found');
    }
  });
});
