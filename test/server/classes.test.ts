import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { IDLE_MS } from '../../server/games/play-clock.js';
import { MemoryStore } from '../../server/store/memory.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { openClass } from '../support/classes.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { http, move, range, rejection, serve, startRaw, watchRaw } from '../support/server.js';

describe('a class', () => {
  it('gives its instructor joined, and then the boards of all its games over one socket', async () => {
    const server = await serve();
    const { status, body } = await http(`${server.url}/api/classes`, { json: { name: 'Lab' } });
    const ada = await startRaw(server, 'safe', { class: body.code.toLowerCase(), name: 'Ada' });
    await server.start('safe');
    const instructor = await server.socket();
    expect(status).to.equal(201);
    expect(await instructor.ask({ type: 'monitor', class: body.code, key: body.key })).to.include({
      role: 'instructor',
    });
    expect(await instructor.next()).to.eql(ada.first);
    const moved = await ada.ask(move('d'));
    while ((await instructor.next()).turn === 0);
    expect(instructor.received.findLast(({ type }) => type === 'board')).to.eql(moved);
    expect((await server.client.api.games()).games.map(({ game }) => game))
      .to.have.length(1)
      .and.not.include(ada.game);
  });

  it('takes 300 students at once from one address, within the limits', async () => {
    const room = await openClass(await serve({ rateLimit: true }));
    const students = await Promise.all(range(300).map((number) => room.join(`Student ${number}`)));
    await Promise.all(students.map((student) => student.move('d')));
    await room.wall.untilStudent(
      () => room.wall.students.filter((tile) => room.wall.boardOf(tile)?.turn === 1).length === 300,
    );
  });

  it('refuses the 1,001st student, until one is removed', async () => {
    const room = await openClass(await serve());
    for (const batch of range(20))
      await Promise.all(
        range(50, 50 * batch).map(async (number) => (await room.join(`Student ${number}`)).close()),
      );
    expect(await room.refusalOf('Late')).to.equal('class-full');
    await room.control('remove', { student: await room.idOf('Student 0') });
    expect((await room.join('Late')).joined).to.include({ name: 'Late' });
  });

  describe('names', () => {
    it('stay with their student across attempts, and cannot be taken or imitated', async () => {
      const room = await openClass(await serve());
      const first = await room.join('Ada Lovelace');
      await room.idOf('Ada Lovelace');
      for (const name of ['Ada Lovelace', ' ada  LOVELACE ', 'Ａda Love\u200blace'])
        expect(await room.refusalOf(name)).to.equal('name-taken');
      const second = await room.join(undefined, { student: first.student, level: 'tower' });
      expect(second.joined).to.include({ name: 'Ada Lovelace', level: 'tower' });
      expect(await first.untilOver()).to.include({ status: 'ended', reason: 'superseded' });
      for await (const board of room.wall) if (board.reason === 'superseded') break;
      expect(await room.wall.untilStudent(({ attempts }) => attempts === 2)).to.include({
        game: second.id,
      });
    });

    it('go to one of many who ask at once, and leave no stray game', async () => {
      const store = new MemoryStore();
      const room = await openClass(await serve({ store }));
      const outcomes = await Promise.allSettled(range(6).map(() => room.join('Ada')));
      expect(outcomes.map(({ reason }) => reason?.code).filter(Boolean)).to.eql(
        Array(5).fill('name-taken'),
      );
      expect(
        (await store.idleSince(Infinity, 99)).filter((log) => log.startsWith('game:')),
      ).to.have.length(1);
    });

    it('are not used up by a refused start, a repeated one, or a second on the same socket', async () => {
      const server = await serve();
      const room = await openClass(server);
      expect([
        await room.refusalOf('Ada', { level: 'nope' }),
        await room.refusalOf(undefined),
      ]).to.eql(['no-level', 'bad-message']);
      const start = { class: room.code, name: 'Ada', requestId: 'only-mine-to-know' };
      const [lost, repeated] = [
        await startRaw(server, 'safe', start),
        await startRaw(server, 'safe', start),
      ];
      expect(repeated.joined).to.include({ game: lost.game, student: lost.joined.student });
      repeated.send({ type: 'start', level: 'pen', class: room.code, name: 'Ada' });
      expect(await repeated.next('joined', 'error')).to.include({ level: 'pen' });
    });

    it('move to a new device once released, with the game in progress, even in a locked class', async () => {
      const server = await serve();
      const room = await openClass(server);
      const old = await room.join('Ada');
      await old.play('dd');
      await room.control('set', { locked: true });
      expect(await room.refusalOf('Bob')).to.equal('class-locked');
      await room.control('release', { student: await room.idOf('Ada') });
      const fresh = await room.join('ada');
      expect(await fresh.play('dd')).to.include({ game: old.id, status: 'won' });
      expect(old.failure).to.include({ code: 'replaced' });
      expect(await rejection(server.client.resume(old.id, old.token))).to.include({
        code: 'bad-token',
      });
      expect([
        await room.refusalOf('Ada', { student: old.student }),
        await room.refusalOf('Ada'),
      ]).to.eql(['bad-token', 'name-taken']);
      expect(await fresh.again()).to.include({ turn: 0 });
    });
  });

  describe('controls', () => {
    it('pause every game, new ones too, and let no move overtake the refused one', async () => {
      const server = await serve();
      const room = await openClass(server);
      const ada = await startRaw(server, 'safe', { class: room.code, name: 'Ada' });
      await room.control('set', { paused: true });
      expect(await ada.ask(move('d', 1))).to.include({ code: 'paused', retryable: true });
      const late = await room.join('Bob');
      expect(await late.move('d')).to.include({ code: 'paused' });
      await room.control('set', { paused: false });
      expect(await ada.ask(move('f', 2))).to.include({ code: 'out-of-order' });
      expect([await ada.ask(move('d', 1)), await late.move('d')].map(({ turn }) => turn)).to.eql([
        1, 1,
      ]);
    });

    it('announce, rename and remove', async () => {
      const server = await serve();
      const room = await openClass(server);
      const [rude, bob] = [await room.join('Rude'), await room.join('Bob')];
      const [student, spectator] = [await room.idOf('Rude'), await server.watch(rude.id)];
      await room.control('announce', { text: 'Two minutes' });
      await bob.waitFor('class', ({ announcement }) => announcement?.text === 'Two minutes');
      expect(await rejection(room.control('rename', { student, name: 'bob' }))).to.include({
        code: 'name-taken',
      });
      await room.control('rename', { student, name: 'Ada' });
      await rude.waitFor('standing', ({ name }) => name === 'Ada');
      expect(await server.client.api.game(rude.id)).to.include({ name: 'Ada' });

      await room.control('remove', { student });
      expect(await spectator.untilOver()).to.include({ status: 'ended', reason: 'removed' });
      expect(await rejection(rude.waitFor('next'))).to.include({ code: 'removed' });
      expect(await room.refusalOf(undefined, { student: rude.student })).to.equal('removed');
      await room.wall.untilStudent(() => room.wall.students.length === 1);
      expect((await room.results()).map((row) => row.student)).to.eql(['Bob']);
    });

    it('send watchers away when watching is turned off, except from the spotlight', async () => {
      const server = await serve();
      const room = await openClass(server);
      const [ada, bob] = [await room.join('Ada'), await room.join('Bob')];
      const watcher = await watchRaw(server, ada.id);
      await room.control('set', { watching: false });
      expect(await watcher.next('left')).to.include({ code: 'watching-off' });
      await room.control('spotlight', { student: await room.idOf('Ada') });
      const lit = await watchRaw(
        server,
        (await bob.waitFor('spotlight', ({ game }) => game !== null)).game,
      );
      await room.control('spotlight', { student: null });
      expect(await lit.next('left')).to.include({ code: 'watching-off' });
      expect(JSON.stringify([watcher.received, lit.received])).not.to.contain(room.code);
    });

    it('delete the class with all its data', async () => {
      const store = new MemoryStore();
      const server = await serve({ store });
      const room = await openClass(server);
      const ada = await room.join('Ada');
      await ada.move('q');
      await ada.again();
      await server.client.api.deleteClass(room.code, room.key);
      expect(await rejection(ada.waitFor('next'))).to.include({ code: 'no-class' });
      expect([store.logs.size, store.lastUses.size]).to.eql([0, 0]);
      expect(await room.refusalOf('Bob')).to.equal('no-class');
    });
  });

  it('marks who is disconnected, caught again and again, or idle', async () => {
    const room = await openClass(await serve({ levels: { den: '#####\n#E W#\n####X' } }));
    const needs = (name, help) =>
      room.wall.untilStudent((student) => student.name === name && student.help === help);
    const [gone, unlucky] = [
      await room.join('Gone'),
      await room.join('Unlucky', { level: 'den' }),
      await room.join('Still'),
    ];
    await needs('Still', null);
    gone.close();
    await unlucky.play('dddddd');
    await Promise.all([needs('Gone', 'disconnected'), needs('Unlucky', 'caught')]);
    const realNow = Date.now;
    afterTest(() => (Date.now = realNow));
    Date.now = () => realNow() + IDLE_MS;
    await needs('Still', 'idle');
  });

  it('exports a CSV for Excel, with unfinished games, and names that stay text', async () => {
    const server = await serve();
    const room = await openClass(server);
    await room.control('start-round', { level: 'safe' });
    const names = ['Lovelace, "Ada"', '李 Zoë', '=1+1', '@cmd', '-2', 'a;=2'];
    const [winner] = await Promise.all(names.map((name) => room.join(name)));
    await winner.play(SAFE_ROUTE);
    const response = await fetch(`${server.url}/api/classes/${room.code}/results.csv`, {
      headers: { authorization: `Bearer ${room.key}` },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    expect([response.headers.get('content-type'), bytes.toString('hex', 0, 3)]).to.eql([
      'text/csv; charset=utf-8',
      'efbbbf',
    ]);
    const rows = parse(bytes, { bom: true, columns: true, record_delimiter: '\r\n' });
    expect(rows.map(({ student }) => student)).to.have.members([
      'Lovelace, "Ada"',
      '李 Zoë',
      "'=1+1",
      "'@cmd",
      "'-2",
      'a;=2',
    ]);
    expect(rows[0]).to.include({
      round: '1',
      level: 'safe',
      attempts: '1',
      outcome: 'won',
      turns: '4',
      replay: `${server.url}/replay/${winner.id}`,
    });
    expect(rows[0]['time (s)']).to.match(/^\d+$/);
    expect(rows[1]).to.include({ outcome: 'unfinished' });
  });

  it('keeps its roster, round and pause over a restart, and finishes a control that a crash cut short', async () => {
    const data = folderWith();
    const before = await serve({ store: new SqliteStore(data) });
    const room = await openClass(before);
    await room.control('start-round', { level: 'tower' });
    const ada = await room.join('Ada');
    await before.parts.classes.use(room.code, async ({ journal }) => {
      journal.listener = undefined;
      await journal.commit((draft) =>
        draft.add({ type: 'set', settings: { paused: true }, at: 0 }),
      );
    });
    await before.close();

    const { client } = await serve({ store: new SqliteStore(data) });
    expect(await (await client.resume(ada.id, ada.token)).move('d')).to.include({ code: 'paused' });
    expect(await rejection(client.start({ class: room.code, name: 'Ada' }))).to.include({
      code: 'name-taken',
    });
    expect((await client.monitor(room.code, room.key)).latest('class')).to.nested.include({
      paused: true,
      'round.level': 'tower',
      'round.open': true,
    });
  });

  it('lets its key and its code through from an address where somebody is guessing', async () => {
    const server = await serve({ quotas: { guessesPerAddress: { burst: 2, perSecond: 0.001 } } });
    const room = await openClass(server);
    const codes = [];
    for (const key of ['a', 'b', 'c'])
      codes.push((await rejection(server.client.monitor(room.code, key))).code);
    expect(codes).to.eql(['bad-key', 'bad-key', 'too-many-guesses']);
    await room.join('Ada');
    expect((await server.client.monitor(room.code, room.key)).students).to.have.length(1);
  });
});
