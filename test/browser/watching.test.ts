import { expect } from 'chai';
import {
  button,
  gameOn,
  PHONE,
  playFromLobby,
  pressAll,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { serve } from '../support/server.js';

describe('watching in the browser', () => {
  const visit = useBrowser();

  async function watched(options = {}) {
    const server = await serve();
    const ada = await server.client.start({ level: 'safe', name: 'Ada', ...options });
    const page = await visit(ada.joined.link, PHONE);
    await seeTurn(page, 0);
    return { server, ada, page };
  }

  it('says who did what, over a ballot whose label is in view', async () => {
    const { server, ada, page } = await watched();
    await seeText(page, 'Ada is to move.');
    const { y, height } = await page
      .getByRole('heading', { name: 'Vote for the next move' })
      .boundingBox();
    expect(y + height).to.be.below(PHONE.viewport.height);
    await page.getByRole('button', { name: 'right' }).click();
    await page.getByRole('button', { name: 'right D 1 vote', pressed: true }).waitFor();
    await ada.play(SAFE_ROUTE);
    await seeText(page, 'Ada escaped with the princess.');
    await seeText(page, 'Ada wins!');
    await ada.again();
    await ada.move('q');
    await seeText(page, 'Ada gave up.');
    expect(await page.locator('.stage').textContent()).not.to.match(/\byou\b/i);
    expect((await server.client.api.game(ada.id)).board.info.at(-1)).to.equal('You quit.');
  });

  it('says that corners catch, that the audience is off, and that the player has left', async () => {
    const { server, ada, page } = await watched({ level: 'tower', diagonal: true });
    await seeText(page.locator('.stage'), 'Monsters catch diagonally');
    await ada.allowAudience(false);
    await seeText(page, 'Votes and reactions are turned off');
    ada.close();
    await seeText(page, 'The player has left');
    expect(await page.locator('.badge').allTextContents()).to.eql(['1 watching', 'Player away']);
    await seeText(await visit(server.url), 'player away');
    await server.client.resume(ada.id, ada.token);
    await page.locator('.badge', { hasText: 'Live' }).waitFor();
  });

  it('leads a player back into their own game, from "Live now" and from its link', async () => {
    const server = await serve();
    const page = await visit(server.url);
    const id = await playFromLobby(page, 'safe');
    await page.goto(server.url);
    await page.getByRole('link', { name: id }).click();
    await page.getByRole('group', { name: 'Moves' }).waitFor();
    await page.goto(`${server.url}/watch/${id}`);
    await page.getByRole('link', { name: 'This is your game' }).click();
    await page.getByRole('group', { name: 'Moves' }).waitFor();
  });

  for (const [detour, take] of Object.entries({
    'a reload': (page) => page.reload(),
    'Replay and Back': async (page) => {
      await page.getByRole('link', { name: 'Replay' }).click();
      await page.getByRole('slider').waitFor();
      await page.goBack();
    },
  }))
    it(`follows "Play again" after ${detour}`, async () => {
      const { ada, page } = await watched();
      await ada.play(SAFE_ROUTE);
      await seeText(page, 'Ada wins!');
      await take(page);
      await page.getByRole('link', { name: 'Replay' }).waitFor();
      await ada.again();
      await ada.play('d');
      await seeTurn(page, 1);
      expect(gameOn(page)).to.equal(ada.id);
    });

  it('goes through finished games one by one with "Next game"', async () => {
    const server = await serve();
    const ada = await server.client.start('safe');
    const first = ada.id;
    for (const keys of ['q', 'dq']) {
      await ada.play(keys);
      await ada.again();
    }
    const page = await visit(`${server.url}/replay/${first}`);
    await page.getByRole('link', { name: 'Next game' }).click();
    await seeText(page, 'quit at turn 2');
    await page.getByRole('link', { name: 'Next game' }).click();
    await seeText(page, 'The player is to move.');
    expect(page.url()).to.equal(ada.joined.link);
  });

  it('plays a replay with the space bar after its slider was touched', async () => {
    const server = await serve();
    const page = await visit(server.url);
    await playFromLobby(page, 'safe');
    await pressAll(page, SAFE_ROUTE);
    await page.getByRole('link', { name: 'Replay' }).click();
    await page.getByRole('slider').press('ArrowRight');
    await seeText(page, '1 / 4');
    await page.keyboard.press('Space');
    await seeText(page, 'YOU WIN!');
    await button(page, 'Play').waitFor();
  });
});
