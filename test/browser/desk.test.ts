import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { button, expectAccessible, PHONE, seeText, useBrowser } from '../support/browser.js';
import { deskOf, gameWith, openDesk, paperOf, PICTURE, zipOf } from '../support/downloads.js';
import { NO_RESCUE, SHORT_COURSE } from '../support/hand-ins.js';
import { noProgram, pythonGame, useRunner } from '../support/runners.js';
import { until } from '../support/server.js';

const MOODLE = zipOf({
  'Ann Lee_11_assignsubmission_file/work.zip': zipOf({
    'game.py': gameWith(),
    'shots/won.png': PICTURE,
    'bin/game.exe': randomBytes(5e6),
  }),
  'Bo <i>Ek_12_assignsubmission_file/game.py': gameWith(...NO_RESCUE),
  'Zoë Ox_13_assignsubmission_file/report.pdf': randomBytes(600_000),
});
const asFile = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const isOn = (page, name) => page.getByRole('heading', { name }).waitFor();

describe('marking at the desk', () => {
  const visit = useBrowser();
  const serveHandIns = useRunner();

  async function enter(server, { code, key }, options) {
    const page = await visit(
      `${server.url.replace('127.0.0.1', 'classroom.test')}/teach/${code}#${key}`,
      options,
    );
    await button(page, 'Marking desk').click();
    return page;
  }

  it("goes from Moodle's download to its worksheet by keyboard", async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const page = await enter(server, lab);
    await page.getByLabel('Choose the zip').setInputFiles(asFile('a.zip', zipOf({ 'a.py': '' })));
    await seeText(page, 'That is no download');
    await page.getByLabel('Choose the zip').setInputFiles(asFile('Lab 2.zip', MOODLE));
    await seeText(page, 'This is a download from Moodle, with 3 students.');
    await button(page, 'Mark them as Dragon Maze').dblclick();
    await seeText(page, 'Sent 3 papers.');
    await until(async () => (await desk.list()).papers.every(({ isWaiting }) => !isWaiting));
    await page.reload();

    await isOn(page, /^Zoë Ox/);
    await seeText(page, 'It holds report.pdf.');
    await page.keyboard.type('e0\n0\nn');
    await isOn(page, /^Ann Lee/);
    await page.getByRole('img', { name: 'shots/won.png' }).waitFor();
    await seeText(page, '# Dragon Maze');
    await page.keyboard.type('3\nj');
    await seeText(page, 'Give a number from 0 to 2.');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('1,5\np');
    await page.locator('.xterm-rows').getByText('Your move').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('cNeat, just knit it.');
    await page.keyboard.press('Escape');
    await page.keyboard.type('n');
    await isOn(page, /^Bo <i>Ek/);
    await button(page, 'Show me').waitFor();
    await page.keyboard.type('2\n');
    await button(page, 'Override: it holds').click();
    await page.keyboard.type('Allowed in class\n');
    await seeText(page, /The instructor, .*: it holds, "Allowed in class"/);
    await seeText(page, 'Final: 3');
    await expectAccessible(page);

    await button(page, 'Export').click();
    const worksheet = (...grades) =>
      [
        'Identifier,Name,Grade,Maximum',
        ...grades.map((grade, at) => `Participant 1${at + 1},N,${grade},6.00`),
      ].join('\n');
    await page
      .getByLabel(/^The gradebook/)
      .setInputFiles(asFile('grades.csv', worksheet('', '', '')));
    await seeText(page, "A part of its column's heading");
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download').click(),
    ]);
    const files = unzipSync(readFileSync(await download.path()));
    expect(Buffer.from(files['gradebook.csv']).toString()).to.equal(worksheet(5.5, 6, 0));
    expect(Buffer.from(files['feedback/Ann_Lee_11.html']).toString()).to.contain(
      'Neat, just knit it.',
    );
    await page.keyboard.press('Escape');

    await page.getByLabel('Add a download').setInputFiles(asFile('Lab 2.zip', MOODLE));
    await seeText(page, 'The desk has 3 of them already.');
    await button(page, 'Mark them as Dragon Maze').click();
    await seeText(page, 'of which 3 were unchanged');
  });

  it('keeps newer files when the first download is dropped again, unless the marker goes back', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const page = await enter(server, lab);
    const drop = async (file) => {
      const zip = zipOf({ [`Ann Lee_11_assignsubmission_file/${file}`]: 'x' });
      await page.locator('input[type=file]').setInputFiles(asFile('Lab 2.zip', zip));
      await button(page, 'Mark them as Dragon Maze').click();
      await seeText(page, 'Sent 1 paper.');
    };
    const fileOnDesk = async () => (await desk.list()).papers[0].bundle.files[0].name;
    for (const file of ['first.txt', 'second.txt', 'first.txt']) await drop(file);
    await seeText(page, 'The desk has newer files for Ann Lee, and keeps those.');
    expect(await fileOnDesk()).to.equal('second.txt');
    await button(page, 'Go back to the older files').click();
    await until(async () => (await fileOnDesk()) === 'first.txt');
  });

  it('blames no crash on a program whose board cannot be read, and plays it with its argument', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const content =
      'import sys\nrows = open(sys.argv[1]).readlines()\nwhile True:\n    for row in rows: print(len(row))\n    input("Your move")';
    for (const id of [1, 2]) await desk.addChecked('ann', id, [{ name: 'game.py', content }]);
    const page = await enter(server, lab, { viewport: { width: 844, height: 390 } });
    await seeText(page, 'No board was seen in what the program printed.');
    await page.locator('.roll button').last().click();
    await isOn(page, 'ann (2)');
    expect((await page.locator('.marking h2').first().boundingBox()).y).to.be.within(0, 350);
    await button(page, 'Play it').click();
    await page.locator('.xterm-rows').getByText('Your move').waitFor();
    const sheet = btoa('Student,ID,Section,Lab (7)\nAnn,1,A,\nAnn,2,A,');
    expect((await desk.exported({ name: 'a.csv', content: sheet })).notes).to.include.members([
      'These have the same source: ann (1), ann (2).',
      'Left as they were, since their marks are not final: ann (1); ann (2).',
    ]);
  });

  it('keeps the field that has the keys in sight, below any evidence', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    for (const id of [1, 2]) await desk.addChecked(`al${id}`, id, pythonGame(...NO_RESCUE));
    const page = await enter(server, lab, { viewport: { width: 1366, height: 500 } });
    await isOn(page, /^al1/);
    await page.keyboard.type('n');
    await isOn(page, /^al2/);
    await button(page, 'Show me').waitFor();
    const { y, height } = await page.locator('.sheet :focus').boundingBox();
    expect(y + height).to.be.within(height, 500);
  });

  it('keeps an override that has no reason yet in sight, wherever the marker goes', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const papers = [];
    for (const id of [1, 2]) papers.push(await desk.addChecked('al', id, pythonGame()));
    const page = await enter(server, lab, PHONE);
    await isOn(page, 'al (1)');
    await page.locator('.points').first().pressSequentially('0j');
    await button(page, 'Override: it fails').first().press('Enter');
    await page.getByLabel('Reason').fill('Cop');
    await seeText(page, 'Not all is saved.');
    await page.goBack();
    await button(page, 'Marking desk').tap();
    await isOn(page, 'al (2)');
    const notice = await page.getByText('Not saved, for al (1)').boundingBox();
    expect(notice.y).to.be.within(0, PHONE.viewport.height - notice.height);
    await button(page, 'Export').tap();
    await seeText(page, 'The export will lack 2 decisions that you have not saved.');
    await page.keyboard.press('Escape');
    const reasonsOn = async ({ id }) => (await desk.find(id)).decisions.map(({ text }) => text);
    expect(await Promise.all(papers.map(reasonsOn))).to.eql([[], []]);

    await page.getByLabel('Reason').press('End');
    await page.keyboard.type('ied\n');
    await button(page, 'Show the student').tap();
    await page.getByLabel('Reason').fill('Late');
    await button(page, 'Save').tap();
    await seeText(page, 'All is saved.');
    expect(await Promise.all(papers.map(reasonsOn))).to.eql([['Late'], ['Copied']]);

    await page.locator('.roll').getByText('al (2)').tap();
    await page.reload();
    await isOn(page, 'al (2)');
  });

  it("goes back to the class on the browser's Back, and forward to the desk", async () => {
    const server = await serveHandIns();
    const page = await enter(server, (await openDesk(server)).lab);
    await button(page, 'Back to the class').waitFor();
    await page.goBack();
    await button(page, 'Start a round').waitFor();
    await page.goForward();
    await button(page, 'Back to the class').click();
    await page.reload();
    await button(page, 'Start a round').waitFor();
    expect(new URL(page.url()).search).to.equal('');
  });

  it('decides nothing on a key that was meant for a field, and keeps the chosen student in sight', async () => {
    const server = await serveHandIns();
    const course = `${SHORT_COURSE}rubric:\n  - { name: Playing, points: 4, rules: [rescue, win, piece-fields, maze-fields] }`;
    const { lab, desk } = await openDesk(server, course);
    for (let id = 1; id <= 40; id++)
      await desk.add({ ...paperOf(`al${id}`, id, noProgram()), files: [], problem: 'Empty.' });
    const { id } = await desk.addChecked('zed', 99, pythonGame());
    const page = await enter(server, lab);
    await isOn(page, /^al1 /);
    await page.keyboard.type('/zed\n');
    await isOn(page, /^zed/);
    const line = await page.locator('.roll [aria-pressed=true]').boundingBox();
    expect(line.y).to.be.within(0, page.viewportSize().height - line.height);

    await page.keyboard.type('0\n');
    await page.getByLabel('Reason').waitFor();
    await button(page, 'Cancel').click();
    await button(page, 'It fails').first().click();
    await page.keyboard.type('0\n');
    await seeText(page, /The instructor, .*: it fails/);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await seeText(page, 'Final: 3 of 4.');
    expect(
      (await desk.find(id)).decisions.map(({ about, verdict }) => `${about} ${verdict}`),
    ).to.eql(['rule:piece-fields fail', 'rule:maze-fields pass']);

    await page.getByLabel('Add a download').setInputFiles(asFile('Lab 2.zip', MOODLE));
    await seeText(page, 'None of them is on the desk yet.');
  });

  it('keeps a whole mark that needed no reason, after the program has come to run', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    await desk.decide(await desk.addChecked('ann', 1, noProgram()), 'mark', { points: 1 });
    await desk.addChecked('ann', 1, pythonGame());
    await button(await enter(server, lab), 'Keep it').click();
    await until(async () =>
      (await desk.list()).papers[0].decisions.every(({ isFlagged }) => !isFlagged),
    );
  });

  it("shows a marker another's decision in place of overwriting it, and saves once the link is back", async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const paper = await desk.addChecked('ann', 1, pythonGame());
    const { key } = await server.client.api.addAssistant(lab.code, lab.key, 'Kim');
    const page = await enter(server, { ...lab, key }, PHONE);
    await page.getByLabel(/^Style/).fill('1');
    await deskOf(server, lab).decide(paper, 'item:Style', { points: 2 });
    await seeText(page, /The instructor, .*: 2 points/);
    await page.keyboard.press('Enter');
    await seeText(page, 'The instructor has meanwhile decided: 2 points.');
    expect(await button(page, 'Export').count()).to.equal(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(
      PHONE.viewport.width,
    );

    await page.route('**/decisions', (route) => route.abort());
    await button(page, 'Save mine all the same').tap();
    await seeText(page, 'Not saved yet.');
    await page.unroute('**/decisions');
    await seeText(page, /Kim, .*: 1 point/);

    await desk.addChecked('ann', 1, pythonGame(...NO_RESCUE));
    await seeText(page, 'Not final: 4 of 6 so far, with a decision to look at again.');
    await button(page, 'Keep it').tap();
    await seeText(page, 'Final: 4 of 6.');
  });
});
