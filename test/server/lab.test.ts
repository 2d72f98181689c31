import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { brokenOn, castRows, CORRIDOR, IN_THE_WALL } from '../support/casts.js';
import { onEachStore } from '../support/each-store.js';
import { openLab } from '../support/lab.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { rejection, serve } from '../support/server.js';

describe('a cast in a class', () => {
  it("is its student's tile, which is marked when it breaks a rule and when it crashes", async () => {
    const { cast, wall } = await openLab();
    const ada = await cast({ name: 'Ada' });
    expect(await wall.untilStudent(({ game }) => game === ada.id)).to.include({
      name: 'Ada',
      help: null,
    });
    await castRows(ada, []);
    await ada.send({ key: 'd', rows: IN_THE_WALL });
    await wall.untilStudent(
      ({ help }, board) => help === 'broken-rule' && board?.rows[0] === IN_THE_WALL[0],
    );
    await ada.send({ key: 'd', ending: 'crash' });
    await wall.untilStudent(({ help }) => help === 'crash');
  });

  it("shares the tile and the spotlight with its student's game, by which of them had the last turn", async () => {
    const { cast, join, wall, control, idOf } = await openLab();
    const own = await cast({ name: 'Ada' });
    await castRows(own, []);
    await control('spotlight', { student: await idOf('Ada') });
    const isShown = async ({ id }) => {
      await wall.untilStudent(({ game }) => game === id);
      await wall.waitFor('spotlight', ({ game }) => game === id);
    };
    const browser = await join(undefined, { student: own.student });
    await wall.waitFor('board', ({ game }) => game === browser.id);
    expect(wall.students[0].game).to.equal(own.id);
    await isShown(own);
    await browser.move('d');
    await isShown(browser);
    await own.send({ key: 'x', rows: CORRIDOR });
    await isShown(own);
  });

  it('keeps the tile after a crash, until its student moves in the game that their link has opened', async () => {
    const { cast, join, wall } = await openLab();
    const ada = await cast({ name: 'Ada' });
    await castRows(ada, [['d', undefined, 'crash']]);
    const game = await join(undefined, { student: ada.student });
    await join('Bob');
    await wall.untilStudent(({ name }) => name === 'Bob');
    expect(wall.students[0]).to.include({ game: ada.id, help: 'crash' });
    await game.move('d');
    await wall.untilStudent((tile) => tile.game === game.id);
  });

  it('keeps its flag in a new lesson while it runs, and loses it once it has ended', async () => {
    const { cast, wall, control } = await openLab();
    const ada = await cast({ name: 'Ada' });
    await castRows(ada, []);
    await ada.send({ key: 'd', rows: IN_THE_WALL });
    await control('new-lesson', { releaseNames: true });
    expect(await wall.untilStudent(({ released }) => released)).to.include({
      help: 'broken-rule',
      absent: false,
    });
    await ada.send({ ending: 'stopped' });
    await wall.untilStudent(({ help, absent }) => help === null && absent);
  });

  it('shows no board if it ends without having drawn one', async () => {
    const { cast } = await openLab();
    const [ada, bob] = [await cast({ name: 'Ada' }), await cast({ name: 'Bob' })];
    await ada.send({ key: 'd' });
    const { rows, info } = await ada.send({ ending: 'crash' });
    expect([rows.join('').trim(), info[0]]).to.eql(['', 'The program drew no board.']);
    expect((await castRows(bob, [['d', undefined, 'crash']])).rows).to.eql(CORRIDOR);
  });

  it('can be put in the spotlight, which follows it into its next run', async () => {
    const { server, cast, control, idOf, join } = await openLab();
    const [ada, bob] = [await cast({ name: 'Ada' }), await join('Bob')];
    await control('set', { watching: false });
    expect((await rejection(server.client.watch(ada.id))).code).to.equal('watching-off');
    await control('spotlight', { student: await idOf('Ada') });
    await server.client.watch(ada.id);
    const next = await cast({ student: ada.student });
    await bob.waitFor('spotlight', ({ game }) => game === next.id);
    expect(await ada.untilOver()).to.include({ reason: 'superseded' });
  });

  it("counts in no race, and neither ends the student's attempt nor is ended by the round", async () => {
    const { cast, control, join, results, api, code, key, idOf } = await openLab();
    const early = await cast({ name: 'Bob' });
    await control('start-round', { level: 'safe', sharedSeed: true });
    const ada = await join('Ada');
    const own = await cast({ student: ada.student });
    await castRows(own, [
      ['d', '| hP F| D |'],
      ['d', '|  H F| D |'],
      ['d', '|   HF| D |'],
      ['d', '|    H| D |', 'over'],
    ]);
    expect(await ada.move('d')).to.include({ turn: 1, status: 'playing' });
    await control('set', { paused: true });
    expect(await early.send({ rows: CORRIDOR })).to.include({ status: 'playing' });
    expect(
      (await results()).map(({ student, status, attempts }) => [student, status, attempts]),
    ).to.eql([['Ada', 'playing', 1]]);
    const history = await api.attempts(code, key, await idOf('Ada'));
    expect([history.attempts, history.casts].map((list) => list.map(({ game }) => game))).to.eql([
      [ada.id],
      [own.id],
    ]);
    expect((await api.replay(own.id, { key })).seed).to.equal('');
  });

  it("is judged by the class's course file, whatever its sender asks for", async () => {
    const { cast, control, api, code } = await openLab();
    const refusal = await rejection(
      control('course', { ruleset: 'dragon', text: 'skip: [doors]' }),
    );
    expect(refusal)
      .to.include({ code: 'bad-course' })
      .and.property('message')
      .contain('"doors" is no rule');
    await control('course', { ruleset: 'dragon', text: 'skip: [hero-moves]' });
    expect((await api.classFacts(code)).courses).to.eql({ dragon: 'skip: [hero-moves]' });
    const ada = await cast({ name: 'Ada', course: { skip: ['dragon-walls'] } });
    await castRows(ada, []);
    expect(brokenOn(await ada.send({ key: 'f', rows: IN_THE_WALL }))).to.eql(['dragon-walls']);
    await control('course', { ruleset: 'dragon', text: null });
    expect(await api.classFacts(code)).not.to.have.property('courses');
  });

  it('ends when its student is removed, and goes when its class does', async () => {
    const { cast, control, idOf, api, code, key, server } = await openLab();
    const ada = await cast({ name: 'Ada' });
    await control('remove', { student: await idOf('Ada') });
    expect((await api.game(ada.id, { key })).board).to.include({ reason: 'removed' });
    await api.deleteClass(code, key);
    expect(await server.parts.store.read(`game:${ada.id}`, 0, 1)).to.eql([]);
  });

  it('is begun once for a request that is repeated', async () => {
    const { cast } = await openLab();
    const who = { name: 'Ada', requestId: 'a-long-enough-secret' };
    expect((await cast(who)).id).to.equal((await cast(who)).id);
  });
});

describe('a name that is taken without a game', () => {
  it('is held by its token, in games and casts alike', async () => {
    const { enrol, join, cast, refusalOf, api, code } = await openLab();
    const student = await enrol('Ada');
    expect((await rejection(enrol('ada'))).code).to.equal('name-taken');
    expect(await refusalOf('Ada')).to.equal('name-taken');
    expect((await join(undefined, { student })).joined.name).to.equal('Ada');
    expect((await cast({ student })).joined.name).to.equal('Ada');
    expect((await api.enrol(code, {}, { key: student })).link).to.match(
      new RegExp(`/join/${code}#${student}$`),
    );
  });

  it('shuts out the device that held it before it was released', async () => {
    const { enrol, join, control, idOf, server } = await openLab();
    const impostor = await join('Ada');
    await control('release', { student: await idOf('Ada') });
    await enrol('Ada');
    expect((await rejection(impostor.move('q'))).code).to.equal('replaced');
    const resuming = server.client.resume(impostor.id, impostor.token);
    expect((await rejection(resuming)).code).to.equal('bad-token');
  });

  it('is free again if it has never been used', async () => {
    const { enrol, server, code } = await openLab();
    await server.parts.classes.use(code, ({ journal }) =>
      journal.commit((draft) =>
        draft.add({
          type: 'student',
          student: 'old',
          name: 'Ada',
          tokenHash: '0'.repeat(64),
          at: 1,
        }),
      ),
    );
    expect(await enrol('Ada')).to.be.a('string');
  });
});

onEachStore('a lab', (place) => {
  it('has its casts, checklists and course file after a restart, and none once it is deleted', async () => {
    const open = await place();
    const { server, code, key, cast, report, control } = await openLab({ store: await open() });
    await control('course', { ruleset: 'dragon', text: 'skip: [rescue]' });
    const ada = await cast({ name: 'Ada' });
    await castRows(ada, [['d', undefined, 'hang']]);
    await report(ada.student, { win: 'fail', rescue: 'fail' });
    await server.close();

    const { client, parts } = await serve({ store: await open() });
    const wall = await client.monitor(code, key);
    expect(wall.students[0]).to.include({ game: ada.id, help: 'hang' });
    expect(wall.checklists[0].verdicts).to.eql({ win: 'fail' });
    const { student } = wall.checklists[0];
    expect((await client.api.checklist(code, key, student)).rules).to.have.length(1);
    const { hash } = await parts.classes.use(
      code,
      ({ state }) => state.students.get(student).checklists[0],
    );
    await client.api.deleteClass(code, key);
    expect(await parts.store.readAttachment(hash)).to.equal(undefined);
  });
});

describe('a lab on two nodes', () => {
  needsRedis();

  it('shows the instructor on one what the students send to the other', async () => {
    const { url } = await startRedis();
    const other = await serve({ store: await RedisStore.open(url) });
    const lab = await openLab({ store: await RedisStore.open(url) }, { instructorAt: other });
    const ada = await lab.cast({ name: 'Ada' });
    const spectator = await other.client.watch(ada.id);
    await castRows(ada, []);
    await ada.send({ key: 'd', rows: IN_THE_WALL });
    expect(brokenOn(await spectator.untilTurn(1))).to.eql(['dragon-walls']);
    await lab.wall.untilStudent(({ help }) => help === 'broken-rule');
    await lab.report(ada.student, { win: 'fail' });
    const { student } = await lab.untilRow(({ verdicts }) => verdicts.win === 'fail');
    expect((await other.client.api.checklist(lab.code, lab.key, student)).rules).to.have.length(1);
  });
});
