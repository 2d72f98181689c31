import { expect } from 'chai';
import { openClass } from '../support/classes.js';
import { startFilter } from '../support/filter.js';
import { CLASSIC_ROUTE, seedThat, shipped } from '../support/levels.js';
import { serve } from '../support/server.js';
import { needsWebKit, openWebKit } from '../support/webkit.js';

const ENTER = '\uE007';

describe('the page in WebKit @long', () => {
  needsWebKit();

  it('plays classic to a win while a second browser watches through a filter, goes on to the next game, and joins a class', async () => {
    const server = await serve({ seed: seedThat('won', await shipped('classic'), CLASSIC_ROUTE) });
    const player = await openWebKit(server.url);
    await player.click('Play classic');
    await player.see('Turn: 0');
    const id = await player.run("document.querySelector('.share .code').textContent");
    const spectator = await openWebKit((await startFilter(server.url)).url);
    await spectator.type('code', id + ENTER);
    await player.see('1 watching');
    for (const [before, key] of [...CLASSIC_ROUTE].entries()) {
      await player.press(key);
      await player.see(`Turn: ${before + 1} `);
    }
    await player.see('YOU WIN!');
    await spectator.see('The player wins!');
    const drawn = await spectator.run("document.querySelector('.stage pre').textContent");
    expect(drawn.split('\n').slice(0, -1)).to.eql((await server.client.api.game(id)).board.rows);

    await player.click('Play again');
    await player.see('Turn: 0');
    await player.press('d');
    await spectator.see('Turn: 1 ');

    await player.goto(`${server.url}/replay/${id}`);
    await player.see(`won at turn ${CLASSIC_ROUTE.length}`);
    await player.goto(`${server.url}/join/${(await openClass(server)).code}`);
    await player.type('name', `Ada${ENTER}`);
    await player.see('Ada in Lab');
  });
});
