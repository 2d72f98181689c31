import { expect } from 'chai';
import {
  button,
  expectAccessible,
  PHONE,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { serve } from '../support/server.js';

describe('rewinding a live game in the browser', () => {
  const visit = useBrowser();

  it('shows earlier boards while the game goes on, and returns to live', async () => {
    const server = await serve();
    const ada = await server.start('pen');
    await ada.play(`d${'f'.repeat(99)}`);
    const page = await visit(ada.joined.link, PHONE);
    await seeTurn(page, 100);
    const slider = page.getByRole('slider', { name: 'Rewind' });
    const top = (await slider.boundingBox()).y;
    await slider.fill('12');
    await seeTurn(page, 12);
    expect(await rowsOn(page)).to.eql((await ada.boardAt(12)).rows);
    expect((await slider.boundingBox()).y).to.equal(top);
    await slider.press('ArrowLeft');
    await ada.play('d');
    await seeText(page, 'Rewound to turn 11 of 101');
    expect(await page.locator('.badge').allTextContents())
      .to.include('Rewound')
      .and.not.include('Live');
    expect(await page.getByRole('button', { name: 'right' }).isDisabled()).to.equal(true);
    await expectAccessible(page);

    await button(page, 'Back to live').click();
    await seeTurn(page, 101);
    await slider.fill('0');
    await seeTurn(page, 0);
    await ada.play('q');
    await seeText(page, 'The game is over.');
    await ada.again();
    await ada.play('f');
    await seeTurn(page, 1);
  });

  it("works in the instructor's close-up while watching is off", async () => {
    const server = await serve();
    const room = await openClass(server);
    await room.control('set', { watching: false });
    await (await room.join('Ada')).play('ddd');
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`);
    await button(teacher, 'Ada').click();
    await teacher.getByRole('slider', { name: 'Rewind' }).fill('1');
    await seeText(teacher, 'Rewound to turn 1 of 3');
  });

  it('says so when the earlier boards cannot be had, and tries again at the next touch', async () => {
    const ada = await (await serve()).start('safe');
    await ada.play('dd');
    const page = await visit(ada.joined.link);
    await page.route(/boards/, (route) => route.abort(), { times: 1 });
    await page.getByRole('slider').fill('1');
    await seeText(page, 'Cannot reach');
    await page.getByRole('slider').fill('0');
    await seeTurn(page, 0);
  });

  it('fetches the wanted turn by itself once a lost connection is back', async () => {
    const server = await serve();
    const [ada, line] = [await server.start('safe'), await server.line()];
    await ada.play('dd');
    const page = await visit(`${line.url}/watch/${ada.id}`);
    await seeTurn(page, 2);
    line.cut({ stayDown: true });
    await seeText(page, 'Reconnecting');
    await page.getByRole('slider').fill('1');
    await seeText(page, 'Cannot reach');
    line.restore();
    await seeText(page, 'Rewound to turn 1 of 2');
  });
});
