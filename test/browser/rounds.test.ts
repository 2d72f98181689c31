import { expect } from 'chai';
import {
  button,
  joinFromLobby,
  pressAll,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { SAFE_MAZE } from '../support/levels.js';
import { serve } from '../support/server.js';

const SMALL_PHONE = { viewport: { width: 360, height: 600 }, hasTouch: true, isMobile: true };

describe("an instructor's controls in the browser", () => {
  const visit = useBrowser();

  async function asTeacher(options) {
    const server = await serve();
    const room = await openClass(server);
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`, options);
    return { server, room, teacher };
  }

  async function asStudent(options) {
    const server = await serve();
    const room = await openClass(server);
    const ada = await joinFromLobby(await visit(server.url, options), room.code, 'Ada');
    await seeTurn(ada, 0);
    return { room, ada };
  }

  it('start one round for a double click, from a link with anything at its end', async () => {
    const { server, teacher } = await asTeacher();
    const { id } = await server.client.api.upload({
      name: 'mine',
      files: [{ name: 'maze.txt', content: SAFE_MAZE }],
    });
    let controls = 0;
    teacher.on('request', (request) => (controls += request.url().endsWith('/controls')));
    for (const [index, end] of ['/', '?utm=mail', '/#top'].entries()) {
      await button(teacher, 'Start a round').click();
      await teacher.getByRole('option', { name: 'classic' }).waitFor({ state: 'attached' });
      await teacher.locator('[name=link]').fill(`${server.url}/level/${id}${end}`);
      await button(teacher, 'Start the round').dblclick();
      await seeText(teacher, `Round ${index + 1}: mine`);
      await teacher.getByRole('dialog').waitFor({ state: 'detached' });
    }
    expect(controls).to.equal(3);
  });

  it('ask before watching is turned on in a fair race', async () => {
    const { room, teacher } = await asTeacher();
    await room.control('start-round', { level: 'safe', sharedSeed: true });
    await seeText(teacher, 'Same monsters');
    await button(teacher, 'Settings').click();
    await teacher.getByLabel('Classmates may watch').click();
    await seeText(teacher, 'Give the fair race away?');
    expect(room.wall.latest('class').watching).to.equal(false);
    await button(teacher, 'Show it anyway').click();
    await teacher.getByRole('checkbox', { name: 'Classmates may watch', checked: true }).waitFor();
  });

  it("keep an open Quit prompt and stray keys off a fair race's only attempt", async () => {
    const { room, ada } = await asStudent();
    await pressAll(ada, 'q');
    await seeText(ada, 'Quit this game?');
    await room.control('start-round', { level: 'safe', sharedSeed: true });
    await button(ada, "I'm ready").waitFor();
    expect(await ada.getByRole('dialog').count()).to.equal(0);
    await pressAll(ada, ['Enter', 'Space', ...'ffqf']);
    await button(ada, "I'm ready").click();
    await pressAll(ada, 'dddd');
    await seeText(ada, 'YOU WIN!');
    expect((await room.results())[0]).to.include({
      round: 1,
      status: 'won',
      turns: 4,
      attempts: 1,
    });
  });

  it('say that results are on their way', async () => {
    const { teacher } = await asTeacher();
    const held = new Promise((resolve) => teacher.route('**/results', resolve));
    await button(teacher, 'Results').click();
    await seeText(teacher, 'Working out the results');
    await (await held).continue();
    await seeText(teacher, 'Nobody has played yet');
  });

  it('reach a student who has scrolled down and opened a dialog', async () => {
    const { room, ada } = await asStudent(SMALL_PHONE);
    await room.join('Bob');
    const student = await room.idOf('Bob');
    for (const [action, fields, text] of [
      ['announce', { text: 'Eyes to the front' }, 'Eyes to the front'],
      ['set', { paused: true }, 'Paused by the instructor'],
      ['start-round', { level: 'pen' }, 'Round 1: pen'],
      ['spotlight', { student }, 'Spotlight on Bob'],
    ]) {
      await button(ada, 'Use a terminal').click();
      await ada.evaluate(() => scrollTo(0, 9999));
      expect(await ada.evaluate(() => scrollY)).to.be.above(300);
      await room.control(action, fields);
      await ada.getByRole('dialog').waitFor({ state: 'detached' });
      // The spotlight's page takes the place of one that says "Connecting…".
      await ada.locator('.board').waitFor();
      const { y } = await ada.locator('.banners, .bar').getByText(text).boundingBox();
      expect(y, text).to.be.within(0, 300);
    }
  });

  it('leave the board in view under a long announcement, which can be closed', async () => {
    const { room, ada } = await asStudent(SMALL_PHONE);
    await room.control('announce', { text: 'Read the handout first. '.repeat(11).trim() });
    const banner = ada.locator('.announcement');
    const [above, board] = [
      await banner.boundingBox(),
      await ada.locator('.stage pre').boundingBox(),
    ];
    expect(board.y).to.be.at.least(above.y + above.height);
    expect([board.height > 100, board.y + board.height < 600]).to.eql([true, true]);
    await button(ada, 'Close the announcement').click();
    await banner.waitFor({ state: 'detached' });
  });

  it('show the whole class code with large text', async () => {
    const { room, teacher } = await asTeacher({ viewport: { width: 1280, height: 720 } });
    const expectWhole = async () => {
      const spare = await teacher.locator('.share .code').evaluate((code) => {
        const range = document.createRange();
        range.selectNodeContents(code);
        const edge = Math.min(innerWidth, code.closest('.share').getBoundingClientRect().right);
        return edge - range.getBoundingClientRect().right;
      });
      expect(spare).to.be.at.least(0);
    };
    await teacher.evaluate(() => (document.documentElement.style.fontSize = '200%'));
    await expectWhole();
    await room.join('Ada');
    await seeText(teacher, '1 joined');
    await expectWhole();
  });
});
