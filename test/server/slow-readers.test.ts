import { expect } from 'chai';
import { metric, move, range, serve, startRaw, until, watchRaw } from '../support/server.js';

const MEGABYTE = 1_000_000;

/** The server's own sockets for one game's connections. */
function serverSockets(server, id) {
  return server.parts.games.use(id, (game) =>
    [...game.connections].map((connection) => connection.wire.webSocket),
  );
}

describe('a socket that does not read', () => {
  it('costs under 1 MB as a spectator, slows nobody, and skips to the newest board', async () => {
    const server = await serve({ huge: true });
    const player = await server.start('huge');
    const stalled = await watchRaw(server, player.id);
    const [, serverSide] = await serverSockets(server, player.id);
    const healthy = await server.watch(player.id);
    stalled.socket.pause();
    await player.play(`${'f'.repeat(799)}q`);
    await until(async () => (await metric(server, 'mazecast_skips_total')) > 0);

    const seen = [];
    for await (const { turn } of healthy) seen.push(turn);
    expect(seen).to.eql(range(801));
    expect(serverSide.bufferedAmount).to.be.below(MEGABYTE);
    expect(await metric(server, 'mazecast_skips_total')).to.equal(1);

    stalled.socket.resume();
    const turns = [];
    while (turns.at(-1) !== 800) turns.push((await stalled.next('board')).turn);
    expect(turns).to.eql([...range(turns.length - 1, 1), 800]);
    expect(turns.length * 40_000).to.be.below(MEGABYTE);
  });

  it('is no longer read as a player, and then gets every answer', async () => {
    const server = await serve({ huge: true });
    const player = await startRaw(server, 'huge');
    const [serverSide] = await serverSockets(server, player.game);
    player.socket.pause();
    player.send(...range(1200, 1).map((seq) => move('f', seq)));
    await until(() => serverSide.isPaused && serverSide.bufferedAmount > 256 * 1024);
    expect(await (await server.start('safe')).move('d')).to.include({ turn: 1 });
    expect(serverSide.bufferedAmount).to.be.below(MEGABYTE);
    expect((await server.client.api.game(player.game)).turn).to.be.below(1200);

    player.socket.resume();
    expect((await player.drain()).map(({ turn }) => turn)).to.eql(range(1200, 1));
  });

  it('gets no more pongs once it is behind', async () => {
    const server = await serve();
    const player = await startRaw(server, 'safe');
    const [serverSide] = await serverSockets(server, player.game);
    let pings = 0;
    serverSide.on('ping', () => pings++);
    player.socket.pause();
    for (let ping = 0; ping < 120_000; ping++) player.socket.ping(Buffer.alloc(125));
    await until(() => pings === 120_000);
    expect(serverSide.bufferedAmount).to.be.within(1, MEGABYTE);
  });
});
