import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import {
  asServer,
  findProgram,
  freePort,
  launchCli,
  needs,
  runCli,
  serveProcess,
} from '../support/programs.js';
import { http, move, range, startRaw, watchRaw } from '../support/server.js';

describe('mazecast serve', () => {
  it('prints its address, and how to let others in', async () => {
    const server = await serveProcess();
    await server.says(/--host 0\.0\.0\.0/);
    expect((await http(server.url)).text).to.contain('<title>Mazecast</title>');
  });

  it('reads PORT and MAZECAST_ settings', async () => {
    const [port, data] = [await freePort(), folderWith()];
    const env = {
      PORT: `${port}`,
      MAZECAST_DATA: data,
      MAZECAST_PUBLIC_URL: 'https://x.example/m',
      MAZECAST_NO_RATE_LIMIT: '1',
    };
    const server = await asServer(launchCli(['serve'], { env }));
    expect(server.url).to.equal(`http://127.0.0.1:${port}`);
    expect(readdirSync(data)).to.include('mazecast.db');
    const player = await startRaw(server, 'classic');
    expect(player.joined.link).to.equal(`https://x.example/m/watch/${player.game}`);
    player.send(...range(2000).map(() => move('x')));
    expect(new Set((await player.drain()).map(({ code }) => code))).to.eql(
      new Set(['unknown-key']),
    );
  });

  it('explains in one line that its folder or its port is taken', async () => {
    const { data, url } = await serveProcess();
    const sameFolder = await runCli(['serve', '--port', '0', '--data', data]);
    const samePort = await runCli(['serve', '--port', new URL(url).port, '--data', folderWith()]);
    expect([sameFolder.status, samePort.status]).to.eql([1, 1]);
    expect(sameFolder.stderr).to.match(/^Another Mazecast server is using .*\n$/);
    expect(samePort.stderr).to.match(/^Port \d+ is in use\..*\n$/);
  });

  it('finishes its writes on SIGTERM, and tells clients to come back', async () => {
    const server = await serveProcess(['--no-rate-limit']);
    const player = await startRaw(server, 'dungeon');
    const spectator = await watchRaw(server, player.game);
    player.send(...range(3000, 1).map((seq) => move('u', seq)));
    await player.next();
    expect(await server.stop('SIGTERM')).to.equal(0);
    expect([await player.closed, await spectator.closed]).to.eql([1012, 1012]);
    const [last, lastWatched] = [player, spectator].map(({ received }) =>
      received.findLast(({ type }) => type === 'board'),
    );
    expect(lastWatched).to.eql(last);
    expect((await (await server.restart()).client.api.game(player.game)).board).to.eql(last);
  });

  it('keeps tokens out of its data, and secrets and raw names out of its logs', async () => {
    const server = await serveProcess(['--log-level', 'debug']);
    const player = await server.client.start({
      level: 'classic',
      seed: 'hidden-seed',
      name: '"} {"level":60',
      requestId: 'hidden-request',
    });
    await player.move('d');
    await server.stop('SIGTERM');
    const stored = readdirSync(server.data)
      .map((file) => readFileSync(join(server.data, file), 'latin1'))
      .join();
    expect(stored)
      .to.contain(player.id)
      .and.not.contain(player.token)
      .and.not.contain('hidden-request');
    const lines = server.stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines.find(({ game }) => game === player.id)).to.include({
      player: '"} {"level":60',
      level: 20,
    });
    expect(server.stderr).not.to.contain('hidden').and.not.contain(player.token);
  });

  it('can be backed up while it runs', async () => {
    const server = await serveProcess();
    const player = await server.client.start('classic');
    await player.play('dd');
    const copy = join(folderWith(), 'copy');
    expect(await runCli(['backup', copy, '--data', server.data])).to.include({ status: 0 });
    expect((await runCli(['backup', copy, '--data', server.data])).stderr).to.contain(
      'exists already',
    );
    const restored = await serveProcess([], { data: copy });
    expect((await restored.client.resume(player.id, player.token)).board).to.eql(player.board);
  });

  describe('when its disk is full', () => {
    needs(findProgram('prlimit'), 'This test needs prlimit: "apt install util-linux".');

    it('refuses the move, leaves the game as it was, and goes on once there is room', async () => {
      const server = await serveProcess();
      const limitFiles = (size) =>
        execFileSync('prlimit', ['--pid', `${server.child.pid}`, `--fsize=${size}:`]);
      const player = await startRaw(server, 'classic');
      const before = await player.ask(move('d', 1));
      limitFiles(1);
      const refusal = await player.ask(move('d', 2));
      expect(refusal).to.include({ code: 'store-away', retryable: true, seq: 2 });
      expect(refusal.message).to.contain('disk');
      expect((await watchRaw(server, player.game)).first).to.eql(before);
      expect(await http(`${server.url}/healthz`)).to.include({ status: 503 });
      limitFiles('unlimited');
      expect(await http(`${server.url}/healthz`)).to.include({ status: 200 });
      expect(await player.ask(move('d', 2))).to.include({ turn: 2 });
    });
  });
});
