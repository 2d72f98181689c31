import { expect } from 'chai';
import {
  button,
  expectAccessible,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { runCli, serveProcess } from '../support/programs.js';
import { serve } from '../support/server.js';

describe('the page, coming back', () => {
  const visit = useBrowser();

  it('resumes after a reload, and in a reopened browser', async () => {
    const server = await serve();
    const page = await visit(server.url);
    await playFromLobby(page, 'safe');
    await pressAll(page, 'd');
    await seeTurn(page, 1);
    await page.reload();
    await seeTurn(page, 1);
    await pressAll(page, 'd');
    await seeTurn(page, 2);
    const reopened = await visit(server.url, { storageState: await page.context().storageState() });
    await reopened.getByRole('link', { name: 'Continue', exact: true }).click();
    await seeTurn(reopened, 2);
    await pressAll(reopened, 'dd');
    await seeText(reopened, 'YOU WIN!');
  });

  it('shows that the server is away, and plays on by itself when it is back', async () => {
    const server = await serveProcess();
    const page = await visit(server.url);
    await playFromLobby(page, 'classic');
    await server.stop();
    await page.locator('.badge', { hasText: 'Reconnecting' }).waitFor();
    await server.restart();
    await page.locator('.badge', { hasText: 'Live' }).waitFor();
    await pressAll(page, 'd');
    await seeText(page, 'Hero: 1, 2');
  });

  it('lets the newer tab play and tells the older, which can take the game back', async () => {
    const older = await visit((await serve()).url);
    await playFromLobby(older, 'safe');
    const newer = await older.context().newPage();
    await newer.goto(older.url());
    await seeText(older, 'being played in another tab');
    await seeTurn(newer, 0);
    await pressAll(newer, 'd');
    await seeTurn(newer, 1);
    await button(older, 'Play here instead').click();
    await seeTurn(older, 1);
    await seeText(newer, 'being played in another tab');
  });

  it("turns the player's address into watching for anybody else", async () => {
    const server = await serve();
    const { id } = await server.start('safe');
    await (
      await visit(`${server.url}/play/${id}`)
    )
      .getByRole('heading', { name: 'Watching safe' })
      .waitFor();
  });
});

describe('the replay viewer', () => {
  const visit = useBrowser();

  it('steps, scrubs, plays, pauses and links to one turn', async () => {
    const server = await serve();
    const player = await server.start('pen');
    const third = await player.play('fff');
    await player.play('f'.repeat(120) + SAFE_ROUTE);
    const page = await visit(player.joined.link, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await seeTurn(page, 0);
    await button(page, 'Step forward').click();
    await pressAll(page, ['ArrowRight', 'ArrowRight']);
    await seeTurn(page, 3);
    expect(await rowsOn(page)).to.eql(third.rows);
    await button(page, 'Copy link to this turn').click();
    await seeTurn(await visit(await page.evaluate(() => navigator.clipboard.readText())), 3);

    expect(await page.locator('.marks span').count()).to.equal(2);
    await page.getByRole('button', { name: 'found the princess' }).click();
    await seeTurn(page, 125);
    await page.getByRole('slider').fill('60');
    await seeTurn(page, 60);
    await button(page, 'Play').click();
    await button(page, 'Pause').click();
    await page.getByLabel('Speed').selectOption('16');
    await button(page, 'Play').click();
    await seeText(page, 'The player wins!');
    expect(await rowsOn(page)).to.eql(player.board.rows);
    await expectAccessible(page);
  });

  it("is reached from the player's past games, and downloads a file that mazecast replay checks", async () => {
    const server = await serve();
    const page = await visit(server.url);
    await playFromLobby(page, 'safe');
    await pressAll(page, SAFE_ROUTE);
    await seeText(page, 'YOU WIN!');
    await page.goto(server.url);
    await page.getByRole('link', { name: 'Replay safe won at turn 4' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download').click(),
    ]);
    expect((await runCli(['replay', await download.path()])).stdout).to.contain(
      'The replay holds: won at turn 4.',
    );
  });
});
