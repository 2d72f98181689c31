import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { button, expectAccessible, seeText, seeTurn, useBrowser } from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { serve } from '../support/server.js';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

describe('an embedded game', () => {
  const visit = useBrowser();

  /** Pastes what the button copies into a slide, and gives its frame. */
  async function pasteFrom(page) {
    await button(page, 'Copy embed code').click();
    await button(page, 'Copied').waitFor();
    const line = await page.evaluate(() => navigator.clipboard.readText());
    const slide = await visit(
      pathToFileURL(join(folderWith({ 'slide.html': line }), 'slide.html')).href,
    );
    return slide.frames()[1];
  }

  it('shows the board and its status lines alone, and goes along to the next game', async () => {
    const ada = await (await serve()).start('safe', { name: 'Ada' });
    const frame = await pasteFrom(await visit(ada.joined.link, CLIPBOARD));
    await seeTurn(frame, 0);
    await ada.play(SAFE_ROUTE);
    await seeText(frame, 'Ada wins!');
    expect(await frame.locator('a, button, input, header').count()).to.equal(0);
    await ada.again();
    await ada.play('d');
    await seeTurn(frame, 1);
  });

  it('plays a finished game as a replay, though its player has gone on', async () => {
    const server = await serve();
    const ada = await server.start('safe');
    const { id } = ada;
    await ada.play(SAFE_ROUTE);
    await ada.again();
    const page = await visit(`${server.url}/embed/${id}?turn=1`);
    await seeText(page, 'A replay of 4 turns');
    await seeTurn(page, 1);
    await expectAccessible(page);
    await button(page, 'Play').click();
    await seeText(page, 'The player wins!');
    await seeText(await visit(`${server.url}/embed/XXXXXX`), 'There is no game');
  });

  it("follows a class's spotlight from its one address", async () => {
    const server = await serve();
    const room = await openClass(server);
    const [ada, bob] = [await room.join('Ada'), await room.join('Bob')];
    await room.control('set', { watching: false });
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`, CLIPBOARD);
    await button(teacher, 'Settings').click();
    const frame = await pasteFrom(teacher);
    await seeText(frame, 'Nobody is in the spotlight');
    for (const [name, game] of Object.entries({ Ada: ada, Bob: bob })) {
      await room.control('spotlight', { student: await room.idOf(name) });
      await game.play('d');
      await seeText(frame, `${name} is to move.`);
    }
    await room.control('rename', { student: await room.idOf('Bob'), name: 'Seat 2' });
    await seeText(frame, 'Seat 2 is to move.');
    await room.control('spotlight', { student: null });
    await seeText(frame, 'Nobody is in the spotlight');
    expect(await frame.content()).not.to.contain(room.code);
  });
});
