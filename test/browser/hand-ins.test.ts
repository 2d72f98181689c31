import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import {
  button,
  expectAccessible,
  PHONE,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { folderWith } from '../support/cleanup.js';
import { NO_RESCUE, SHORT_COURSE, solution } from '../support/hand-ins.js';
import { serveProcess } from '../support/programs.js';
import {
  openLab,
  pythonGame,
  sleeper,
  STAFF_KEY,
  useRunner,
  WALKS_THROUGH_WALLS,
} from '../support/runners.js';

const asChosen = (files) =>
  files.map(({ name, content }) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(content),
  }));
const choose = (page, files) =>
  page.getByLabel('Choose a zip or files').setInputFiles(asChosen(files));
const onScreen = (page, text) => page.locator('.xterm-rows').getByText(text).first().waitFor();
const sentNames = async (request) => (await request).postDataJSON().files.map(({ name }) => name);
const nextHandIn = (page) =>
  page.waitForRequest(
    (request) => request.method() === 'POST' && request.url().endsWith('/hand-ins'),
  );

/** As from the file manager. */
async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
}

function eclipseProject(changes) {
  const project = solution('dragon', changes, join(folderWith(), 'Lab 2'));
  for (const name of [
    '.classpath',
    '.git/config',
    '.settings/a.prefs',
    'bin/maze/Project2.class',
    'report.pdf',
  ]) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), name === 'report.pdf' ? Buffer.alloc(5e6) : 'x');
  }
  cpSync(join(project, 'maze.txt'), join(project, 'bin/maze.txt'));
  return project;
}

describe('handing in from the browser', () => {
  const visit = useBrowser();
  const serveHandIns = useRunner(1);

  async function enter(server, { code }, name, options) {
    const page = await visit(
      `${server.url.replace('127.0.0.1', 'classroom.test')}/join/${code}`,
      options,
    );
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Hand in my program').click();
    await seeText(page, 'This server has Java, C++, Python.');
    return page;
  }

  it('takes an Eclipse project without its build, shows the line of an error, and what got better', async () => {
    const server = await serveHandIns();
    const page = await enter(server, await openLab(server, SHORT_COURSE), 'Ada');
    const request = nextHandIn(page);
    await drop(page, eclipseProject(['return;', 'return <b>oops</b>']));
    expect(await sentNames(request)).to.have.members(
      [
        '.classpath',
        'maze.txt',
        ...['DragonMaze', 'GamePiece', 'Project2'].map((name) => `src/maze/${name}.java`),
      ].map((name) => `Lab 2/${name}`),
    );
    await seeText(page, 'It does not build.');
    expect(await page.locator('.lines .fault').first().textContent()).to.contain(
      'return <b>oops</b>',
    );
    expect(await page.locator('.place figcaption').first().textContent()).to.match(
      /Project2\.java, line \d+$/,
    );
    await expectAccessible(page);

    await choose(page, pythonGame(...NO_RESCUE));
    await seeText(page, 'It breaks 1 rule of 4');
    const failure = page.locator('.rules .fail');
    const [, last] = /Key (\d+) of \1/.exec(await failure.textContent());
    const board = () => failure.locator('.board').last().textContent();
    const atFault = await board();
    await failure.getByLabel('One key back').click();
    await seeText(page, `Key ${last - 1} of ${last}`);
    expect(await board()).to.not.equal(atFault);
    await button(page, 'Show me').click();
    await onScreen(page, 'Your move');
    await button(page, "Type the referee's keys").click();
    await seeText(page, /Turn \d+ broke rescue/);
    await expectAccessible(page);

    await page.getByLabel('Choose a folder').setInputFiles(eclipseProject([]));
    await seeText(page, 'All 4 rules hold.');
    await seeText(page, /Better than last time: rescue/);
    const token = await page.evaluate(() => Object.values(sessionStorage)[0]);
    const atHome = await visit(`${page.url().replace('hand-in', 'join')}#${token}`);
    await button(atHome, 'Hand in as Ada').click();
    await atHome.reload();
    await atHome.getByRole('button', { name: /^Could not be played/ }).click();
    await seeText(atHome, 'It does not build.');
  });

  it('opens a zip to leave its build out, asks for the game where that is unclear, and refuses what is too much', async () => {
    const server = await serveHandIns();
    const page = await enter(server, await openLab(server), 'Ada');
    const inside = {
      'Game\\main.cpp': 'int main() {}',
      'Game\\x64\\Debug\\floor_1': '',
      'Game\\x64\\Debug\\Game.exe': '',
      'Game\\.vs\\big.db': 'x'.repeat(9e6),
      'Game\\game': '\x7fELF',
    };
    const zip = zipSync(
      Object.fromEntries(Object.entries(inside).map(([name, text]) => [name, Buffer.from(text)])),
    );
    await choose(page, [{ name: 'game.zip', content: zip }]);
    await seeText(page, 'Which game is it?');
    const request = nextHandIn(page);
    await button(page, 'Wombat Dungeon').dblclick();
    expect(await sentNames(request)).to.eql(['Game/main.cpp', 'Game/x64/Debug/floor_1']);
    await seeText(page, 'Sent 2 files, and left out 3');
    await seeText(page, 'The referee could not play it.');
    expect(await page.locator('.history li').count()).to.equal(1);

    await choose(page, [{ name: 'Main.class', content: '' }]);
    await seeText(page, 'There is no source in that.');
    await choose(
      page,
      Array.from({ length: 9 }, (_, n) => ({ name: `${n}.py`, content: '#'.repeat(500_000) })),
    );
    await seeText(page, 'A hand-in may have 500 files and 4 MB.');
  });

  it('sends what is dropped while an earlier drop is still on its way', async () => {
    const server = await serveHandIns();
    const page = await enter(server, await openLab(server, SHORT_COURSE), 'Ada');
    let letGo;
    const held = new Promise((resolve) => (letGo = resolve));
    await page.route('**/hand-ins', async (route) => {
      if (route.request().method() === 'POST') await held;
      await route.continue();
    });
    const first = nextHandIn(page);
    await choose(page, pythonGame(...NO_RESCUE));
    await first;
    await choose(page, pythonGame());
    letGo();
    await seeText(page, 'All 4 rules hold.');
  });

  it('calls a student to a round, at the top of a phone', async () => {
    const server = await serveHandIns();
    const lab = await openLab(server, SHORT_COURSE);
    const page = await enter(server, lab, 'Ada', PHONE);
    await lab.control('start-round', { level: 'classic' });
    const call = button(page, 'Play in it');
    expect((await call.boundingBox()).y).to.be.within(0, PHONE.viewport.height / 3);
    await call.tap();
    await seeTurn(page, 0);
  });

  it('plays on a phone, in colour, while a classmate watches, and lets no program make a link or set the clipboard', async () => {
    const server = await serveHandIns();
    const lab = await openLab(server, SHORT_COURSE.replace('hero-walls, ', ''));
    const blocker = await lab.enrol('Zed');
    await lab.untilState(await blocker.handIn(sleeper()), 'running');
    await (await lab.enrol('Yan')).handIn(sleeper());
    const page = await enter(server, lab, 'Ada', PHONE);
    const show = String.raw`print("\033[31mred\033[38;2;0;200;0m exact\033[0m \033]8;;http://classroom.test/\033\\link\033]8;;\033\\ \033]52;c;aGk=\a<img src=x>")`;
    await page.evaluate(() => (window.confirm = window.open = () => (window.isOpened = true)));
    await choose(
      page,
      pythonGame(...WALKS_THROUGH_WALLS, '    while True:', `    ${show}\n    while True:`),
    );
    await seeText(page, 'It is number 2 in the queue.');
    await button(page, 'Play it').tap();
    await onScreen(page, '<img src=x>');
    const colourOf = (text) =>
      page
        .locator('.xterm-rows')
        .getByText(text, { exact: true })
        .evaluate((span) => getComputedStyle(span).color);
    expect(await colourOf('exact')).to.equal('rgb(0, 200, 0)');
    expect(await colourOf('red')).to.match(/^rgb\(2\d\d, \d\d?, \d\d?\)/);
    const { x, y } = await page.locator('.xterm-rows').getByText(/link/).boundingBox();
    await page.mouse.move(x + 12, y + 5);
    await page.mouse.click(x + 14, y + 5);
    expect(
      await page.evaluate(() => [
        window.isOpened,
        document.querySelector('.screen :is(a, img, .xterm-underline-5)'),
      ]),
    ).to.eql([undefined, null]);

    await page.getByText(/^Let others watch/).tap();
    const classmate = await visit(await page.locator('.share .link').textContent());
    await page.getByRole('button', { name: /^right/i }).tap();
    await seeTurn(classmate, 1);
    await page.getByLabel('A line to type').fill('w');
    await button(page, 'Enter').tap();
    await seeText(page, 'Turn 2 broke hero-walls');
    await classmate.locator('.marked').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(
      PHONE.viewport.width,
    );

    const { student } = await (
      await server.client.monitor(lab.code, lab.key)
    ).untilStudent(Boolean);
    await lab.control('spotlight', { student });
    await seeText(page, 'You are in the spotlight');
    await button(page, 'Close').tap();
    await seeText(classmate, /stopped/i);
  });

  it("lets an instructor turn it on, tell the grid's rows apart, run all again, and read and play a hand-in", async () => {
    const server = await serveHandIns();
    const lab = await openLab(server, SHORT_COURSE, 'none');
    const page = await visit(`${server.url}/teach/${lab.code}#${lab.key}`);
    await button(page, 'Turn on hand-ins').click();
    for (const [key, answer] of [
      ['wröng', 'not the staff key'],
      ['wrong', 'not the staff key'],
    ]) {
      await page.getByLabel(/staff key/).fill(key);
      await button(page, 'Turn them on').click();
      await seeText(page, answer);
    }
    await page.getByLabel(/staff key/).fill(STAFF_KEY);
    await page.keyboard.press('Enter');
    await seeText(page, 'Hand-ins are on');
    await page.keyboard.press('Escape');
    await (await lab.enrol('Ada')).checked(pythonGame(...NO_RESCUE, '# Dragon', '# <i>Dragon'));
    const rules = [{ id: 'win', verdict: 'pass', message: '' }];
    await server.client.api.sendChecklist(lab.code, (await lab.enrol('Bob')).token, {
      ruleset: 'dragon',
      rules,
    });
    await button(page, 'Checklists (2)').click();
    expect(await page.getByRole('rowheader').allTextContents()).to.eql(['Ada', 'Bobself-reported']);

    await button(page, 'Ada').click();
    await button(page, 'Hand-ins: read and play').click();
    await button(page, 'Source').click();
    await seeText(page, '# <i>Dragon Maze');
    await button(page, 'Play it').click();
    await onScreen(page, 'Your move');
    await page.keyboard.type('d\n');
    await onScreen(page, 'Hero: 1, 2');
    await expectAccessible(page);
    await page.reload();

    await lab.control('course', {
      ruleset: 'dragon',
      text: SHORT_COURSE.replace('[', '[rescue, win, '),
    });
    await seeText(page, 'The course file has changed since 1 of these verdicts.');
    await button(page, 'Run everybody again').click();
    await seeText(page, 'Dragon Maze: 2 with no failed rule');
  });

  it('tells the instructor when no runner is there', async () => {
    const nobody = { list: async () => [], checks: async () => new Map(), close: async () => {} };
    const server = await serveHandIns({ runners: nobody });
    const { code, key } = await openLab(server);
    await seeText(await visit(`${server.url}/teach/${code}#${key}`), 'No runner is there');
  });

  it('loses no hand-in when the server is killed, and sends one that was dropped meanwhile @long', async () => {
    const server = await serveProcess(['--hand-ins', '--staff-key', STAFF_KEY]);
    const lab = await openLab(server);
    const [ada, bob] = [await enter(server, lab, 'Ada'), await enter(server, lab, 'Bob')];
    await choose(ada, pythonGame());
    await button(ada, 'Play it').click();
    await onScreen(ada, 'Your move');
    await server.stop();
    await choose(bob, pythonGame());
    await seeText(bob, 'Keep this page open');
    await server.restart();
    await seeText(ada, 'Play it again.');
    for (const page of [ada, bob]) await seeText(page, 'All 11 rules hold.');
  });
});
