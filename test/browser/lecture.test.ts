import { expect } from 'chai';
import {
  button,
  enterCode,
  expectAccessible,
  joinFromLobby,
  PHONE,
  pressAll,
  PROJECTOR,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { startFilter } from '../support/filter.js';
import { openLecture, takeSeat } from '../support/lecture.js';
import { range, serve } from '../support/server.js';

describe('a lecture in the browser', () => {
  const visit = useBrowser();
  const teach = (server, { code, key }) => visit(`${server.url}/teach/${code}#${key}`, PROJECTOR);
  const pad = (page, name) => page.locator('.pad').getByRole('button', { name });

  async function justWatch(url, code, name) {
    const page = await visit(url, PHONE);
    await enterCode(page, code);
    await page.locator('#name').fill(name);
    await button(page, 'Just watch').click();
    return page;
  }

  async function clickSquare(page, row, col) {
    const [board, box] = [page.locator('.overlay'), await page.locator('.overlay').boundingBox()];
    const cell = box.width / 21;
    await board.click({ position: { x: (col + 0.5) * cell, y: (row + 0.5) * cell } });
  }

  it('gives the projector to the board, and a phone only the board and its ballot', async () => {
    const server = await serve();
    const room = await openLecture(server, { level: 'classic', names: ['Bob'] });
    const teacher = await teach(server, room);
    const phone = await joinFromLobby(await visit(server.url, PHONE), room.code, 'Cy');
    for (const page of [teacher, phone]) await seeText(page, '2 watching');
    const { width, height } = await teacher.locator('.board').boundingBox();
    expect((width * height) / (1920 * 1080)).to.be.above(0.7);

    expect(await pad(phone, 'up').isDisabled()).to.equal(true);
    await pad(phone, 'right').click();
    await room.seats[0].vote('d');
    await seeText(teacher, '→ right 2');
    await button(phone, 'clap').click();
    await teacher.locator('.reactions span').waitFor({ state: 'attached' });
    expect(
      await phone.locator('.qr, .quit-button').or(button(phone, 'Use a terminal')).count(),
    ).to.equal(0);
    expect(await phone.evaluate(() => document.documentElement.scrollHeight)).to.equal(667);
    for (const page of [teacher, phone]) await expectAccessible(page);
  });

  it("asks, counts, reveals and plays the hall's move, for a phone without WebSockets", async () => {
    const server = await serve();
    const room = await openLecture(server, { level: 'classic' });
    const teacher = await teach(server, room);
    const phone = await justWatch((await startFilter(server.url)).url, room.code, 'Di');
    await button(teacher, 'Ask the hall').click();
    await seeText(phone, 'Nobody sees your answer');
    await pad(phone, 'right').click();
    await seeText(phone, 'Your answer is in');
    await room.seen(({ question }) => question);
    await room.seats[0].vote('d');
    await seeText(teacher, '2 of 3');
    for (const page of [teacher, phone]) await expectAccessible(page);

    await button(teacher, 'Reveal').dblclick();
    for (const page of [teacher, phone])
      await page
        .locator('.result li', { hasText: /right.*2 votes\d+\.\d+% to win/ })
        .waitFor({ state: 'attached' });
    expect(room.ada.board.turn).to.equal(0);
    for (const page of [teacher, phone]) await expectAccessible(page);
    await button(teacher, 'Play → right').click();
    for (const page of [teacher, phone]) await seeText(page, 'Steered by others');
    await button(teacher, 'Release the class').click();
    await seeText(phone, 'You are in.');
    expect(room.wall.students.map(({ name }) => name)).to.eql(['Ada']);
  });

  it('rewinds, rings and numbers on every screen, and goes back to live', async () => {
    const server = await serve();
    const room = await openClass(server);
    const volunteer = await joinFromLobby(await visit(server.url), room.code, 'Ada');
    await seeTurn(volunteer, 0);
    await pressAll(volunteer, 'dds');
    const { student, game } = await room.wall.untilStudent((_, board) => board?.turn === 3);
    await room.control('spotlight', { student });
    const { link } = await server.client.api.shareSpotlight(room.code, room.key);
    const teacher = await teach(server, room);
    const others = [
      await justWatch(server.url, room.code, 'Bob'),
      await visit(link),
      await visit(`${server.url}/watch/${game}`),
    ];
    const screens = [teacher, volunteer, ...others];

    await button(teacher, 'One turn back').dblclick();
    for (const page of screens) await seeText(page, 'Rewound to turn 1 of 3');
    await button(teacher, 'Numbers').click();
    for (const page of screens) await page.locator('.number[data-number="20"]').waitFor();
    await clickSquare(teacher, 1, 2);
    for (const page of screens) {
      await page.locator('.ring').waitFor();
      const [ring, hero] = [
        await page.locator('.ring').boundingBox(),
        await page.locator('.tile.player').boundingBox(),
      ];
      for (const side of ['x', 'y', 'width']) expect(ring[side]).to.be.closeTo(hero[side], 1);
    }
    expect(await pad(volunteer, 'down').isDisabled()).to.equal(true);
    await button(teacher, 'Back to live').click();
    for (const page of screens) await seeTurn(page, 3);
    expect(await others[0].locator('.ring').count()).to.equal(0);
    await pad(volunteer, 'down').click();
    await seeTurn(teacher, 4);
  });

  it('hands the controls to a student, to the instructor and back, and warns first in a fair race', async () => {
    const server = await serve();
    const before = (room) => room.control('start-round', { level: 'safe', sharedSeed: true });
    const room = await openLecture(server, { before });
    const [teacher, phone] = [
      await teach(server, room),
      await justWatch(server.url, room.code, 'Zoë'),
    ];
    await button(teacher, 'Hand over').click();
    await teacher.getByLabel('Find a student').fill('zoe');
    await expectAccessible(teacher);
    await button(teacher, 'Zoë').click();
    await button(teacher, 'Steer it anyway').click();
    await seeText(phone, 'You have the controls');
    await pad(phone, 'right').click();
    await seeTurn(teacher, 1);

    await button(teacher, 'Hand over').click();
    await button(teacher, 'I steer').click();
    await seeText(teacher, 'You have the controls');
    await teacher.keyboard.press('ArrowRight');
    await seeTurn(phone, 2);
    await button(teacher, 'Hand over').click();
    await button(teacher, 'Back to Ada').click();
    await room.seen(({ steerer }) => !steerer);
    expect(await room.ada.move('d')).to.include({ turn: 3 });
  });

  it("keeps a phone's answer over a reload, takes Enter after a ring, and lets the instructor steer after the reveal", async () => {
    const server = await serve();
    const room = await openLecture(server, { level: 'classic' });
    const [teacher, phone] = [
      await teach(server, room),
      await justWatch(server.url, room.code, 'Di'),
    ];
    await teacher.setViewportSize({ width: 1024, height: 768 });
    await button(teacher, 'Ask the hall').click();
    await seeText(phone, 'Nobody sees your answer');
    await pad(phone, 'right').click();
    await seeText(phone, 'Your answer is in');
    await phone.reload();
    await seeText(phone, 'Your answer is in: → right');
    await button(phone, 'Legend').click();
    await phone.getByRole('dialog').getByRole('listitem').getByText('D dragon').waitFor();

    const topOf = async (name) => (await button(teacher, name).boundingBox()).y;
    expect(await topOf('Release the class')).to.be.closeTo(await topOf('Reveal'), 2);
    await clickSquare(teacher, 1, 2);
    await teacher.keyboard.press('Enter');
    await seeText(teacher, 'every move has the same chance');
    await button(teacher, 'Hand over').click();
    await button(teacher, 'I steer').click();
    await pad(teacher, 'right').click();
    await seeTurn(phone, 1);
  });

  it('queues raised hands, answers one student alone, and finds a student among many', async () => {
    const server = await serve();
    const room = await openClass(server);
    const [first] = await Promise.all(range(149).map((number) => room.join(`Student ${number}`)));
    await server.client.api.setHand(room.code, first.student, { raised: true });
    const teacher = await teach(server, room);
    const phone = await joinFromLobby(await visit(server.url, PHONE), room.code, 'Renée Ng');
    await button(phone, 'Raise a hand').click();
    await phone.getByLabel('A short note').fill('<b>Stuck</b>');
    await button(phone, 'Raise my hand').click();
    await seeText(phone, 'you are number 2');

    await teacher.getByLabel('Find a student').fill('ng renee');
    await teacher.locator('.student').nth(1).waitFor({ state: 'detached' });
    await teacher.locator('.student', { hasText: 'Renée Ng' }).getByText('! hand 2').waitFor();
    await button(teacher, 'Raised hands (2)').click();
    await seeText(teacher, '<b>Stuck</b>');
    await expectAccessible(teacher);
    await teacher.getByLabel('Reply to Renée Ng alone').fill('Try going down');
    await teacher.keyboard.press('Enter');
    await seeText(phone, 'Try going down');
    expect(await first.waitFor('standing', ({ hand }) => hand === 1)).not.to.have.property('reply');
  });

  it('is not loaded by the play and watch pages until the spotlight falls', async () => {
    const server = await serve();
    const room = await openClass(server);
    const [page, scripts] = [await visit('about:blank', PHONE), []];
    page.on(
      'response',
      (response) => response.url().endsWith('.js') && scripts.push(response.text()),
    );
    const hasLecture = async () =>
      /Which move next|Raise my hand/.test((await Promise.all(scripts)).join());
    await page.goto(`${server.url}/watch/${(await room.join('Ada')).id}`);
    await seeTurn(page, 0);
    await Promise.all(scripts);
    await page.goto(server.url);
    await seeTurn(await joinFromLobby(page, room.code, 'Bob'), 0);
    expect(await hasLecture()).to.equal(false);
    await room.control('spotlight', { student: await room.idOf('Ada') });
    await takeSeat(server, room.code, 'Cy');
    await seeText(page, '2 watching');
    expect(await hasLecture()).to.equal(true);
  });
});
