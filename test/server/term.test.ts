import { once } from 'node:events';
import { get } from 'node:http';
import { expect } from 'chai';
import { pino } from 'pino';
import { classFolding } from '../../server/classes/state/class-folding.js';
import { MemoryStore } from '../../server/store/memory.js';
import { writeLevel } from '../../shared/index.js';
import { openClass } from '../support/classes.js';
import { onEachStore } from '../support/each-store.js';
import { megabyteLevel } from '../support/levels.js';
import { http, metric, range, rejection, serve, until } from '../support/server.js';

const OPEN_MAZE = '+-----+\n|h P F|\n|     |\n|    D|\n+-----+';

/** Collects the names of the logs that a store is asked to read. */
function readsOf(store) {
  const [read, logs] = [store.read.bind(store), new Set()];
  store.read = (log, ...rest) => (logs.add(log), read(log, ...rest));
  return logs;
}

/** Rewrites one stored entry, as a failing disk might. */
async function damage(store, log, position, text) {
  const entries = await store.read(log, 0, 500);
  const { level } = JSON.parse(entries[0]);
  const content = await store.readAttachment(level.hash);
  await store.remove(log);
  await store.append(log, 0, entries.with(position, text), {
    attachment: { hash: level.hash, content: () => content },
  });
  await store.setLastUse(log, { activeAt: Date.now(), listed: true });
}

onEachStore("a term's data", (place) => {
  it('holds a level once, however many games and rounds use it, and frees it with the last', async () => {
    const open = await place();
    const server = await serve({ store: await open() });
    const empty = await open.bytes();
    const { id } = await server.client.api.upload({ files: writeLevel(megabyteLevel()) });
    const room = await openClass(server);
    for (const round of range(20)) {
      await room.control('start-round', { level: id });
      await (await (round % 2 ? room.join(`Student ${round}`) : server.start(id))).move('d');
    }
    for (const game of await Promise.all(range(10).map(() => server.start(id))))
      await game.move('d');
    expect(await open.bytes()).to.be.within(empty + 1_000_000, 4_000_000);

    await server.parts.retention.removeIdle(Infinity);
    await until(async () => (await open.bytes()) < empty + 500_000);
  });

  it('gives the results of a reopened class without loading one finished game', async () => {
    const open = await place();
    const first = await serve({ store: await open(), levels: { open: OPEN_MAZE } });
    const room = await openClass(first);
    const [ada, bob] = [
      await room.join('Ada', { level: 'open' }),
      await room.join('Bob', { level: 'tower' }),
    ];
    for (const key of 'sfdddq') await ada.move(key);
    await bob.play('ddudd');
    await room.control('start-round', { level: 'open', sharedSeed: true });
    for (const student of [ada, bob]) await student.again().then(() => student.move('s'));
    await room.control('end-round');
    await first.parts.bookkeeper.catchUp();
    const withoutLinks = (rows) => rows.map((row) => ({ ...row, replay: undefined }));
    const before = withoutLinks(await room.results());
    const { givenAway } = await first.client.api.review(
      before.find(({ round, student }) => !round && student === 'Ada').game,
    );
    await first.close();

    const store = await open();
    const logs = readsOf(store);
    const { results } = await (await serve({ store })).client.api.results(room.code, room.key);
    expect(withoutLinks(results)).to.eql(before).and.have.length(4);
    expect(results.slice(2).map((row) => row.givenAway)).to.eql([givenAway, null]);
    expect(givenAway).to.be.above(0);
    expect([...logs]).to.eql([`class:${room.code}`]);
  });

  it("keeps a class's old games past the retention time, and deletes them with the class", async () => {
    const store = await (await place())();
    const server = await serve({ store });
    const room = await openClass(server);
    const ada = await room.join('Ada');
    await ada.play('dddd');
    await server.parts.bookkeeper.catchUp();
    await store.setLastUse(`game:${ada.id}`, { activeAt: 1000, listed: false });
    await server.parts.retention.removeIdle(2000);
    expect(await server.client.api.replay(ada.id)).to.include({ keys: 'dddd' });

    await store.setLastUse(`class:${room.code}`, { activeAt: 1000, listed: false });
    await server.parts.retention.removeIdle(2000);
    expect(await store.read(`game:${ada.id}`, 0, 1)).to.eql([]);
  });

  it('keeps the games of a damaged class until that class has expired too', async () => {
    const open = await place();
    const first = await serve({ store: await open() });
    const room = await openClass(first);
    const { id } = await room.join('Ada');
    await first.close();

    const damaging = await open();
    await damaging.append(`class:${room.code}`, 3, ['{"type":']);
    await damaging.close();
    const isLeftAfterExpiring = async (log) => {
      const store = await open();
      await store.setLastUse(log, { activeAt: 1000, listed: false });
      const server = await serve({ store });
      await server.parts.retention.removeIdle(2000);
      return store
        .read(log, 0, 1)
        .then(({ length }) => length > 0)
        .finally(() => server.close());
    };
    expect(await isLeftAfterExpiring(`game:${id}`)).to.equal(true);
    expect(await isLeftAfterExpiring(`class:${room.code}`)).to.equal(false);
    expect(await isLeftAfterExpiring(`game:${id}`)).to.equal(false);
  });

  it('keeps a class alive while a game is played in it', async () => {
    const open = await place();
    const first = await serve({ store: await open() });
    const room = await openClass(first);
    const ada = await room.join('Ada');
    await first.close();

    const store = await open();
    await store.setLastUse(`class:${room.code}`, { activeAt: 1000, listed: false });
    const server = await serve({ store });
    await (await server.client.resume(ada.id, ada.token)).move('d');
    await server.parts.bookkeeper.catchUp();
    await server.parts.retention.removeIdle(2000);
    expect(await server.client.api.classFacts(room.code)).to.include({ name: 'Lab' });
  });

  it('frees the name of a student whose last game is gone, and no other', async () => {
    const server = await serve({ store: await (await place())() });
    const room = await openClass(server);
    const [ada] = [await room.join('Ada'), await room.join('Bob')];
    await server.parts.games.remove(ada.id);
    expect((await room.join('Ada')).joined).to.include({ name: 'Ada' });
    expect([await room.refusalOf('Ada'), await room.refusalOf('Bob')]).to.eql([
      'name-taken',
      'name-taken',
    ]);
  });

  for (const [what, position, text] of [
    ['no JSON', 1, '{"type":"mo'],
    ['a move that the rules refuse', 2, '{"type":"move","key":"w","at":1}'],
    ['a level that is missing', 0, '{"type":"created","level":{"hash":"gone"}}'],
  ]) {
    it(`refuses and logs only the game that holds ${what}`, async () => {
      const open = await place();
      const first = await serve({ store: await open() });
      const room = await openClass(first);
      const games = [
        await first.start('safe'),
        await first.start('safe'),
        await room.join('Ada'),
        await room.join('Bob'),
      ];
      for (const game of games) await game.play('dd');
      const [broken, sound, ada] = games;
      await first.close();

      const [store, lines] = [await open(), []];
      for (const { id } of [broken, ada]) await damage(store, `game:${id}`, position, text);
      const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) });
      const { client, url } = await serve({ store, log });
      for (let asked = 0; asked < 2; asked++)
        expect((await client.api.games()).games.map(({ game }) => game)).to.eql([sound.id]);
      expect(await rejection(client.resume(broken.id, broken.token))).to.include({
        code: 'damaged',
      });
      expect(await http(`${url}/api/games/${broken.id}`)).to.include({ status: 500 });
      const wall = await client.monitor(room.code, room.key);
      await wall.control({ action: 'set', paused: true });
      expect(wall.students.map(({ name }) => name)).to.eql(['Bob']);
      expect((await client.api.results(room.code, room.key)).results).to.have.length(1);
      expect(lines.map((line) => line.log)).to.have.members([
        `game:${broken.id}`,
        `game:${ada.id}`,
      ]);
    });
  }
});

describe('a large class', () => {
  async function crowd(server, code, count, level) {
    const socket = await server.socket();
    socket.send(
      ...range(count).map((number) => ({ type: 'start', class: code, name: `S${number}`, level })),
    );
    return (await socket.drain()).filter(({ type }) => type === 'joined');
  }

  it('opens its wall for an instructor who reads slowly, with every board and little held back', async () => {
    const server = await serve({ huge: true });
    const { code, key } = await server.client.api.createClass('Lab');
    const students = await crowd(server, code, 400, 'huge');
    const instructor = await server.socket();
    instructor.socket.pause();
    instructor.send({ type: 'monitor', class: code, key });
    const [serverSide] = await until(() =>
      server.parts.classes.use(code, ({ connections }) => {
        const found = [...connections].find(([, { kind }]) => kind === 'instructor');
        return found?.[0].isBehind && found;
      }),
    );
    const first = await server.client.resume(students[0].game, students[0].token);
    await first.move('d');
    await server.parts.classes.use(code, ({ wall }) => wall.update());
    expect(serverSide.wire.webSocket.bufferedAmount).to.be.below(1_000_000);

    instructor.socket.resume();
    const boards = (await instructor.drain()).filter(({ type }) => type === 'board');
    expect(new Set(boards.map(({ game }) => game)).size).to.equal(400);
    expect(boards.findLast(({ game }) => game === first.id).turn).to.equal(1);
    expect(boards).to.have.length.within(400, 401);
    expect((await server.client.monitor(code, key)).students).to.have.length(400);
  });

  for (const [what, ask] of Object.entries({
    results(server, code, key) {
      const headers = { authorization: `Bearer ${key}` };
      const request = get(`${server.url}/api/classes/${code}/results.csv`, { headers });
      return () => once(request.destroy(), 'error');
    },
    async wall(server, code, key) {
      const socket = await server.socket();
      socket.send({ type: 'monitor', class: code, key });
      return () => socket.close();
    },
  })) {
    it(`stops loading games for the ${what} once the client has left`, async () => {
      const store = new MemoryStore();
      const first = await serve({ store });
      const { code, key } = await first.client.api.createClass('Lab');
      await crowd(first, code, 200, 'safe');
      await first.close();

      const server = await serve({ store });
      const [read, gate] = [store.read.bind(store), {}];
      const reached = new Promise((resolve) => (gate.reached = resolve));
      const opened = new Promise((resolve) => (gate.open = resolve));
      store.read = async (log, ...rest) => {
        if (log.startsWith('game:')) await (gate.reached(), opened);
        return read(log, ...rest);
      };
      const leave = await ask(server, code, key);
      await reached;
      await leave();
      // A request that is made after the hang-up is answered after the server has seen it.
      await until(async () => (await metric(server, 'mazecast_connections')) === 0);
      gate.open();
      await server.parts.classes.use(code, ({ wall }) => wall.update());
      expect(await metric(server, 'mazecast_games_in_memory')).to.be.within(1, 10);
    });
  }

  it('is loaded without copying its students for each entry, and changed only by copying them', () => {
    const first = classFolding.open({ type: 'created', name: 'Lab', keyHash: '' });
    const joined = classFolding.fold(first, {
      type: 'student',
      student: 'a',
      name: 'Ada',
      tokenHash: 't',
    });
    const entry = {
      type: 'attempt',
      student: 'a',
      attempt: { game: 'G', round: null, request: 'r' },
    };
    const copied = classFolding.fold(joined, entry);
    expect([first.students.size, joined.students.get('a').attempts]).to.eql([0, []]);
    const loaded = classFolding.fold(joined, entry, true);
    expect(loaded).to.eql(copied);
    expect(loaded.students).to.equal(joined.students);
  });
});
