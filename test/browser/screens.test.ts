import { join } from 'node:path';
import { expect } from 'chai';
import { drawLevel } from '../../shared/index.js';
import {
  button,
  joinFromLobby,
  playFromLobby,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { CLASSIC_ROUTE, SAFE_ROUTE, seedThat, shipped } from '../support/levels.js';
import { serve } from '../support/server.js';
import { WINDOWS } from '../support/sweeps.js';

const LEAST_SQUARE = 12;

/** Runs in the page. Gives whatever sticks out of the window, or out of a box that cannot be scrolled. */
function clippedParts() {
  const cut = [];
  for (const element of document.querySelectorAll('#app *')) {
    if (
      element.closest('.board, .unseen, .reactions, .thumbnail, svg, option') ||
      !element.checkVisibility()
    )
      continue;
    const box = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    let isCut =
      (style.overflowX === 'hidden' && element.scrollWidth > element.clientWidth + 1) ||
      (style.overflowY === 'hidden' && element.scrollHeight > element.clientHeight + 1);
    if (!element.closest('.table, .text-field, .tabs'))
      isCut ||= box.width > 0 && (box.left < -1 || box.right > innerWidth + 1);
    if (isCut) cut.push(element.outerHTML.slice(0, 100));
  }
  return cut;
}

/** Runs in the page. */
function boardOnStage() {
  const board = document.querySelector('.stage .board');
  const [box, frame] = [board, board.parentElement].map((each) => each.getBoundingClientRect());
  return {
    square: board.querySelector('.tile').getBoundingClientRect().height,
    isWhole:
      box.height <= frame.height + 1 &&
      box.width <= frame.width + 1 &&
      box.top >= 0 &&
      box.bottom <= innerHeight,
  };
}

describe('every view', () => {
  const visit = useBrowser();

  /** Each function opens one view in the page. */
  async function views() {
    const server = await serve({ seed: seedThat('won', await shipped('classic'), CLASSIC_ROUTE) });
    const { url, client } = server;
    const name = 'Ada Augusta King-Noel';
    const [live, won] = [
      await client.start({ level: 'dungeon', name, diagonal: true }),
      await client.start({ level: 'classic', name }),
    ];
    await won.play(CLASSIC_ROUTE);
    const room = await openClass(server);
    await room.join(name, { level: 'classic' });
    await room.control('announce', { text: 'Read the handout before you begin.' });
    const at = (path, text) => async (page) => {
      await page.goto(url + path);
      await seeText(page, text);
    };
    return {
      lobby: at('/', 'random-dragon'),
      play: (page) => playFromLobby(page, 'classic'),
      watch: at(`/watch/${live.id}`, '1 watching'),
      replay: at(`/replay/${won.id}?turn=9`, 'mistakes gave away'),
      editor: at('/level/dungeon', 'can be won'),
      join: at(`/join/${room.code}`, 'Your name'),
      student: async (page) => {
        await page.goto(url);
        await joinFromLobby(page, room.code, 'Bob');
        await seeText(page, 'Read the handout');
      },
      'new-class': at('/teach', 'Name of the class'),
      wall: at(`/teach/${room.code}#${room.key}`, name),
      results: async (page) => {
        await button(page, 'Results').click();
        await page.getByRole('row', { name }).waitFor();
      },
      nowhere: at('/nowhere', 'nothing at this address'),
    };
  }

  for (const [[width, height], tag] of WINDOWS)
    it(`has a readable board and clips nothing at ${width}×${height}${tag}`, async () => {
      const page = await visit('about:blank', { viewport: { width, height } });
      const faults = [];
      for (const [view, open] of Object.entries(await views())) {
        await open(page);
        const folder = process.env.MAZECAST_SCREENSHOTS;
        if (folder) await page.screenshot({ path: join(folder, `${width}-${view}.png`) });
        faults.push(...(await page.evaluate(clippedParts)).map((part) => `${view}: ${part}`));
        if ((await page.locator('.stage').count()) === 0) continue;
        const { square, isWhole } = await page.evaluate(boardOnStage);
        if (square < LEAST_SQUARE || !isWhole)
          faults.push(`${view}: squares of ${square} px, whole: ${isWhole}`);
      }
      expect(faults).to.eql([]);
    });

  for (const [[width, height], tag] of WINDOWS)
    it(`keeps the end of a game in view under the longest name, at ${width}×${height}${tag}`, async () => {
      const game = await (await serve()).client.start({ level: 'safe', name: 'W'.repeat(64) });
      const page = await visit(game.joined.link, { viewport: { width, height } });
      await seeTurn(page, 0);
      await game.play(SAFE_ROUTE);
      const replay = await page.getByRole('link', { name: 'Replay' }).boundingBox();
      expect(replay.y + replay.height).to.be.at.most(height);
      expect((await page.evaluate(boardOnStage)).isWhole).to.equal(true);
    });

  it('draws the live board no smaller at 200% zoom', async () => {
    const server = await serve();
    const squares = [];
    for (const zoom of [1, 2]) {
      const page = await visit(server.url, {
        viewport: { width: 1280 / zoom, height: 720 / zoom },
      });
      await playFromLobby(page, 'classic');
      squares.push(zoom * (await page.evaluate(boardOnStage)).square);
    }
    expect(squares[1]).to.be.at.least(squares[0]);
  });

  for (const [[width, height], tag] of WINDOWS)
    it(`shows a tapped mistake on a board that keeps its size, at ${width}×${height}${tag}`, async () => {
      const den = '|hPF|\n+- -+\n+-D-+\n+- -+';
      const server = await serve({ levels: { den }, seed: seedThat('lost', drawLevel(den), 'd') });
      const game = await server.client.start('den');
      await game.play('d');
      const page = await visit(`${server.url}/replay/${game.id}?turn=1`, {
        viewport: { width, height },
      });
      await seeText(page, 'mistakes gave away');
      await seeTurn(page, 1);
      const { square } = await page.evaluate(boardOnStage);
      await page.getByRole('button', { name: 'Mistake: right' }).click();
      await seeText(page, 'Best here');
      expect(await page.evaluate(boardOnStage)).to.eql({ square, isWhole: true });
      const advice = await page.locator('.news').boundingBox();
      expect(advice.y + advice.height).to.be.within(0, height);
    });
});
