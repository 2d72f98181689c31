import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { MemoryStore } from '../../server/store/memory.js';
import { folderWith } from '../support/cleanup.js';
import {
  deskOf,
  gameWith,
  openDesk,
  paperOf,
  PICTURE,
  RUBRIC_COURSE,
  zipOf,
} from '../support/downloads.js';
import { NO_RESCUE } from '../support/hand-ins.js';
import { runCli, serveProcess } from '../support/programs.js';
import {
  noProgram,
  printed,
  pythonGame,
  sleeper,
  STAFF_KEY,
  useRunner,
} from '../support/runners.js';
import { rejection } from '../support/server.js';

const filesIn = ({ zip }) =>
  Object.fromEntries(
    Object.entries(unzipSync(Buffer.from(zip, 'base64'))).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString(),
    ]),
  );
const flagged = ({ decisions }) =>
  decisions.filter(({ isFlagged }) => isFlagged).map(({ about }) => about);

describe('the marking desk', () => {
  const serveHandIns = useRunner(1);

  it('gives the files of "mazecast mark", and fills the gradebook once a mark is final', async () => {
    const { desk } = await openDesk(await serveHandIns());
    const game = gameWith(...NO_RESCUE);
    const paper = await desk.addChecked('doejane', 101, [{ name: 'game.py', content: game }]);
    const cwd = folderWith({
      'mazecast-course.yaml': RUBRIC_COURSE,
      'submissions.zip': zipOf({ 'doejane_101_7_game.py': game }),
    });
    await runCli(['mark', 'dragon', 'submissions.zip'], { cwd });
    const files = filesIn(await desk.exported());
    expect(files).to.include.keys('index.html', 'feedback/doejane_101.html', 'feedback.zip');
    for (const name of ['marks.csv', 'pile.csv', 'sources/doejane_101/game.py'])
      expect(files[name]).to.equal(readFileSync(join(cwd, 'marks', name), 'utf8'));

    expect(
      (await rejection(desk.decide(paper, 'rule:rescue', { verdict: 'pass' }))).message,
    ).to.contain('Give a reason');
    expect((await rejection(desk.decide(paper, 'item:Style', { points: 3 }))).message).to.contain(
      'from 0 to 2',
    );
    await desk.decide(paper, 'rule:rescue', { verdict: 'pass', text: 'We allowed <that>.' });
    await desk.decide(paper, 'item:Style', { points: 1.5 });
    const content = btoa('Student,ID,Dragon Maze (5)\nJane,101,\n');
    const final = filesIn(await desk.exported({ name: 'g.csv', content }));
    expect(final['gradebook.csv']).to.equal('Student,ID,Dragon Maze (5)\nJane,101,5.5\n');
    expect(final['feedback/doejane_101.html']).to.contain('We allowed &#60;that&#62;.');
    expect((await rejection(desk.exported({ name: 'g.csv', content: '' }))).code).to.equal(
      'bad-sheet',
    );
  });

  it('keeps who decided and when, and lets nobody overwrite another unawares', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const kim = deskOf(server, {
      ...lab,
      key: (await server.client.api.addAssistant(lab.code, lab.key, 'Kim')).key,
    });
    const seen = await kim.addChecked('doejane', 101, noProgram());
    const { version } = await desk.list();
    const first = await kim.decide(seen, 'item:Style', { points: 1 });
    expect(first)
      .to.include({ by: 'Kim', points: 1 })
      .and.have.property('at')
      .closeTo(Date.now(), 60_000);
    expect(await kim.decide(seen, 'item:Style', { points: 1 })).to.eql(first);
    expect(await rejection(desk.decide(seen, 'item:Style', { points: 2 }))).to.include({
      code: 'conflict',
      message: 'Kim has meanwhile decided: 1 point.',
    });
    await desk.decide(seen, 'comment', { text: 'See me.' });
    const news = await desk.list({ since: version });
    expect(news.isWhole).to.equal(false);
    expect(await desk.decide(news.papers[0], 'item:Style', { points: 2 })).to.include({
      by: 'The instructor',
    });
    expect((await desk.list({ since: (await desk.list()).version })).papers).to.eql([]);
    expect((await rejection(kim.exported())).code).to.equal('not-instructor');
    expect((await rejection(kim.runAgain())).code).to.equal('not-instructor');
  });

  it('keeps decisions through a new run, and flags only those whose evidence has changed', async () => {
    const { lab, desk } = await openDesk(await serveHandIns());
    const files = pythonGame();
    const paper = await desk.addChecked('doejane', 101, files);
    await desk.decide(paper, 'rule:maze-shown', { verdict: 'fail', text: 'It flickers.' });
    await desk.decide(paper, 'item:Style', { points: 2 });
    expect((await desk.add(paperOf('doejane', 101, files))).isUnchanged).to.equal(true);
    await lab.control('course', {
      ruleset: 'dragon',
      text: RUBRIC_COURSE.replace('points: 4', 'points: 8'),
    });
    expect(await desk.find(paper.id)).to.include({ isStale: false, checkedAt: paper.checkedAt });

    await lab.control('course', { ruleset: 'dragon', text: `${RUBRIC_COURSE}run: "false"` });
    expect((await desk.find(paper.id)).isStale).to.equal(true);
    await desk.runAgain();
    const again = await desk.checked(paper.id);
    expect([again.isStale, flagged(again)]).to.eql([false, ['rule:maze-shown']]);
    expect((await rejection(desk.decide(paper, 'comment', { text: 'Fine.' }))).message).to.contain(
      'have changed meanwhile',
    );
    await desk.decide(again, 'rule:maze-shown', { verdict: 'fail' });
    expect(flagged(await desk.find(paper.id))).to.eql([]);
    expect(flagged(await desk.addChecked('doejane', 101, noProgram()))).to.have.members([
      'rule:maze-shown',
      'item:Style',
    ]);
  });

  it('takes no seat on the wall, is hidden from students, and waits behind them', async () => {
    const server = await serveHandIns();
    const { lab, desk } = await openDesk(server);
    const { api } = server.client;
    const { id } = await desk.add(paperOf('zed', 1, sleeper()));
    await lab.untilState((await desk.find(id)).handIn, 'running');
    const { handIn } = await desk.find((await desk.add(paperOf('ada', 2, pythonGame()))).id);
    const wall = await server.client.monitor(lab.code, lab.key);
    expect([wall.students, wall.checklists, (await api.results(lab.code, lab.key)).results]).to.eql(
      [[], [], []],
    );
    const ada = await lab.enrol('ada');
    expect((await lab.detail(await ada.handIn(noProgram()))).place).to.equal(1);
    for (const attempt of [api.handInDetail(lab.code, ada.token, handIn), ada.run(handIn)].map(
      rejection,
    ))
      expect((await attempt).code).to.equal('not-found');
    await printed(await server.client.run({ class: lab.code, key: lab.key, handIn }), 'Your move');
    expect((await rejection(desk.exported())).message).to.contain('2 papers still to check');
  });

  it('keeps pictures from the referee, and deletes all that it stored', async () => {
    const store = new MemoryStore();
    const server = await serveHandIns({ store });
    const { lab, desk } = await openDesk(server);
    const { api } = server.client;
    const pictures = [{ name: 'screen.png', content: PICTURE.toString('base64') }];
    const add = async (name, number, more) =>
      desk.checked((await desk.add({ ...paperOf(name, number, noProgram()), ...more })).id);
    const [one, unsent] = [
      await add('ann', 1, { pictures }),
      await add('bob', 2, { problem: 'Too large.' }),
    ];
    expect(await api.paperPictures(lab.code, lab.key, one.id)).to.eql({ pictures });
    expect((await lab.detail(one.handIn)).report.problem).to.contain('It holds notes.txt.');
    expect((await lab.detail(unsent.handIn)).report.problem).to.equal('Too large.');
    await add('ann', 1, { files: noProgram('new') });
    expect(store.attachments.size).to.equal(3);
    const { version } = await desk.list();
    await api.clearPapers(lab.code, lab.key, 'dragon');
    expect(await desk.list({ since: version })).to.deep.include({ isWhole: true, papers: [] });
    expect(store.attachments.size).to.equal(0);
    await add('ann', 1);
    await api.deleteClass(lab.code, lab.key);
    expect(store.attachments.size).to.equal(0);
  });

  it('loses no paper and no decision to kill -9 @long', async () => {
    const server = await serveProcess(['--hand-ins', '--staff-key', STAFF_KEY]);
    const { desk } = await openDesk(server);
    const paper = await desk.addChecked('ann', 1, noProgram());
    const decision = await desk.decide(paper, 'mark', { points: 0 });
    const { id } = await desk.add(paperOf('bob', 2, pythonGame()));
    await server.stop();
    await server.restart();
    expect((await desk.checked(id)).verdicts.win).to.equal('pass');
    expect((await desk.find(paper.id)).decisions).to.eql([decision]);
  });
});
