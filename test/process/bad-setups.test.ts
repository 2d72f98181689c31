// Set-ups that would seem to work. Each must be named at start-up, with its cure.
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { findProgram, freePort, launch, runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { http, move, startRaw } from '../support/server.js';

async function refusal(args, options) {
  const { status, stderr } = await runCli(
    ['serve', '--port', '0', '--data', folderWith(), ...args],
    options,
  );
  expect(status, stderr).to.equal(1);
  expect(stderr).not.to.match(/^\s+at /m);
  return stderr;
}

describe('a bad set-up @long', () => {
  it('is named when --trust-proxy is given a number of hops', async () => {
    expect(await refusal(['--trust-proxy', '1'])).to.match(/would trust nobody.*"loopback"/);
  });

  it('is logged once when a proxy forwards addresses and is not trusted', async () => {
    const server = await serveProcess();
    for (const address of ['192.0.2.1', '192.0.2.2'])
      await http(`${server.url}/api/games`, { headers: { 'x-forwarded-for': address } });
    await server.stop('SIGTERM');
    expect(server.stderr.match(/--trust-proxy/g)).to.have.length(1);
  });

  it('is named where libsql has no binary', async () => {
    const folder = folderWith({
      'arm.cjs':
        "Object.defineProperties(process, { platform: { value: 'win32' }, arch: { value: 'arm64' } })",
    });
    const options = { env: { NODE_OPTIONS: `--require ${join(folder, 'arm.cjs')}` } };
    const advice =
      /SQLite cannot be loaded.*win32 on arm64.*VCRUNTIME140\.dll.*x64 build of Node.*--redis/;
    expect(await refusal([], options)).to.match(advice);
    expect((await runCli(['backup', 'copy'], { ...options, cwd: folder })).stderr).to.match(advice);
  });

  describe('of Redis', () => {
    needsRedis();
    const asUser = async (...rights) => {
      const redis = await startRedis();
      await redis.call('ACL', 'SETUSER', 'maze', 'on', '>secret', ...rights);
      return { redis, url: redis.url.replace('//', '//maze:secret@') };
    };

    it('is named for a user without rights, and the cure that it gives works', async () => {
      const { redis, url } = await asUser('+@all', '~*');
      const message = await refusal(['--redis', url]);
      expect(message).to.contain('may not use channels').and.not.contain('secret');
      const cure = /ACL SETUSER NAME (.*)/.exec(message)[1].split(' ');
      await redis.call('ACL', 'SETUSER', 'maze', 'resetkeys', 'allchannels');
      expect(await refusal(['--redis', url])).to.contain(cure.join(' '));

      await redis.call('ACL', 'SETUSER', 'maze', 'resetchannels', ...cure);
      const server = await serveProcess(['--redis', url]);
      const game = await server.client.start('classic');
      const spectator = await (await serveProcess(['--redis', url])).client.watch(game.id);
      await game.play('d');
      await spectator.untilTurn(1);
    });

    it('shows in /healthz when channels are taken away later, and stored moves are still answered', async () => {
      const { redis, url } = await asUser('+@all', '~*', 'allchannels');
      const server = await serveProcess(['--redis', url]);
      const player = await startRaw(server, 'classic');
      await redis.call('ACL', 'SETUSER', 'maze', 'resetchannels');
      expect(await player.ask(move('d'))).to.include({ type: 'board', turn: 1 });
      expect((await http(`${server.url}/healthz`)).status).to.equal(503);
    });

    it('is named for a database that does not exist, and nothing is written', async () => {
      const redis = await startRedis();
      expect(await refusal(['--redis', `${redis.url}/99`])).to.match(/database 99.*lower number/);
      expect(await redis.call('DBSIZE')).to.equal(0);
    });

    it('is named for a Cluster and for a replica', async () => {
      const shard = await startRedis({
        args: ['--cluster-enabled', 'yes', '--cluster-port', await freePort()],
      });
      expect(await refusal(['--redis', shard.url])).to.match(/Cluster.*single Redis/);
      const replica = await startRedis({
        args: ['--replicaof', '127.0.0.1', (await startRedis()).port],
      });
      expect(await refusal(['--redis', replica.url])).to.match(/replica.*primary/);
    });

    it('is named for a Sentinel', async () => {
      const port = await freePort();
      const folder = folderWith({ 'sentinel.conf': `port ${port}\nbind 127.0.0.1\n` });
      const program = findProgram('redis-server', 'valkey-server');
      await launch(program, [join(folder, 'sentinel.conf'), '--sentinel']).says(/Sentinel ID is/);
      expect(await refusal(['--redis', `redis://127.0.0.1:${port}`])).to.match(/Sentinel.*primary/);
    });

    it('is warned of for a policy that evicts', async () => {
      const redis = await startRedis({ args: ['--maxmemory-policy', 'allkeys-lru'] });
      const server = await serveProcess(['--redis', redis.url]);
      await server.says(/allkeys-lru.*CONFIG SET maxmemory-policy noeviction/, 'stderr');
    });
  });
});
