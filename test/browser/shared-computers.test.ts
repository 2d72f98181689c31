import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import {
  button,
  enterCode,
  expectAccessible,
  giveName,
  joinFromLobby,
  pressAll,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { serve } from '../support/server.js';

describe('a shared or forgetful browser', () => {
  const visit = useBrowser();

  /** Closes the tab, as a student does who goes home, and opens another in the same browser. */
  async function nextTab(page, url) {
    const next = await page.context().newPage();
    await page.close();
    await next.goto(url);
    return next;
  }

  async function withAda() {
    const server = await serve();
    const room = await openClass(server);
    const ada = await joinFromLobby(await visit(server.url), room.code, 'Ada');
    await seeTurn(ada, 0);
    await pressAll(ada, 'dd');
    await seeTurn(ada, 2);
    return { server, room, ada };
  }

  async function createClass(page) {
    await page.getByRole('link', { name: 'Create a class' }).click();
    await page.getByLabel('Name of the class').fill('Tuesday lab');
    await button(page, 'Create the class').click();
    return page.locator('.share .code').textContent();
  }

  it('asks the next person who they are, also when they come through the history', async () => {
    const { server, room, ada } = await withAda();
    const bob = await nextTab(ada, ada.url());
    await button(bob, 'Continue as Ada').waitFor();
    await expectAccessible(bob);
    await button(bob, 'Join as someone else').click();
    await giveName(bob, 'Bob');
    await seeTurn(bob, 0);
    await bob.reload();
    await seeText(bob, 'Bob in Lab');

    const back = await nextTab(bob, server.url);
    await enterCode(back, room.code);
    await button(back, 'Continue as Bob').waitFor();
    await button(back, 'Continue as Ada').click();
    await seeTurn(back, 2);
  });

  it('goes on with a student whom the released page remembered', async () => {
    const server = await serve();
    const { code, join } = await openClass(server);
    const { id: game, token, student } = await join('Ada');
    const page = await visit(server.url);
    await page.evaluate(
      (items) =>
        Object.entries(items).forEach(([key, value]) =>
          localStorage.setItem(key, JSON.stringify(value)),
        ),
      {
        [`mazecast / student ${code}`]: { code, token: student, game, className: 'Lab', at: 1 },
        [`mazecast / game ${game}`]: {
          game,
          token,
          level: 'safe',
          status: 'playing',
          turn: 0,
          class: code,
          at: 1,
        },
      },
    );
    await enterCode(page, code);
    await button(page, 'Continue as Ada').click();
    await seeText(page, 'Ada in Lab');
    expect(page.url()).to.equal(`${server.url}/play/${game}`);
  });

  it('forgets a student who leaves, and lets them come back on another computer', async () => {
    const { server, room, ada } = await withAda();
    await button(ada, 'Leave the class').click();
    await button(ada, 'Leave').click();
    await button(ada, 'Play safe').waitFor();
    expect(await ada.getByRole('link', { name: /Lab|Continue/ }).count()).to.equal(0);
    await seeTurn(await joinFromLobby(await visit(server.url), room.code, 'Ada'), 2);
  });

  it('gives a released student a button to join again, and tells a removed one why', async () => {
    const { room, ada } = await withAda();
    await room.control('set', { watching: false });
    await room.control('release', { student: await room.idOf('Ada') });
    await room.join('Ada');
    await ada.reload();
    await ada.getByRole('link', { name: 'Join again' }).click();
    await giveName(ada, 'Ada L');
    await seeTurn(ada, 0);
    await room.control('remove', { student: await room.idOf('Ada L') });
    await seeText(ada, 'removed');
    await ada.reload();
    await seeText(ada, 'removed');
  });

  it('lets everybody in under their old name after a new lesson has released the names', async () => {
    const { server, room, ada } = await withAda();
    await room.control('announce', { text: 'Homework is due' });
    await ada.close();
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`);
    await button(teacher, 'New lesson').click();
    await teacher.getByLabel('Release all names').check();
    await expectAccessible(teacher);
    await button(teacher, 'Begin the lesson').click();
    await seeText(teacher, '0 of 1 here');
    const wiped = await joinFromLobby(await visit(server.url), room.code, 'Ada');
    await seeTurn(wiped, 0);
    expect(await wiped.getByText('Homework').count()).to.equal(0);
    await button(teacher, 'Results').click();
    await teacher.getByRole('row', { name: /Ada free play classic 1 unfinished 0/ }).waitFor();
    await teacher.getByLabel('Lesson', { exact: true }).selectOption('1');
    await teacher.getByRole('row', { name: /Ada free play classic 1 ended 2/ }).waitFor();
  });

  it('tells a connected student at once when all names are released, in the same lesson', async () => {
    const { server, room, ada } = await withAda();
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`);
    await button(teacher, 'Settings').click();
    await button(teacher, 'Release all names').click();
    await button(teacher, 'Release them').click();
    await seeText(ada, 'The instructor has released your name.');
    expect((await room.join('Ada')).board.turn).to.equal(2);
    await seeText(ada, 'moved to another device');
    expect(room.wall.latest('class').lesson).to.equal(1);
  });

  it('words a blank name for a person', async () => {
    const server = await serve();
    const page = await joinFromLobby(
      await visit(server.url),
      (await openClass(server)).code,
      '\u3164',
    );
    await seeText(page, 'The name must have a character that can be seen.');
  });

  it('warns when its storage is blocked, and has the instructor save a link that works', async () => {
    const server = await serve();
    const teacher = await visit('about:blank');
    await teacher.addInitScript(`Object.defineProperty(window, 'localStorage', {
      get() { throw new DOMException('Denied', 'SecurityError'); },
    })`);
    await teacher.goto(server.url);
    await seeText(teacher, 'storage is blocked');
    const code = await createClass(teacher);
    await seeText(teacher, 'it will forget the class');
    await expectAccessible(teacher);
    const [download] = await Promise.all([
      teacher.waitForEvent('download'),
      button(teacher, 'Download it as a file').click(),
    ]);
    await teacher.getByText("Save this class's secret link now").waitFor({ state: 'detached' });
    const [link] = /http\S+/.exec(readFileSync(await download.path(), 'utf8'));
    await seeText(await visit(link), code);

    await teacher.goto(server.url);
    await seeTurn(await joinFromLobby(teacher, code, 'Ada'), 0);
    await teacher.reload();
    await seeText(teacher, 'it has forgotten whose game this is');
  });

  it('stops listing a class that was deleted in another browser', async () => {
    const server = await serve();
    const { code, key } = await openClass(server);
    const teacher = await visit(`${server.url}/teach/${code}#${key}`);
    await seeText(teacher, '0 joined');
    await teacher.goto(server.url);
    const link = teacher.getByRole('link', { name: 'Teach Lab' });
    await link.waitFor();
    await server.client.api.deleteClass(code, key);
    await teacher.reload();
    await button(teacher, 'Play safe').waitFor();
    await link.waitFor({ state: 'detached' });
  });
});
