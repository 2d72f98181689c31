import { spawnSync } from 'node:child_process';
import { statfsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import Database from 'libsql';
import { backUp } from '../../server/store/sqlite/file.js';
import { openSharedSqlite } from '../../server/store/sqlite/guest.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { needsSmallDisk, smallDisk } from '../support/disk.js';
import { PATIENCE } from '../support/patience.js';
import { asServer } from '../support/programs.js';
import { range, until } from '../support/server.js';

const LOGS = range(60).map((number) => `${number % 2 ? 'Lasting' : 'Doomed'} ${number}`);
const [DOOMED, LASTING] = [0, 1].map((side) => LOGS.filter((_, number) => number % 2 === side));
const TURNS = 100;
const entryOf = (log, turn) => `${log} at ${turn}`.padEnd(40 + ((turn * 7) % 50));

/** Another process reads the files, since closing one here would drop SQLite's locks on it. */
function holds(folder, text) {
  const { status } = spawnSync('grep', ['-rqa', text, folder]);
  expect(status).to.be.oneOf([0, 1]);
  return status === 0;
}

function open(folder) {
  const store = new SqliteStore(folder);
  afterTest(() => store.close());
  return store;
}

/** The logs grow in turns, so their rows are moved from page to page. Then half of them are removed. */
async function withRemovedLogs(folder) {
  const store = open(folder);
  const attachmentOf = (log, turn) =>
    turn % 20 === 0 && {
      attachment: {
        hash: `${LOGS.indexOf(log)} ${turn}`,
        content: () => entryOf(log, turn).repeat(4),
      },
    };
  for (const turn of range(TURNS))
    await Promise.all(
      LOGS.map((log, number) =>
        store.append(`${number}`, turn, [entryOf(log, turn)], attachmentOf(log, turn) || {}),
      ),
    );
  await Promise.all(DOOMED.map((log) => store.remove(`${LOGS.indexOf(log)}`)));
  return store;
}

async function expectLasting(store) {
  for (const log of LASTING) {
    const name = `${LOGS.indexOf(log)}`;
    expect(await store.read(name, 0, 999)).to.eql(range(TURNS).map((turn) => entryOf(log, turn)));
    expect(await store.readAttachment(`${name} 40`)).to.equal(entryOf(log, 40).repeat(4));
  }
}

function ask(folder, query) {
  const database = new Database(join(folder, 'mazecast.db'));
  try {
    return database.prepare(query).raw().all().flat();
  } finally {
    database.close();
  }
}

const isHalfWay = (folder) =>
  ask(folder, "SELECT 1 FROM sqlite_schema WHERE type = 'view'").length > 0;

describe('the text of removed logs, in SQLite', () => {
  it('outlasts the removal itself, and leaves the files after a restart', async () => {
    const folder = folderWith();
    await (await withRemovedLogs(folder)).close();
    expect(holds(folder, 'Doomed'), 'old copies, without which this shows nothing').to.equal(true);
    const store = open(folder);
    await until(() => !holds(folder, 'Doomed') && !isHalfWay(folder));
    await expectLasting(store);
    expect(ask(folder, 'PRAGMA integrity_check')).to.eql(['ok']);
  });

  it('leaves the files while writes never pause, and so does that of a log removed meanwhile', async () => {
    const folder = folderWith();
    const store = await withRemovedLogs(folder);
    let [length, writesHalfWay] = [0, 0];
    const write = async () => {
      const attachment = { hash: `busy ${length}`, content: () => `level ${length}` };
      expect(await store.append('class:busy', length, [`${length}`], { attachment })).to.equal(
        'appended',
      );
      length++;
    };
    await store.append('late', 0, ['Doomed late'], {
      attachment: { hash: 'late', content: () => 'Doomed level' },
    });
    while (!isHalfWay(folder)) await write();
    await store.remove('late');
    await expectLasting(store);
    for (; isHalfWay(folder); writesHalfWay++) await write();
    while (holds(folder, 'Doomed')) await write();

    expect(writesHalfWay).to.be.above(3);
    expect(await store.read('class:busy', 0, length + 1)).to.eql(range(length).map(String));
    expect(await store.attachmentsOf('class:busy')).to.have.length(length);
    await expectLasting(store);
  });

  it('leaves the files that a crash or a backup has caught half-way, which a guest can use too', async () => {
    const [folder, crashed, backup] = [folderWith(), folderWith(), folderWith()];
    const store = await withRemovedLogs(folder);
    for (let at = 0; !isHalfWay(folder); at++) await store.append('busy', at, ['x']);
    // Nothing here yields to the event loop, so no further step is taken meanwhile.
    spawnSync('cp', [join(folder, 'mazecast.db-wal'), join(folder, 'mazecast.db'), crashed]);
    backUp(folder, backup);
    for (const copy of [crashed, backup]) expect(isHalfWay(copy)).to.equal(true);

    const guest = openSharedSqlite(backup);
    expect(await guest.append('class:new', 0, ['from a guest'])).to.equal('appended');
    await guest.close();
    const stores = [open(crashed), open(backup)];
    await until(() =>
      [crashed, backup].every((copy) => !isHalfWay(copy) && !holds(copy, 'Doomed')),
    );
    for (const each of stores) await expectLasting(each);
    expect(await stores[1].read('class:new', 0, 9)).to.eql(['from a guest']);
  });

  describe('on a disk without room for a step', () => {
    needsSmallDisk();

    it('waits, loses nothing, and leaves the files once there is room', async () => {
      const [folder, after, disk] = [folderWith(), folderWith(), await smallDisk(8)];
      const data = disk.seenFromHere;
      const copy = (from, to) => spawnSync('cp', [join(from, 'mazecast.db'), to]);
      await (await withRemovedLogs(folder)).close();
      copy(folder, data);
      disk.fill();
      // The reserve, and enough beside it to begin.
      disk.makeRoom(1_520_000);
      const server = await asServer(disk.serve());
      await until(() => holds(data, 'entries_old'));
      // A step that fails fills the disk for a moment, which only an unbroken watch can see.
      const deadline = Date.now() + PATIENCE.timeoutMs;
      while (statfsSync(data).bavail > 0) expect(Date.now(), 'a full disk').to.be.below(deadline);
      expect(holds(data, 'Doomed')).to.equal(true);
      disk.makeRoom();
      await until(() => !holds(data, 'Doomed'));
      expect(await server.stop('SIGTERM')).to.equal(0);
      copy(data, after);
      await expectLasting(open(after));
    });
  });
});
