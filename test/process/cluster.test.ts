import { expect } from 'chai';
import { connect } from '../../client/sdk/index.js';
import { openClass } from '../support/classes.js';
import { afterTest } from '../support/cleanup.js';
import { SAFE_MAZE } from '../support/levels.js';
import { startLoad } from '../support/load.js';
import { needsNginx, selfSigned, startNginx } from '../support/nginx.js';
import { PATIENCE } from '../support/patience.js';
import { freePort, reach, runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { joinRaw, metric, move, range, startRaw, watchRaw } from '../support/server.js';

async function startCluster() {
  const redis = await startRedis();
  const nodes = await Promise.all(
    range(2).map(() => serveProcess(['--redis', redis.url, '--no-rate-limit'])),
  );
  const port = await freePort();
  await startNginx({ port, upstreams: nodes.map(({ url }) => url) });
  return { redis, nodes, balancer: reach(`http://127.0.0.1:${port}`) };
}

/** Players behind the balancer. Each game is watched through it, and on `direct` nodes too. */
async function underLoad({ nodes, balancer }, direct = nodes) {
  const client = connect(balancer.url, { ...PATIENCE, quietMs: 400 });
  afterTest(() => client.close());
  const load = await startLoad({
    players: 8,
    playThrough: client,
    watchThrough: [client, ...direct.map((node) => node.client)],
  });
  await load.everyoneMoves(10);
  for (const node of nodes)
    expect(await metric(node, 'mazecast_moves_total'), 'moves made on each node').to.be.above(0);
  return load;
}

/** A spectator whose socket stayed open has missed no turn at all. */
function expectNoGaps({ tables }) {
  for (const { shown } of tables) {
    for (const boards of shown.slice(2))
      expect(boards.map(({ turn }) => turn)).to.eql(range(boards.length));
  }
}

describe('real nodes behind nginx, under load', () => {
  needsRedis();
  needsNginx();

  it("lose no move when the players' node is killed", async () => {
    const cluster = await startCluster();
    const load = await underLoad(cluster, [cluster.nodes[1]]);
    await cluster.nodes[0].stop('SIGKILL');
    await load.everyoneMoves(20);
    await load.finish();
    expectNoGaps(load);
  });

  it('double no move when a frozen node wakes after its players have moved on', async () => {
    const cluster = await startCluster();
    const load = await underLoad(cluster);
    cluster.nodes[0].child.kill('SIGSTOP');
    // The balancer sends every other attempt to the frozen node, and the waits between attempts double.
    const sessions = load.tables.flatMap(({ game, spectators }) => [game, ...spectators]);
    const retries = setInterval(() => sessions.forEach((each) => each.reconnectNow()), 300);
    await load.everyoneMoves(20).finally(() => clearInterval(retries));
    cluster.nodes[0].child.kill('SIGCONT');
    await load.everyoneMoves(20);
    await load.finish();
  });

  it('miss no turn when only the subscriber connections are cut', async () => {
    const cluster = await startCluster();
    const load = await underLoad(cluster);
    let cut = 0;
    while (cut < 6) {
      const ids = [
        ...(await cluster.redis.call('CLIENT', 'LIST')).matchAll(
          /^id=(\d+) .*name=mazecast-subscriber/gm,
        ),
      ];
      for (const [, id] of ids) cut += await cluster.redis.call('CLIENT', 'KILL', 'ID', id);
      await load.everyoneMoves(10);
    }
    await load.finish();
    expectNoGaps(load);
  });

  it('lose no move when Redis is killed and restarted with appendfsync always', async () => {
    const cluster = await startCluster();
    const load = await underLoad(cluster);
    for (let restart = 0; restart < 2; restart++) {
      await cluster.redis.process.stop('SIGKILL');
      await cluster.redis.start();
      await load.everyoneMoves(20);
    }
    await load.finish();
    expectNoGaps(load);
  });

  it('write one history when one game gets moves on two nodes at once', async () => {
    const cluster = await startCluster();
    const load = await underLoad(cluster);
    const [a, b] = cluster.nodes;
    const first = await startRaw(a, 'dungeon');
    const second = await joinRaw(b, {
      type: 'resume',
      game: first.game,
      token: first.joined.token,
      seat: 0,
    });
    const spectators = [await watchRaw(a, first.game), await watchRaw(b, first.game)];
    for (const seq of range(150, 1)) {
      const racers = [
        [first, 'd'],
        [second, 's'],
      ];
      for (const [socket, key] of seq % 2 ? racers : racers.reverse()) socket.send(move(key, seq));
      await Promise.all([first.drain(), second.drain()]);
    }
    first.send(move('q', 151));
    const histories = [];
    for (const spectator of spectators) {
      while ((await spectator.next('board')).status === 'playing');
      histories.push(spectator.received.filter(({ type }) => type === 'board'));
    }
    expect(histories[0].map(({ turn }) => turn)).to.eql(range(152));
    expect(histories[1]).to.eql(histories[0]);
    expect((await a.client.api.replay(first.game)).keys)
      .to.contain('d')
      .and.contain('s');
    await load.finish();
  });
});

describe('serve --redis', () => {
  needsRedis();

  it('works over rediss://, and keeps the password out of its output', async () => {
    const tls = selfSigned();
    const redis = await startRedis({ tls, args: ['--requirepass', 'hunter2'] });
    const options = { env: { NODE_EXTRA_CA_CERTS: tls.cert } };
    const server = await serveProcess(
      ['--redis', `rediss://:hunter2@127.0.0.1:${redis.port}`, '--log-level', 'debug'],
      options,
    );
    const player = await startRaw(server, 'classic');
    expect(await player.ask(move('d'))).to.include({ turn: 1 });
    const failures = [];
    for (const url of [
      `rediss://:hunter3@127.0.0.1:${redis.port}`,
      'redis://:hunter/2@127.0.0.1',
      'redis://:hunter%@127.0.0.1:1',
    ]) {
      failures.push(await runCli(['serve', '--port', '0', '--redis', url], options));
    }
    await redis.process.stop();
    await player.ask(move('d'));
    await server.says(/store unavailable/, 'stderr');
    expect(failures.map(({ status, stderr }) => [status, stderr.trim().split('\n').length])).to.eql(
      Array(3).fill([1, 1]),
    );
    expect(failures[0].stderr).to.contain('WRONGPASS');
    expect(
      JSON.stringify([failures, server.stdout, server.stderr, player.received]),
    ).not.to.contain('hunter');
    expect(await server.stop('SIGTERM')).to.equal(0);
  });

  it('serves all that copy-to-redis has brought over, also when that is run twice', async () => {
    const [redis, small] = [await startRedis(), await serveProcess(['--no-rate-limit'])];
    const { id: level } = await small.client.api.upload({
      files: [{ name: 'maze.txt', content: SAFE_MAZE }],
    });
    const [long, live, room] = [
      await small.client.start(level),
      await small.client.start('classic'),
      await openClass(small),
    ];
    await long.play(`${'f'.repeat(1100)}dddd`);
    await (await room.join('Ada', { level })).play('dd');
    const copy = () => runCli(['copy-to-redis', '--data', small.data, '--redis', redis.url]);
    expect((await copy()).stderr).to.contain('Another Mazecast server');
    const before = [
      await small.client.api.replay(long.id),
      (await room.results()).map(({ student, turns }) => [student, turns]),
    ];
    await small.stop('SIGTERM');
    expect([(await copy()).status, (await copy()).status]).to.eql([0, 0]);

    const { client } = await serveProcess(['--redis', redis.url]);
    const { results } = await client.api.results(room.code, room.key);
    expect([
      await client.api.replay(long.id),
      results.map(({ student, turns }) => [student, turns]),
    ]).to.eql(before);
    expect((await client.api.games()).games.map(({ game }) => game)).to.eql([live.id]);
    expect(await (await client.resume(live.id, live.token)).move('d')).to.include({ turn: 1 });
    expect((await client.start(level)).joined).to.include({ level: 'uploaded' });
  });
});
