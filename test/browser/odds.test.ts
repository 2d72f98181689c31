import { expect } from 'chai';
import { drawLevel } from '../../shared/index.js';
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
import { seedThat } from '../support/levels.js';
import { serve } from '../support/server.js';

const DEN = '|hPF|\n+- -+\n+-D-+\n+- -+';

describe('odds in the browser', () => {
  const visit = useBrowser();

  it('move a bar for spectators, review the game, and play on from a mistake', async () => {
    const server = await serve({
      levels: { den: DEN },
      seed: seedThat('lost', drawLevel(DEN), 'd'),
    });
    const player = await visit(server.url);
    const spectator = await visit(`${server.url}/watch/${await playFromLobby(player, 'den')}`);
    await spectator.locator('.odds', { hasText: '100.0%' }).waitFor();
    expect(await player.locator('.odds').count()).to.equal(0);
    await player.getByLabel('Show my chance').check();
    await player.locator('.odds', { hasText: '100.0%' }).waitFor();
    await pressAll(player, 'd');
    await spectator.locator('.odds b', { hasText: /^0.0%/ }).waitFor();

    await player.getByRole('link', { name: 'Replay' }).click();
    await seeText(player, 'mistakes gave away 25.0 points, and luck took 75.0');
    await player.getByRole('button', { name: 'Bad luck' }).click();
    await seeTurn(player, 1);
    await player.getByRole('button', { name: 'Mistake: right. Best was wait.' }).click();
    await seeText(player, 'Best here: wait');
    await player.getByRole('img', { name: 'turn by turn' }).waitFor();
    await expectAccessible(player);
    const rows = await rowsOn(player);
    await player.keyboard.press('Space');
    await seeTurn(player, 1);
    await button(player, 'Step back').click();
    await player.keyboard.press('Space');
    await seeTurn(player, 1);
    await button(player, 'Step back').click();
    await button(player, 'Play on from here').click();
    await player.locator('.badge', { hasText: 'Practice' }).waitFor();
    expect(await rowsOn(player)).to.eql(rows);
    await player.goto(server.url);
    await player.getByRole('link', { name: 'Continue den practice' }).waitFor();
  });

  it('list the good luck that they add up', async () => {
    const server = await serve({
      levels: { den: DEN },
      seed: seedThat('won', drawLevel(DEN), 'dd'),
    });
    const game = await server.start('den');
    await game.play('dd');
    const page = await visit(`${server.url}/replay/${game.id}`);
    await seeText(page, 'luck brought 25.0');
    await page.getByRole('button', { name: 'Turn 1 Good luck. +25.0' }).click();
    await seeTurn(page, 1);
  });

  it('say that a maze is too large', async () => {
    const server = await serve({
      levels: { hall: ['hPDF|', ...Array(100).fill('   ||')].join('\n') },
    });
    await seeText(
      await visit((await server.start('hall')).joined.link),
      'too large for exact odds',
    );
  });
});
