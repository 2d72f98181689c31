import { expect } from 'chai';
import { retryDelay } from '../../client/sdk/link.js';
import { http, joinRaw, move, range, rejection, serve, startRaw } from '../support/server.js';

const resume = (server, { joined }, more) =>
  joinRaw(server, { type: 'resume', game: joined.game, token: joined.token, ...more });

describe('coming back', () => {
  it('counts a resent move once', async () => {
    const server = await serve();
    const player = await startRaw(server, 'safe');
    expect(await player.ask(move('d', 1))).to.include({ turn: 1, seq: 1 });
    expect(await player.ask(move('d', 1))).to.include({
      code: 'already-applied',
      seq: 1,
      retryable: false,
    });
    expect(await player.ask(move('w', 2))).to.include({ code: 'blocked', seq: 2 });
    expect(await player.ask(move('f', 5))).to.include({ turn: 2, seq: 5 });
    expect(await player.ask(move('f'))).to.include({ turn: 3, seq: 5 });
    const resumed = await resume(server, player);
    expect(resumed.joined).to.include({ role: 'player', seq: 5 });
    expect(await resumed.ask(move('f', 5))).to.include({ code: 'already-applied' });
  });

  it('lets the newer of two connections play, and tells the older', async () => {
    const server = await serve();
    const older = await startRaw(server, 'safe');
    const newer = await resume(server, older);
    expect(await older.next('left')).to.include({ code: 'replaced' });
    expect(await older.ask(move('d', 1))).to.include({ code: 'replaced', seq: 1 });
    expect(await newer.ask(move('d', 1))).to.include({ turn: 1 });
  });

  it('does not let an older tab win the game back by reconnecting', async () => {
    const server = await serve();
    const line = await server.line();
    const older = await line.connect().start('safe');
    line.cut({ stayDown: true });
    const newer = await server.client.resume(older.id, older.token);
    line.restore();
    expect(await rejection(older.move('d'))).to.include({ code: 'replaced' });
    expect(await newer.move('f')).to.include({ turn: 1 });
  });

  it('gives the same game for the same requestId, also when both arrive at once', async () => {
    const server = await serve();
    const sockets = await Promise.all(range(4).map(() => server.socket()));
    const answers = await Promise.all(
      sockets.map((socket) =>
        socket.ask({ type: 'start', level: 'safe', requestId: 'a-long-secret-of-mine' }),
      ),
    );
    const joined = answers.filter(({ type }) => type === 'joined');
    expect(joined).to.have.length(4);
    expect(new Set(joined.map(({ game, token }) => game + token)).size).to.equal(1);
    expect((await http(`${server.url}/api/games`)).body.games).to.have.length(1);
    expect((await startRaw(server, 'safe', { requestId: 'another' })).game).not.to.equal(
      joined[0].game,
    );
  });

  for (const [lost, traffic] of [
    ['the move', 'to-server'],
    ['its answer', 'to-client'],
  ]) {
    it(`applies a move once when ${lost} is lost`, async () => {
      const server = await serve();
      const line = await server.line();
      const player = await line.connect().start('safe');
      const spectator = await server.watch(player.id);
      line.stall(traffic);
      const answer = player.move('d');
      if (traffic === 'to-client') await spectator.untilTurn(1);
      line.cut();
      expect(await answer).to.include({ turn: 1 });
      expect(await player.move('d')).to.include({ turn: 2, seq: 2 });
    });
  }

  it('notices a connection that only looks open, and replaces it', async () => {
    const server = await serve();
    const line = await server.line();
    const player = await line.connect({ quietMs: 100 }).start('safe');
    const states = [];
    player.on('connection', ({ state }) => {
      states.push(state);
      line.restore();
    });
    line.stall();
    expect(await player.move('d')).to.include({ turn: 1 });
    expect(states.slice(0, 2)).to.eql(['reconnecting', 'connected']);
  });

  it('brings a spectator back to the newest board', async () => {
    const server = await serve();
    const [player, line] = [await server.start('safe'), await server.line()];
    const spectator = await line.connect().watch(player.id);
    line.cut({ stayDown: true });
    await player.play('ddf');
    line.restore();
    expect(await spectator.untilTurn(3)).to.eql(player.board);
  });

  it('backs off, with jitter, up to five seconds', () => {
    expect(
      [0, 1, 2, 9].map((failures) => [retryDelay(failures, 0), retryDelay(failures, 1)]),
    ).to.eql([
      [125, 250],
      [250, 500],
      [500, 1000],
      [2500, 5000],
    ]);
  });

  it('drops a peer that answers no pings from the count, and keeps a quiet one that does', async () => {
    const server = await serve({ heartbeatSeconds: 1 });
    const player = await server.start('safe');
    await joinRaw(server, { type: 'watch', game: player.id });
    const dead = await joinRaw(server, { type: 'watch', game: player.id }, { autoPong: false });
    await player.waitFor('audience', ({ spectators }) => spectators === 2);
    await dead.closed;
    expect(await player.waitFor('audience', ({ spectators }) => spectators < 2)).to.include({
      spectators: 1,
    });
  });
});
