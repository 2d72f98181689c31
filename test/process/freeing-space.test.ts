import { join } from 'node:path';
import { expect } from 'chai';
import Database from 'libsql';
import { writeLevel } from '../../shared/index.js';
import { openClass } from '../support/classes.js';
import { needsSmallDisk, smallDisk, textIn } from '../support/disk.js';
import { megabyteLevel } from '../support/levels.js';
import { asServer, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { http, move, range, rejection, startRaw, until } from '../support/server.js';

/** A class with a large level, a long game and some short ones. */
async function bigClass(server) {
  const room = await openClass(server);
  const { id } = await server.client.api.upload({ files: writeLevel(megabyteLevel()) });
  await room.control('start-round', { level: id });
  for (const number of range(25)) (await room.join(`Student ${number}`)).close();
  await room.control('start-round', { level: 'classic' });
  await room.control('start-round', { level: 'first-dungeon' });
  const long = await startRaw(server, 'first-dungeon', { class: room.code, name: 'Long' });
  long.send(...range(3000).map(() => move('u')));
  await long.drain();
  room.wall.close();
  return { ...room, game: long.game };
}

async function expectFull({ client }) {
  await until(() =>
    client.api.createClass('More').then(
      () => false,
      ({ code }) => code === 'store-away',
    ),
  );
}

async function expectDeletable({ client }, { code, key, game }) {
  expect((await client.monitor(code, key)).students).to.have.length(26);
  await client.api.deleteClass(code, key);
  expect(await rejection(client.api.classFacts(code))).to.include({ code: 'no-class' });
  expect(await rejection(client.api.game(game))).to.include({ code: 'no-game' });
}

describe('a full disk', () => {
  needsSmallDisk();

  for (const restarts of [false, true]) {
    it(`lets a class be deleted${restarts ? ' after a crash' : ''}, and then takes moves again`, async () => {
      const disk = await smallDisk(16);
      let server = await asServer(disk.serve('--no-rate-limit'));
      const room = await bigClass(server);
      disk.fill();
      await expectFull(server);
      if (restarts) {
        await server.stop();
        disk.fill();
        server = await asServer(disk.serve());
      }
      await expectDeletable(server, room);
      await until(async () => (await http(`${server.url}/healthz`)).status === 200);
      expect(await (await server.client.start('classic')).move('d')).to.include({ turn: 1 });
    });
  }

  it('is unhealthy from the start, and after a deletion that frees too little', async () => {
    const disk = await smallDisk(8);
    const first = await asServer(disk.serve());
    const { code, key } = await first.client.api.createClass('Empty');
    await first.stop('SIGTERM');
    disk.fill();
    const { url, client } = await asServer(disk.serve());
    const health = async () => (await http(`${url}/healthz`)).status;
    expect(await health()).to.equal(503);
    await client.api.deleteClass(code, key);
    expect(await health()).to.equal(503);
    disk.makeRoom();
    expect(await health()).to.equal(200);
  });
});

describe('a full Redis', () => {
  needsRedis();

  it('lets a node start, a class be deleted, and retention run', async () => {
    const redis = await startRedis({ args: ['--appendfsync', 'no'] });
    const first = await serveProcess(['--redis', redis.url, '--no-rate-limit']);
    const room = await bigClass(first);
    await first.client.start('classic');
    await redis.call('CONFIG', 'SET', 'maxmemory', '1');
    await expectFull(first);
    await expectDeletable(await serveProcess(['--redis', redis.url]), room);

    const sweeper = await serveProcess(['--redis', redis.url, '--keep-days', '0.000000001']);
    await sweeper.says(/deleted data past its retention time/, 'stderr');
    expect(await redis.call('KEYS', 'mazecast:attachment:*')).to.eql([]);
  });
});

describe('a deleted class', () => {
  it('leaves no name in the data folder of a running server', async () => {
    const server = await serveProcess(['--no-rate-limit']);
    const { api } = server.client;
    const classes = [await api.createClass('Doomed class'), await api.createClass('Lasting class')];
    const games = [];
    // The two classes' games lie between each other, and grow in turns, so that pages are split and merged.
    for (const number of range(60))
      games.push(
        await startRaw(server, 'dungeon', {
          class: classes[number % 2].code,
          name: `${number % 2 ? 'Lasting' : 'Doomed'} ${number}`,
        }),
      );
    for (const turn of range(40)) {
      if (turn % 10 === 0)
        for (const { code, key } of classes)
          await api.control(code, key, { action: 'set', paused: false });
      await Promise.all(
        games.filter((_, index) => (index + turn) % 3).map((game) => game.ask(move('u'))),
      );
    }
    expect(textIn(server.data)).to.contain('Doomed 58');
    await api.deleteClass(classes[0].code, classes[0].key);
    await until(() => !textIn(server.data).includes('Doomed'));
    expect(textIn(server.data)).to.contain('Lasting 59');

    await server.stop('SIGTERM');
    const database = new Database(join(server.data, 'mazecast.db'));
    expect(database.prepare('PRAGMA integrity_check').raw().all()).to.eql([['ok']]);
    database.close();
    const { client } = await server.restart();
    expect((await client.api.results(classes[1].code, classes[1].key)).results).to.have.length(30);
  });
});
