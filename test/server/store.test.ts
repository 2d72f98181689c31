import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import Database from 'libsql';
import { StoreAway } from '../../server/basics/failures.js';
import { MemoryStore } from '../../server/store/memory.js';
import { openDatabase } from '../../server/store/sqlite/file.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import {
  http,
  metric,
  move,
  range,
  rejection,
  serve,
  startRaw,
  until,
  watchRaw,
} from '../support/server.js';
import { storeContract } from '../support/stores.js';

describe('the memory store', () => storeContract(() => new MemoryStore()));

describe('the SQLite store', () => {
  storeContract(() => new SqliteStore(folderWith()));

  it('writes few pages for a move, however large the other games are', async () => {
    const pagesForMoves = async (neighbours) => {
      const folder = folderWith();
      const store = new SqliteStore(folder);
      const content = () => 'x'.repeat(100_000);
      for (const number of range(neighbours))
        await store.append(`game:${number}`, 0, ['first'], {
          attachment: { hash: `${number}`, content },
        });
      await store.close();
      const reopened = new SqliteStore(folder);
      afterTest(() => reopened.close());
      for (const at of range(500)) await reopened.append('game:5-small', at, ['m'.repeat(55)]);
      return statSync(join(folder, 'mazecast.db-wal')).size / 2072;
    };
    const [alone, crowded] = [await pagesForMoves(0), await pagesForMoves(50)];
    expect(alone).to.be.within(500, 650);
    expect(crowded).to.be.within(500, 650);
  });

  it('empties its write-ahead log while writes go on, and loses none of them', async () => {
    const folder = folderWith();
    const store = new SqliteStore(folder);
    afterTest(() => store.close());
    let [count, largest] = [0, 0];
    for (let size = 0; size >= largest / 2; size = statSync(join(folder, 'mazecast.db-wal')).size) {
      largest = Math.max(largest, size);
      expect(await store.append('a', count, [`${count++}`.padEnd(1000)])).to.equal('appended');
    }
    expect((await store.read('a', count - 1, 9)).map(Number)).to.eql([count - 1]);
    expect(statSync(join(folder, 'mazecast.db')).size).to.be.above(250_000);
  });

  it('finishes a deletion that a crash cut short', async () => {
    const folder = folderWith();
    const store = new SqliteStore(folder);
    await store.append('a', 0, range(3000).map(String), {
      attachment: { hash: 'h', content: () => 'level' },
    });
    await store.close();
    const file = openDatabase(folder);
    file.database.exec('UPDATE logs SET name = NULL');
    file.close();
    const reopened = new SqliteStore(folder);
    afterTest(() => reopened.close());
    expect(await reopened.read('a', 0, 1)).to.eql([]);
    await until(async () => (await reopened.readAttachment('h')) === undefined);
  });

  it('runs only the migrations that a database lacks, keeping its data', () => {
    const folder = folderWith();
    const first = ["CREATE TABLE t (a); INSERT INTO t VALUES ('kept')"];
    openDatabase(folder, first).close();
    const file = openDatabase(folder, [...first, "ALTER TABLE t ADD b DEFAULT 'new'"]);
    expect(file.database.prepare('SELECT a, b FROM t').all()).to.eql([{ a: 'kept', b: 'new' }]);
    file.close();
  });

  it('undoes a migration that fails halfway', () => {
    const folder = folderWith();
    expect(() => openDatabase(folder, ['CREATE TABLE t (a); NONSENSE'])).to.throw(
      'Cannot use the data folder',
    );
    openDatabase(folder, ['CREATE TABLE t (a)']).close();
  });

  it('refuses data from a newer version, untouched', () => {
    const path = join(folderWith(), 'mazecast.db');
    const newer = new Database(path);
    newer.exec('CREATE TABLE future (a); PRAGMA user_version = 99');
    newer.close();
    const before = readFileSync(path);
    expect(() => new SqliteStore(join(path, '..'))).to.throw('from a newer Mazecast');
    expect(readFileSync(path).equals(before)).to.equal(true);
  });
});

describe('games and their store', () => {
  /** A real store whose appends pass through `around`. */
  function storeWith(around) {
    const store = new SqliteStore(folderWith());
    const append = store.append.bind(store);
    store.append = (...args) =>
      around.hook ? around.hook(() => append(...args), args) : append(...args);
    return store;
  }

  it('shows no board before its move is stored', async () => {
    const around = {};
    const server = await serve({ store: storeWith(around) });
    const player = await startRaw(server, 'safe');
    const spectator = await watchRaw(server, player.game);
    const held = new Promise(
      (reached) =>
        (around.hook = (append) => new Promise((resolve) => reached(() => resolve(append())))),
    );
    player.send(move('d'));
    const release = await held;
    expect((await spectator.drain()).filter(({ type }) => type === 'board')).to.eql([]);
    expect((await server.client.api.game(player.game)).turn).to.equal(0);
    release();
    expect(await spectator.next()).to.include({ turn: 1 });
  });

  it('counts a move once when the store took it but the answer was lost', async () => {
    const around = {};
    const player = await startRaw(await serve({ store: storeWith(around) }), 'safe');
    around.hook = (append) => append().then(() => Promise.reject(new StoreAway('timed out')));
    expect(await player.ask(move('d', 1))).to.include({
      code: 'store-away',
      retryable: true,
      seq: 1,
    });
    around.hook = undefined;
    expect(await player.ask(move('d', 2))).to.include({ code: 'out-of-order' });
    expect(await player.ask(move('d', 1))).to.include({ turn: 1 });
    expect(await player.next()).to.include({ code: 'already-applied' });
    expect(await player.ask(move('d', 2))).to.include({ turn: 2 });
  });

  it('asks for no resend of a move whose board has come after all', async () => {
    const around = {};
    const server = await serve({ store: storeWith(around) });
    const player = await startRaw(server, 'safe');
    around.hook = (append) => append().then(() => Promise.reject(new StoreAway('timed out')));
    await player.ask(move('d', 1));
    around.hook = undefined;
    await server.parts.games.use(player.game, (game) => game.journal.sync());
    expect([await player.next(), await player.ask(move('d', 2))].map(({ turn }) => turn)).to.eql([
      1, 2,
    ]);
  });

  it('lets idle games leave memory, and brings them back on demand', async () => {
    const server = await serve({ store: new SqliteStore(folderWith()) });
    const first = await server.start('pen');
    await first.play('fff');
    first.close();
    const socket = await server.socket();
    socket.send(...range(600).map(() => ({ type: 'start', level: 'safe' })));
    await socket.drain();
    expect(await metric(server, 'mazecast_games_in_memory')).to.equal(501);
    expect((await server.client.resume(first.id, first.token)).board).to.eql(first.board);
  });

  it('plays other games while it loads the longest one', async () => {
    const data = folderWith();
    const levels = {
      hall: ['#E#X#', '#'.repeat(12), ...Array(10).fill('#W         #')].join('\n'),
    };
    const before = await serve({ store: new SqliteStore(data), levels });
    const long = await startRaw(before, 'hall');
    long.send(...range(29_999).map(() => move('u')));
    await until(() => long.received.at(-1).turn === 29_999);
    await before.close();

    const server = await serve({ store: new SqliteStore(data) });
    const neighbour = await server.start('safe');
    let loaded;
    const loading = server.watch(long.game).then((game) => (loaded = game));
    while (!loaded) await neighbour.move('f');
    await loading;
    expect(loaded.board).to.eql(long.received.at(-1));
    expect(neighbour.board.turn).to.be.above(10);
  });

  it('deletes what has been idle past the retention time, and nothing else', async () => {
    const store = new SqliteStore(folderWith());
    const server = await serve({ store });
    const [old, recent] = [await startRaw(server, 'safe'), await server.start('safe')];
    await store.setLastUse(`game:${old.game}`, { activeAt: 1000, listed: true });
    await server.parts.retention.removeIdle(2000);
    expect(await old.next('left')).to.include({ code: 'no-game' });
    expect((await http(`${server.url}/api/games/${old.game}`)).status).to.equal(404);
    expect(await recent.move('d')).to.include({ turn: 1 });
  });

  it('sweeps at start-up only when a retention time is set', async () => {
    const store = new MemoryStore();
    const first = await serve({ store });
    const { id } = await first.start('safe');
    await store.setLastUse(`game:${id}`, { activeAt: 1000, listed: true });
    await first.close();
    expect(await (await serve({ store })).client.api.game(id)).to.include({ game: id });
    expect(await rejection((await serve({ store, keepDays: 30 })).watch(id))).to.include({
      code: 'no-game',
    });
  });
});
