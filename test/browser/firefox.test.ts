// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer.
import { expect } from 'chai';
import puppeteer from 'puppeteer-core';
import { openClass } from '../support/classes.js';
import { afterTest } from '../support/cleanup.js';
import { CLASSIC_ROUTE, seedThat, shipped } from '../support/levels.js';
import { PATIENCE } from '../support/patience.js';
import { findProgram, needs } from '../support/programs.js';
import { serve } from '../support/server.js';

const FIREFOX = findProgram('firefox-esr', 'firefox');

describe('the page in Firefox @long', () => {
  needs(FIREFOX, 'This test needs Firefox: "apt install firefox-esr".');
  const see = (page, text) =>
    page.waitForFunction(
      (wanted) => document.body.innerText.includes(wanted),
      { polling: 50 },
      text,
    );
  const click = (page, name) => page.locator(`::-p-aria(${name})`).click();

  it('plays classic to a win while a second browser watches, goes on to the next game, and joins a class', async () => {
    const server = await serve({ seed: seedThat('won', await shipped('classic'), CLASSIC_ROUTE) });
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: FIREFOX,
      timeout: PATIENCE.timeoutMs,
    });
    afterTest(() => browser.close());
    const faults = [];
    const visit = async (code) => {
      const page = await (await browser.createBrowserContext()).newPage();
      page.setDefaultTimeout(PATIENCE.timeoutMs);
      page.on('pageerror', (error) => faults.push(error.message));
      await page.goto(server.url);
      if (code) await (await page.waitForSelector('input[name=code]')).type(`${code}\n`);
      return page;
    };

    const player = await visit();
    await click(player, 'Play classic');
    await see(player, 'Turn: 0');
    const id = await player.$eval('.share .code', ({ textContent }) => textContent);
    const spectator = await visit(id);
    await see(player, '1 watching');
    for (const [before, key] of [...CLASSIC_ROUTE].entries()) {
      await player.keyboard.press(key);
      await see(player, `Turn: ${before + 1} `);
    }
    await see(player, 'YOU WIN!');
    await see(spectator, 'The player wins!');
    const drawn = await spectator.$eval('.stage pre', ({ textContent }) => textContent);
    expect(drawn.split('\n').slice(0, -1)).to.eql((await server.client.api.game(id)).board.rows);

    await click(player, 'Play again');
    await see(player, 'Turn: 0');
    await player.keyboard.type('d');
    await see(spectator, 'Turn: 1 ');

    const room = await openClass(server);
    const student = await visit(room.code);
    await (await student.waitForSelector('#name[required]')).type('Ada\n');
    await see(student, 'Ada in Lab');
    expect(faults).to.eql([]);
  });
});
