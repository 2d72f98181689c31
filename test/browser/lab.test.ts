import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import {
  button,
  expectAccessible,
  joinFromLobby,
  PHONE,
  PROJECTOR,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { castRows, checklistWith, IN_THE_WALL, LEVELS } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { serve } from '../support/server.js';

describe('a lab, in the browser', () => {
  const visit = useBrowser();

  it('marks a broken rule for a spectator, on the wall and in the replay', async () => {
    const server = await serve({ levels: LEVELS });
    const { code, key } = await openClass(server);
    const ada = await server.client.cast({ level: 'corridor', class: code, name: 'Ada' });
    const wall = await visit(`${server.url}/teach/${code}#${key}`, PROJECTOR);
    const phone = await visit(ada.joined.link, PHONE);
    await seeText(phone, 'self-reported');
    await castRows(ada, []);
    await ada.send({ key: 'd', rows: IN_THE_WALL });
    await seeText(phone, 'Rule dragon-walls broken. The dragon walked into the wall at 0, 8.');
    expect([await rowsOn(phone), await phone.locator('.marked').allTextContents()]).to.eql([
      IN_THE_WALL,
      ['D'],
    ]);
    await expectAccessible(phone);
    await seeText(wall, '! dragon-walls');

    await ada.send({ key: 'x', rows: IN_THE_WALL });
    await ada.send({ key: 'd', ending: 'crash' });
    await seeText(wall, '! crashed');
    await button(wall, 'Ada').click();
    await seeText(wall, 'Broke dragon-walls');
    await phone.getByRole('link', { name: 'Replay' }).click();
    await seeText(phone, 'crash at turn 3');
    await phone.locator('.marks .bad').click();
    await seeTurn(phone, 1);
    expect(await phone.locator('.marked').allTextContents()).to.eql(['D']);
  });

  it('shows a live grid of students by rules, with evidence, and with names hidden', async () => {
    const server = await serve();
    const { code, key } = await openClass(server);
    const { api } = server.client;
    const page = await visit(`${server.url}/teach/${code}#${key}`, PROJECTOR);
    await button(page, 'Checklists').click();
    await seeText(page, 'No checklists yet');
    const reports = {
      Ada: checklistWith({ win: 'fail', rescue: 'pass' }),
      Bob: checklistWith({ win: 'fail', rescue: 'unknown' }),
      Cyd: checklistWith({}, { problem: 'It does not build.', output: 'Cyd.java:1: error' }),
    };
    for (const [name, report] of Object.entries(reports))
      await api.sendChecklist(code, (await api.enrol(code, { name })).token, report);
    await seeText(page, '2 of 3: win');
    await expectAccessible(page);
    await button(page, 'Ada, win: fail').click();
    await seeText(page, '<b>win</b> is a fail.');
    expect(await page.locator('dialog .marked').allTextContents()).to.eql(['D']);
    await expectAccessible(page);
    await button(page, 'Close').click();

    await button(page, 'Hide names').click();
    await button(page, 'It could not be played').click();
    await seeText(page, 'It does not build.');
    expect(await page.locator('body').innerText()).not.to.match(/Ada|Bob|Cyd/);
    await page.reload();
    await seeText(page, 'Student 3');
    expect(await page.locator('body').innerText()).not.to.match(/Ada|Bob|Cyd/);
  });

  it("counts untested rules and earlier lessons apart, and keeps each hidden name's number", async () => {
    const server = await serve();
    const { code, key, control } = await openClass(server);
    const { api } = server.client;
    const report = async (name, verdicts) =>
      api.sendChecklist(code, (await api.enrol(code, { name })).token, checklistWith(verdicts));
    await report('Ada', { win: 'fail' });
    await control('new-lesson', { releaseNames: false });
    await report('Bob', { win: 'unknown' });
    const page = await visit(`${server.url}/teach/${code}#${key}`, PROJECTOR);
    await button(page, 'Checklists (2)').click();
    await seeText(
      page,
      '0 with no failed rule, 0 with failures, 1 not fully tested, 1 from earlier lessons',
    );
    await button(page, 'Hide names').click();
    for (const name of 'CDEF') await report(name, { win: 'pass' });
    await seeText(page, '4 with no failed rule');
    const names = await page.locator('.grid tbody th').allTextContents();
    expect([names[0], names.at(-1)]).to.eql(['Student 2', 'Lesson 1: Student 1']);
    await expectAccessible(page);
  });

  it('shows the whole of the dialog for a terminal, on a laptop and on a phone', async () => {
    const server = await serve();
    const { code } = await openClass(server);
    for (const [name, screen] of [
      ['Ada', {}],
      ['Bob', PHONE],
    ]) {
      const page = await joinFromLobby(await visit(server.url, screen), code, name);
      await button(page, 'Use a terminal').click();
      const hidden = await page
        .getByRole('dialog')
        .evaluate((box) => [
          box.scrollWidth - box.clientWidth,
          box.scrollHeight - box.clientHeight,
        ]);
      expect(hidden).to.eql([0, 0]);
    }
  });

  it('gives a tile to those who have only sent a checklist, and counts a program that does not run', async () => {
    const server = await serve();
    const { code, key, join } = await openClass(server);
    const { api } = server.client;
    const page = await visit(`${server.url}/teach/${code}#${key}`, PROJECTOR);
    const unbuilt = checklistWith({}, { problem: 'It does not build.' });
    const enrol = async (name) => (await api.enrol(code, { name })).token;
    await api.sendChecklist(
      code,
      await enrol('Ada'),
      checklistWith({ win: 'fail', rescue: 'pass' }),
    );
    await api.sendChecklist(code, await enrol('Bob'), unbuilt);
    await api.sendChecklist(code, (await join('Cyd')).student, unbuilt);
    await page.locator('.student .board-box').waitFor();
    for (const text of ['3 joined', '2 to help', '1 of 2 rules fail']) await seeText(page, text);
    expect([
      await page.locator('.student').count(),
      await page.locator('.needs-help').count(),
    ]).to.eql([3, 2]);
    await expectAccessible(page);
    await button(page, 'Bob').click();
    await seeText(page, 'It does not build.');
  });

  it("fits the headings of all a dungeon's rules on a small projector", async () => {
    const server = await serve();
    const { code, key } = await openClass(server);
    const { api } = server.client;
    const verdicts = Object.fromEntries(
      SHIPPED_GAMES.findReferee('wombat').rules.map(({ id }) => [id, 'pass']),
    );
    const { token } = await api.enrol(code, { name: 'Augusta Ada King, of Lovelace' });
    await api.sendChecklist(code, token, checklistWith(verdicts, { ruleset: 'wombat' }));
    const page = await visit(`${server.url}/teach/${code}#${key}`, {
      viewport: { width: 1280, height: 720 },
    });
    await button(page, 'Checklists (1)').click();
    await seeText(page, '1 with no failed rule, 0 with failures');
    const clipped = await page
      .locator('.checklists .table, .grid thead th')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
      );
    expect(clipped).to.eql([]);
  });

  it('takes a course file, and keeps what was typed when it is refused', async () => {
    const server = await serve();
    const { code, key } = await openClass(server);
    const page = await visit(`${server.url}/teach/${code}#${key}`);
    await button(page, 'Checklists').click();
    await button(page, 'Course file').click();
    const field = page.getByLabel('Text of the course file');
    await field.fill('skip: [wim]');
    await button(page, 'Save').click();
    await seeText(page, '"wim" is no rule');
    expect(await field.inputValue()).to.equal('skip: [wim]');
    await field.fill('skip: [wim, lose]');
    await button(page, 'Save').click();
    await seeText(page, '"lose" is no rule');
    expect((await page.getByRole('alert').innerText()).split('\n')).to.have.length(2);
    await field.fill('skip: [win]');
    await button(page, 'Save').click();
    await field.waitFor({ state: 'detached' });
    expect((await server.client.api.classFacts(code)).courses).to.eql({ dragon: 'skip: [win]' });
  });

  it('keeps a name between a terminal and a browser, by the personal link', async () => {
    const server = await serve();
    const { code } = await openClass(server);
    const { link, token } = await server.client.api.enrol(code, { name: 'Ada' });
    const page = await visit(link);
    await seeText(page, 'Ada in Lab');
    expect(page.url()).not.to.contain(token);
    await button(page, 'Use a terminal').click();
    await seeText(page, `mazecast cast dragon --class "${link}"`);

    const stranger = await visit(link.replace(token, 'stale'));
    await seeText(stranger, 'Your name');
  });
});
