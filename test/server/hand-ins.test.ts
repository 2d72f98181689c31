import { expect } from 'chai';
import { zipSync } from 'fflate';
import { SIZES } from '../../server/basics/limits.js';
import { HAND_IN_SIZE } from '../../shared/protocol/constants.js';
import { afterTest } from '../support/cleanup.js';
import { NO_RESCUE, referee, SHORT_COURSE, solution, withVerdict } from '../support/hand-ins.js';
import {
  filesIn,
  noProgram,
  openLab,
  pythonGame,
  STAFF_KEY,
  useRunner,
} from '../support/runners.js';
import { http, range, rejection, serve, until } from '../support/server.js';

function withSize(name, value) {
  const usual = SIZES[name];
  SIZES[name] = value;
  afterTest(() => (SIZES[name] = usual));
}

describe('hand-ins', () => {
  const serveHandIns = useRunner();

  it("give the referee's own report, rule by rule, and fill the grid", async () => {
    const server = await serveHandIns();
    const lab = await openLab(server);
    const [ada, wall] = [await lab.enrol('Ada'), await server.client.monitor(lab.code, lab.key)];
    const folder = solution('dragon');
    const answer = await http(`${server.url}/api/classes/${lab.code}/hand-ins`, {
      key: ada.token,
      json: { ruleset: 'dragon', files: filesIn(folder) },
    });
    expect(answer.status).to.equal(202);
    const { id } = answer.body;
    const counts = new Set();
    const { report } = await until(async () => {
      const now = await lab.detail(id);
      if (now.soFar) counts.add(now.soFar.length);
      return now.state === 'done' && now;
    });
    expect([...counts].filter((count) => count > 0 && count < 11)).to.have.length.above(2);

    const { status, stderr, ...own } = await referee('dragon', folder);
    expect(status, stderr).to.equal(0);
    expect(report).to.have.keys(Object.keys(own));
    expect({ ...report, waited: 0 }).to.eql({ ...own, waited: 0 });
    await wall.waitFor('checklists');
    expect(wall.checklists[0]).to.include({ name: 'Ada', handIn: id, isStale: false, runs: 1 });
    const { files } = await server.client.api.handInSource(lab.code, lab.key, id);
    expect(files.map(({ name }) => name)).to.include.members([
      'src/maze/Project2.java',
      'maze.txt',
    ]);
  });

  it('keep the boards that led to a failure, and an archive is opened', async () => {
    const lab = await openLab(await serveHandIns(), SHORT_COURSE);
    const [{ content }] = pythonGame(...NO_RESCUE);
    const zip = Buffer.from(zipSync({ 'lab 2/game.py': Buffer.from(content) }));
    const files = [{ name: 'ada.zip', content: zip.toString('base64'), encoding: 'base64' }];
    const { report } = await (await lab.enrol('Ada')).checked(files);
    expect(withVerdict(report, 'fail')).to.eql(['rescue']);
    const { boards, keys, before, after, floors } = report.rules.find(
      ({ id }) => id === 'rescue',
    ).evidence;
    expect(boards.map(({ turn }) => turn)).to.eql(range(keys.length + 1));
    expect([boards[0].rows, boards.at(-2).rows, boards.at(-1).rows]).to.eql([
      floors[0],
      before,
      after,
    ]);
  });

  it('are told apart from self-reported checklists, and are run again by a new course file', async () => {
    const server = await serveHandIns();
    const lab = await openLab(server, SHORT_COURSE);
    const { api } = server.client;
    const [ada, bob] = [await lab.enrol('Ada'), await lab.enrol('Bob')];
    const wall = await server.client.monitor(lab.code, lab.key);
    const rowOf = (who, test) =>
      until(() => wall.checklists.find((row) => row.name === who && test(row)));
    const { id } = await ada.checked(pythonGame(...NO_RESCUE));
    await api.sendChecklist(lab.code, bob.token, { ruleset: 'dragon', rules: [] });
    expect(await rowOf('Bob', Boolean)).to.not.have.property('handIn');
    const { student, failedRuns } = await rowOf('Ada', ({ handIn }) => handIn === id);
    expect(failedRuns).to.eql({ rescue: 1 });
    const evidence = await api.checklist(lab.code, lab.key, student);
    expect(evidence.rules.find((rule) => rule.id === 'rescue').evidence.after).to.have.length.above(
      2,
    );

    await lab.control('new-lesson');
    await lab.control('course', { ruleset: 'dragon', text: SHORT_COURSE.replace('[', '[win, ') });
    await rowOf('Ada', ({ isStale }) => isStale);
    await lab.control('run-again');
    const row = await rowOf('Ada', ({ isStale, isWaiting }) => !isStale && !isWaiting);
    expect(row).to.deep.include({ runs: 1, failedRuns: { rescue: 1 }, lesson: 1, absent: true });
    expect(row.verdicts).to.not.have.property('win');
    expect((await lab.detail(id)).report.skipped).to.include('win');
    expect(await ada.list()).to.have.length(1);
  });

  it('leave no row for a game that their files were taken for by mistake', async () => {
    const server = await serveHandIns();
    const lab = await openLab(server, SHORT_COURSE);
    const ada = await lab.enrol('Ada');
    const rows = async () => (await server.client.monitor(lab.code, lab.key)).allChecklists;
    await ada.checked(pythonGame(), 'wombat');
    expect(await rows()).to.have.length(1);
    await ada.checked(pythonGame());
    expect((await rows()).map(({ ruleset }) => ruleset)).to.eql(['dragon']);
  });

  it('are off without the flag, and in a class that staff have not made or approved', async () => {
    const hand = async (server, key) => {
      const lab = await openLab(server, undefined, key);
      const ada = await lab.enrol('Ada');
      const facts = () => server.client.api.classFacts(lab.code);
      return { lab, ada, facts, refusal: await rejection(ada.handIn(noProgram())) };
    };
    const plain = await serve({ staffKey: STAFF_KEY });
    const off = await hand(plain, STAFF_KEY);
    expect(off.refusal).to.include({
      code: 'hand-ins-off',
      message: 'This server takes no hand-ins.',
    });
    expect(await off.facts()).to.not.have.property('handIns');
    expect((await rejection(plain.client.api.approveClass(off.lab.code, STAFF_KEY))).code).to.equal(
      'hand-ins-off',
    );

    const server = await serveHandIns();
    const { lab, ada, facts, refusal } = await hand(server, 'a-guess');
    expect(refusal.message).to.contain('staff key');
    expect((await facts()).handIns).to.equal(false);
    expect((await rejection(lab.control('run-again'))).code).to.equal('hand-ins-off');
    expect((await rejection(server.client.api.approveClass(lab.code, lab.key))).code).to.equal(
      'bad-key',
    );
    const seat = await server.client.attend(lab.code, ada.token);
    await server.client.api.approveClass(lab.code, STAFF_KEY);
    await seat.waitFor('class', ({ handIns }) => handIns);
    expect((await ada.checked(noProgram())).report.problem).to.match(/^No Java, C\+\+ or Python/);
    expect((await server.client.api.handIns(lab.code, ada.token)).languages).to.eql([
      'Java',
      'C++',
      'Python',
    ]);
  });

  it('are refused with the cause where their files cannot be stored', async () => {
    const lab = await openLab(await serveHandIns());
    const ada = await lab.enrol('Ada');
    const named = (...names) => names.map((name) => ({ name, content: '' }));
    for (const [files, code, words] of [
      [[], 'bad-message', 'is empty'],
      [named('../game.py'), 'bad-message', 'a path within'],
      [named('a\\..\\..\\game.py'), 'bad-message', 'a path within'],
      [named('/etc/game.py'), 'bad-message', 'a path within'],
      [named('a\0b'), 'bad-message', 'control characters'],
      [named('\ud800'), 'bad-message', 'control characters'],
      [named('é'.repeat(128)), 'bad-message', 'too long'],
      [named('a/b', 'a\\b'), 'bad-message', 'two things called "a/b"'],
      [named('a/b', 'a'), 'bad-message', 'two things called "a"'],
      [named(...range(HAND_IN_SIZE.files + 1).map(String)), 'bad-message', '500'],
      [[{ name: 'a.py', content: 'print("é")', encoding: 'base64' }], 'bad-message', 'not base64'],
      [[{ name: 'a', content: 'x'.repeat(HAND_IN_SIZE.bytes + 1) }], 'too-large', '4 MB'],
      [[{ name: 'a', content: 'x'.repeat(SIZES.handInBodyBytes) }], 'too-large', '4 MB'],
    ]) {
      const refusal = await rejection(ada.handIn(files));
      expect(refusal.code, refusal.message).to.equal(code);
      expect(refusal.message).to.contain(words);
    }
    expect((await rejection(ada.handIn(noProgram(), 'chess'))).message).to.contain(
      'dragon or wombat',
    );
    expect(await ada.list()).to.eql([]);

    const largest = range(HAND_IN_SIZE.files).map((number) => ({
      name: `${'é'.repeat(127)}/${number}.dat`,
      content: Buffer.alloc(HAND_IN_SIZE.bytes / HAND_IN_SIZE.files).toString('base64'),
      encoding: 'base64',
    }));
    expect((await ada.checked(largest)).report.problem).to.match(/^No Java/);
  });

  it("are limited in their rate, and in what a student's and a class's may take", async () => {
    const server = await serveHandIns({
      quotas: { handInsPerStudent: { burst: 4, perSecond: 0.001 } },
    });
    const lab = await openLab(server);
    const [ada, bob] = [await lab.enrol('Ada'), await lab.enrol('Bob')];
    withSize('handIns', 3);
    const ids = [];
    for (const number of range(4)) ids.unshift((await ada.checked(noProgram(`${number}`))).id);
    expect((await ada.list()).map(({ id }) => id)).to.eql(ids.slice(0, 3));
    expect((await rejection(lab.detail(ids[3]))).code).to.equal('not-found');
    expect((await rejection(ada.handIn(noProgram()))).code).to.equal('too-fast');

    withSize('studentHandInBytes', 300_000);
    for (const letter of 'abc') await bob.checked(noProgram(letter.repeat(100_000)));
    expect(await bob.list()).to.have.length(2);
    withSize('classHandInBytes', 300_000);
    const refusal = await rejection((await lab.enrol('Cy')).handIn(noProgram('d'.repeat(100_000))));
    expect(refusal.code).to.equal('class-full');
  });

  it('follow a student who is merged, and go with one who is removed and with their class', async () => {
    const server = await serveHandIns();
    const { store } = server.parts;
    const lab = await openLab(server);
    const wall = await server.client.monitor(lab.code, lab.key);
    const ids = [];
    for (const name of ['Ada', 'Ada L', 'Bob'])
      ids.push((await (await lab.enrol(name)).checked(noProgram(name))).id);
    await until(() => wall.checklists.length === 3);
    const [ada, twin, bob] = wall.checklists.map(({ student }) => student);
    await lab.control('merge', { student: twin, into: ada });
    const { handIns } = await server.client.api.handIns(lab.code, lab.key, { student: ada });
    expect(handIns.map(({ id }) => id)).to.eql([ids[1], ids[0]]);

    const stored = () => [...store.attachments.values()].map(({ content }) => content).join();
    expect(stored()).to.contain(btoa('Bob'));
    await lab.control('remove', { student: bob });
    expect(stored()).to.contain(btoa('Ada L')).and.not.contain(btoa('Bob'));
    await until(() => wall.checklists.length === 1);
    await server.client.api.deleteClass(lab.code, lab.key);
    expect([stored(), [...store.logs.keys()]]).to.eql(['', []]);
  });
});
