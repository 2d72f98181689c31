import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { afterTest, folderWith } from '../support/cleanup.js';
import { needsSmallDisk, smallDisk } from '../support/disk.js';
import { asServer, BIN, launch, serveProcess } from '../support/programs.js';
import { http, move, range, startRaw, until } from '../support/server.js';

const start = (level) => ({ type: 'start', level });

/** Asks until the server has recovered. */
const joins = (socket, level) =>
  until(async () => {
    socket.send(start(level));
    return (await socket.drain()).some(({ type }) => type === 'joined');
  });

describe('a server with a failing part', () => {
  it('says "busy" while it is out of file descriptors, and then recovers', async () => {
    const args = [process.execPath, BIN, 'serve', '--port', '0', '--data', folderWith()];
    const server = await asServer(
      launch('sh', ['-c', 'ulimit -n 256 && exec "$@"', 'sh', ...args]),
    );
    await server.says(/may open only 256 files.*ulimit -n/, 'stderr');
    const [player, socket] = [await startRaw(server, 'classic'), await server.socket()];
    const idle = range(300).map(() =>
      connect(new URL(server.url).port, '127.0.0.1')
        .on('error', () => undefined)
        .resume(),
    );
    afterTest(() => idle.forEach((each) => each.destroy()));
    await once(idle.at(-1), 'close');

    for (const level of ['random-wombat', 'classic'])
      expect(await socket.ask(start(level)), level).to.include({ code: 'busy', retryable: true });
    // The odds need a new thread, which cannot start.
    player.send({ type: 'show-odds', show: true });
    await server.says(/short of resources/, 'stderr');
    player.send(move('d'));
    expect(await player.next('board')).to.include({ turn: 1 });

    for (const each of idle) each.destroy();
    for (const level of ['random-wombat', 'classic']) await joins(socket, level);
    expect(await server.stop('SIGTERM')).to.equal(0);
  });

  it('keeps no file open for a client that pipelines downloads and leaves', async () => {
    const server = await serveProcess();
    const [asset] = /assets\/\S+?\.js/.exec((await http(server.url)).text);
    const openFiles = () => readdirSync(`/proc/${server.child.pid}/fd`).length;
    const before = openFiles();
    const line = connect(new URL(server.url).port, '127.0.0.1').on('error', () => undefined);
    line.write(`GET /${asset} HTTP/1.1\r\nHost: a\r\n\r\n`.repeat(1000));
    await once(line, 'readable');
    for (let turn = 0; turn < 20; turn++) await http(`${server.url}/healthz`);
    expect(openFiles()).to.be.below(before + 10);
    line.destroy();
    await until(() => openFiles() <= before + 1);
  });

  const SABOTAGE = {
    'cannot start': "throw new Error('no thread')",
    'has an uncaught error':
      "const worker = new Real('throw new Error(1)', { eval: true }); return worker",
    'is terminated': 'const worker = new Real(...args); worker.terminate(); return worker',
    'runs out of memory':
      "return new Real('for (const all = []; ; ) all.push([all.length])', { eval: true, resourceLimits: { maxOldGenerationSizeMb: 8 } })",
  };
  for (const [what, code] of Object.entries(SABOTAGE)) {
    it(`says "busy" when a worker ${what}, starts another, and stops when told @long`, async () => {
      const folder = folderWith({
        'sabotage.cjs': `const threads = require('worker_threads'), Real = threads.Worker;
          let isFirst = threads.isMainThread;
          threads.Worker = function (...args) { if (!isFirst) return new Real(...args); isFirst = false; ${code} };`,
      });
      const server = await serveProcess([], {
        env: { NODE_OPTIONS: `--require ${join(folder, 'sabotage.cjs')}` },
      });
      const socket = await server.socket();
      expect(await socket.ask(start('random-wombat'))).to.include({
        code: 'busy',
        retryable: true,
      });
      expect(await socket.ask(start('random-wombat'))).to.include({ type: 'joined' });
      expect(await server.stop('SIGTERM')).to.equal(0);
    });
  }

  it('goes on when the reader of its log has gone', async () => {
    const server = await serveProcess(['--log-level', 'debug']);
    server.child.stderr.destroy();
    for (const level of ['classic', 'dungeon', 'classic']) await startRaw(server, level);
    expect(await server.stop('SIGTERM')).to.equal(0);
  });

  describe('whose log is on a full disk', () => {
    needsSmallDisk();

    it('refuses until there is room, and then logs again', async () => {
      const disk = await smallDisk(8);
      const server = await asServer(disk.serveWithLog('--log-level', 'debug', '--no-rate-limit'));
      const socket = await server.socket();
      disk.fillLog();
      disk.fill();
      const answers = [];
      for (let tries = 0; tries < 30; tries++) {
        socket.send(start('classic'));
        answers.push((await socket.drain())[0].code);
      }
      expect(answers.at(-1)).to.equal('store-away');
      expect((await http(`${server.url}/healthz`)).status).to.equal(503);

      disk.makeRoom();
      await joins(socket, 'dungeon');
      expect(disk.log()).to.contain('"levelName":"dungeon"');
    });
  });
});
