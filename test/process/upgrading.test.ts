import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { Redis } from 'ioredis';
import Database from 'libsql';
import { hashOf } from '../../server/basics/secrets.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { needsSmallDisk, smallDisk } from '../support/disk.js';
import { megabyteLevel } from '../support/levels.js';
import { asServer, finish, launch, runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { range } from '../support/server.js';

const fixture = (name) => readFileSync(join('test/fixtures/v1', name));
const EXPECTED = JSON.parse(fixture('expected.json'));
const BIG = { code: 'BIGGEST', key: 'the key' };

/** A class's log as schema 1 has it, with a level of 1 MB inside each round. */
function* bigClass(rounds) {
  yield JSON.stringify({ type: 'created', name: 'Big', keyHash: hashOf(BIG.key) });
  const entries = range(3).map((twist) => {
    const plan = { level: megabyteLevel(twist), options: { floors: 26, diagonal: false } };
    return JSON.stringify({ type: 'start-round', plan });
  });
  for (const round of range(rounds)) yield entries[round % 3];
}

function oldFolder(rounds, data = folderWith()) {
  writeFileSync(join(data, 'mazecast.db'), fixture('mazecast.db'));
  const database = new Database(join(data, 'mazecast.db'));
  database.exec('PRAGMA journal_mode = DELETE; BEGIN');
  const insert = database.prepare('INSERT INTO entries VALUES (?, ?, ?)');
  let position = 0;
  for (const entry of bigClass(rounds)) insert.run([`class:${BIG.code}`, position++, entry]);
  database.exec('COMMIT');
  database.close();
  return data;
}

async function oldRedis(rounds) {
  const redis = await startRedis({ snapshot: fixture('dump.rdb') });
  let position = 0;
  for (const entry of bigClass(rounds))
    await redis.call('XADD', `mazecast:{class:${BIG.code}}`, `1-${position++}`, 'entry', entry);
  return redis;
}

async function expectWhole({ client }, rounds) {
  for (const { token, board } of EXPECTED.games)
    expect((await client.resume(board.game, token)).board).to.deep.include(board);
  const { key, news, results } = EXPECTED.class;
  expect((await client.api.results(news.class, key)).results).to.have.length(results.length);
  expect((await client.monitor(BIG.code, BIG.key)).latest('class').round).to.include({
    number: rounds,
  });
  const student = await client.start({ class: BIG.code, name: 'Ada' });
  await student.play('q');
  expect((await client.api.replay(student.id)).level).to.eql(megabyteLevel((rounds - 1) % 3));
}

/** Opens a store in a process that kills itself half-way through the upgrade. */
function dieHalfWay(opening, after = 'total / 20') {
  const script = `
    import { RedisStore } from './dist/server/store/redis/redis-store.js';
    import { SqliteStore } from './dist/server/store/sqlite/sqlite-store.js';
    const progress = (done, total) => done > 0 && done < total && done >= ${after} && process.kill(process.pid, 'SIGKILL');
    await ${opening};`;
  return launch(process.execPath, ['--input-type=module', '-e', script]).exited;
}

async function expectUpgrade(data, rounds) {
  const server = await serveProcess([], { data });
  await server.says(/upgrading the stored data: 0%[^]*100%/, 'stderr');
  await expectWhole(server, rounds);
  expect(statSync(join(data, 'mazecast.db')).size).to.be.below(4_000_000);
}

// The upgrade of a gigabyte outlasts one test, so each of these takes it on from the last.
describe('upgrading a class of 1,010 large rounds @long', () => {
  let data;
  before(() => oldFolder(1010, (data = mkdtempSync(join(tmpdir(), 'mazecast-')))));
  after(() => rmSync(data, { recursive: true }));

  for (const part of range(6, 1))
    it(`moves part ${part}, of 150 rounds, before it is killed`, async () => {
      const opening = `new SqliteStore(${JSON.stringify(data)}, progress)`;
      expect(await dieHalfWay(opening, 150)).to.equal('SIGKILL');
    });

  it('moves the rest, shrinks the file, and opens the class', () => expectUpgrade(data, 1010));
});

describe('upgrading a data folder of schema 1', () => {
  it('shows its progress, shrinks it, and opens a class of 12 large rounds', () =>
    expectUpgrade(oldFolder(12), 12));

  it('goes on after kill -9', async () => {
    const data = oldFolder(12);
    expect(await dieHalfWay(`new SqliteStore(${JSON.stringify(data)}, progress)`)).to.equal(
      'SIGKILL',
    );
    await expectWhole(await serveProcess([], { data }), 12);
  });

  describe('on a disk that fills up', () => {
    needsSmallDisk();

    it('stops with the cause, and finishes once there is room', async () => {
      const disk = await smallDisk(48);
      cpSync(join(oldFolder(12), 'mazecast.db'), join(disk.seenFromHere, 'mazecast.db'));
      disk.fill();
      disk.makeRoom(3_000_000);
      const { status, stderr } = await finish(disk.serve());
      expect(status).to.equal(1);
      expect(stderr).to.match(/The upgrade of .* has stopped: .*disk is full. Nothing is lost/);
      disk.makeRoom();
      await expectWhole(await asServer(disk.serve()), 12);
    });
  });
});

describe('upgrading a Redis of schema 1', () => {
  needsRedis();
  const start = (redis) => serveProcess(['--redis', redis.url]);

  it('goes on after kill -9, on two nodes at once, while Redis is full', async () => {
    const redis = await oldRedis(12);
    await redis.call('CONFIG', 'SET', 'maxmemory', '10mb');
    expect(await dieHalfWay(`RedisStore.open('${redis.url}', progress)`)).to.equal('SIGKILL');
    const nodes = await Promise.all([start(redis), start(redis)]);
    expect(nodes.map(({ stderr }) => stderr).join()).to.contain('upgrading the stored data');
    await expectWhole(nodes[1], 12);
  });

  it('is refused, and nothing is changed, while an older node is connected', async () => {
    const redis = await oldRedis(1);
    const older = new Redis(redis.url, { connectionName: 'mazecast' });
    afterTest(() => older.disconnect());
    await older.ping();
    expect((await runCli(['serve', '--port', '0', '--redis', redis.url])).stderr).to.contain(
      'Stop every older node',
    );
    expect(await redis.call('GET', 'mazecast:schema')).to.equal('1');
    await older.quit();
    await expectWhole(await start(redis), 1);
  });
});
