// A student who comes back: on another device, under another spelling, or in another week.
import { expect } from 'chai';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import {
  button,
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
import { folderWith } from '../support/cleanup.js';
import { serve } from '../support/server.js';

describe('a student who comes back', () => {
  const visit = useBrowser();

  async function lab(options) {
    const server = await serve(options);
    const room = await openClass(server);
    const joinAs = async (name) => joinFromLobby(await visit(server.url, PHONE), room.code, name);
    const teach = () => visit(`${server.url}/teach/${room.code}#${room.key}`, PROJECTOR);
    return { ...room, server, joinAs, teach };
  }

  it('carries a fair race over to the device on which they open their personal link, and back', async () => {
    const { joinAs, control, results } = await lab();
    await control('start-round', { level: 'safe', sharedSeed: true });
    const first = await joinAs('Ada');
    await button(first, "I'm ready").click();
    await pressAll(first, 'dd');
    await seeTurn(first, 2);
    await button(first, 'Use a terminal').click();
    const [link] = /http[^"]+/.exec(await first.locator('.command').textContent());
    const second = await visit(link);
    await seeTurn(second, 2);
    await pressAll(second, 'd');
    await seeTurn(second, 3);
    await button(first, 'Play here instead').click();
    await seeTurn(first, 3);
    await pressAll(first, 'd');
    await seeText(first, 'YOU WIN!');
    expect((await results())[0]).to.include({ attempts: 1, status: 'won', rank: 1 });
  });

  it('is told on the old device that their name has moved, and never of another tab', async () => {
    const { joinAs, control, join } = await lab();
    const said = [];
    const old = await joinAs('Ada');
    await seeTurn(old, 0);
    await old.exposeFunction('note', (text) => said.push(text));
    await old.evaluate(() =>
      new MutationObserver(() => window.note(document.body.textContent)).observe(document.body, {
        childList: true,
        subtree: true,
        characterData: true,
      }),
    );
    await control('release', { student: null });
    await join('Ada');
    await seeText(old, 'Your name in this class has moved to another device.');
    expect(said.join()).to.contain('has moved').and.not.contain('another tab');
    await seeText(await joinAs('Ada'), 'has that name');
  });

  it('is offered their released name, and can be merged with it if they decline', async () => {
    const { joinAs, join, control, teach, results } = await lab();
    for (const name of ['José García', 'Zoë']) await (await join(name)).play('dddd');
    await control('new-lesson', { releaseNames: true });
    const [jose, zoe] = [await joinAs('jose garcia'), await joinAs('Zoe')];
    await button(jose, 'No, join as jose garcia').waitFor();
    await expectAccessible(jose);
    await button(jose, 'Yes, I am José García').click();
    await button(zoe, 'No, join as Zoe').click();
    const teacher = await teach();
    await button(teacher, 'Zoe').click();
    await button(teacher, 'Merge with another name').click();
    await button(teacher.locator('.picker'), 'Zoë').click();
    await button(teacher, 'Merge').click();
    await seeText(zoe, 'Zoë in Lab');
    await seeText(teacher, '2 joined');
    expect((await results()).map(({ student, lesson }) => `${student} ${lesson}`)).to.eql([
      'José García 1',
      'Zoë 1',
      'José García 2',
      'Zoë 2',
    ]);
  });

  it("is not counted, and last week's results are not shown, before they have come to the new lesson", async () => {
    const { join, control, teach } = await lab();
    await (await join('Ada')).move('d');
    await control('new-lesson', { releaseNames: true });
    const teacher = await teach();
    await seeText(teacher, '0 of 1 here');
    await button(teacher, 'Results').click();
    await seeText(teacher, 'Nobody has played in lesson 2 yet.');
    await teacher.getByLabel('Lesson', { exact: true }).selectOption('1');
    await teacher.getByRole('row', { name: /Ada/ }).waitFor();
  });

  it('is shown the end of a pause, a spotlight and a round, wherever they have scrolled to', async () => {
    const { joinAs, control, idOf } = await lab();
    const phone = await joinAs('Ada');
    const student = await idOf('Ada');
    const steps = [
      [['set', { paused: true }], 'Paused by', ['set', { paused: false }]],
      [['spotlight', { student }], 'You are in the spotlight', ['spotlight', { student: null }]],
      [['start-round', { level: 'safe' }], 'Round 1 leaderboard', ['end-round']],
    ];
    for (const [begin, sign, end] of steps) {
      await control(...begin);
      await seeText(phone, sign);
      await phone.evaluate(() => scrollTo(0, 9999));
      expect(await phone.evaluate(() => scrollY)).to.be.above(100);
      await control(...end);
      await phone.waitForFunction(() => scrollY === 0);
    }
  });

  it('stays on the wall, with a notice, when their game is damaged', async () => {
    const data = folderWith();
    const { join, server, code, key } = await lab({ store: new SqliteStore(data) });
    const log = `game:${(await join('Ada')).id}`;
    await server.close();
    const store = new SqliteStore(data);
    await store.append(log, (await store.read(log, 0, 99)).length, ['{']);
    const teacher = await visit(`${(await serve({ store })).url}/teach/${code}#${key}`);
    await seeText(teacher, '! cannot be opened');
    await seeText(teacher, '1 to help');
    await button(teacher, 'Ada').click();
    await seeText(teacher, 'cannot be opened');
  });
});
