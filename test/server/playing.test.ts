import { expect } from 'chai';
import { assertBoard } from '../../cli/testing/index.js';
import { CLASSIC_ROUTE, SAFE_ROUTE, seedThat, shipped } from '../support/levels.js';
import { http, move, range, serve, startRaw, watchRaw } from '../support/server.js';

const boardsOf = (socket) => socket.received.filter(({ type }) => type === 'board');

describe('playing over a socket', () => {
  it('answers start with joined and the board of turn 0', async () => {
    const { joined, first } = await startRaw(await serve(), 'safe');
    expect(joined).to.include({ role: 'player', seq: 0, level: 'safe' });
    expect(joined.token).to.have.length.above(21);
    expect(first).to.deep.include({
      game: joined.game,
      turn: 0,
      status: 'playing',
      events: [],
      legal: ['d', 'f', 'q'],
    });
    assertBoard(first, ['+-----+-+', '|h P F|D|', '+-----+-+']);
  });

  it('sends the player and every spectator the same boards, to a win on classic', async () => {
    const server = await serve();
    const player = await startRaw(server, 'classic', {
      seed: seedThat('won', await shipped('classic'), CLASSIC_ROUTE),
    });
    const spectators = await Promise.all(range(3).map(() => watchRaw(server, player.game)));
    player.send(...[...CLASSIC_ROUTE].map((key) => move(key)));
    await player.drain();
    expect(boardsOf(player).map(({ turn }) => turn)).to.eql(range(72));
    expect(boardsOf(player).at(-1).status).to.equal('won');
    for (const spectator of spectators) {
      await spectator.drain();
      expect(boardsOf(spectator)).to.eql(boardsOf(player));
    }
  });

  it('gives spectators who arrive in mid-flow the current board, and then every turn', async () => {
    const server = await serve();
    const player = await server.start('pen');
    const playing = player.play('f'.repeat(300));
    const spectators = [];
    for (const turn of [1, 40, 120]) {
      await player.untilTurn(turn);
      spectators.push(await watchRaw(server, player.id));
    }
    await playing;
    for (const spectator of spectators) {
      await spectator.drain();
      const from = spectator.first.turn;
      expect(from).to.be.above(0);
      expect(boardsOf(spectator).map(({ turn }) => turn)).to.eql(range(301 - from, from));
    }
  });

  it('answers in the order of the requests, also when they are sent without waiting', async () => {
    const socket = await (await serve()).socket();
    socket.send(
      move('d'),
      { type: 'start', level: 'safe' },
      move('d'),
      move('w'),
      '{',
      move('x'),
      move('d'),
    );
    const answers = (await socket.drain()).map(
      (message) => message.code ?? message.turn ?? message.type,
    );
    expect(answers).to.eql(['not-joined', 'joined', 0, 1, 'blocked', 'bad-json', 'unknown-key', 2]);
  });

  it('tells only the sender of a refused move', async () => {
    const server = await serve();
    const player = await startRaw(server, 'safe');
    const spectator = await watchRaw(server, player.game);
    expect(await player.ask(move('w'))).to.eql({
      type: 'error',
      code: 'blocked',
      message: 'There is a wall that way.',
      retryable: false,
    });
    expect(
      (await spectator.drain()).filter(({ type }) => type !== 'audience' && type !== 'odds'),
    ).to.eql([]);
  });

  it('lets only the holder of the token move', async () => {
    const server = await serve();
    const player = await startRaw(server, 'safe');
    const other = await startRaw(server, 'safe');
    const spectator = await watchRaw(server, player.game);
    expect(await spectator.ask(move('d'))).to.include({ code: 'not-player' });
    expect(await spectator.ask({ type: 'again' })).to.include({ code: 'not-player' });
    expect(
      await spectator.ask({ type: 'resume', game: player.game, token: other.joined.token }),
    ).to.include({ code: 'bad-token' });
    expect(await other.ask({ ...move('d'), game: player.game })).to.include({ code: 'wrong-game' });
    expect(await player.ask({ ...move('d'), game: player.game.toLowerCase() })).to.include({
      turn: 1,
    });
    expect(await spectator.next()).to.include({ turn: 1 });
  });

  it("keeps a live game's seed and token from spectators, by socket and by HTTP", async () => {
    const server = await serve();
    const player = await startRaw(server, 'pen', { seed: 'the-secret-seed' });
    const spectator = await watchRaw(server, player.game);
    await player.ask(move('f'));
    await spectator.drain();
    const paths = [
      'api/games',
      `api/games/${player.game}`,
      `api/games/${player.game}/replay`,
      `watch/${player.game}`,
      'metrics',
    ];
    const pages = await Promise.all(paths.map((path) => http(`${server.url}/${path}`)));
    const seen = JSON.stringify(spectator.received) + pages.map(({ text }) => text).join();
    expect(seen)
      .to.contain(player.game)
      .and.not.contain('the-secret-seed')
      .and.not.contain(player.joined.token);
    expect(pages[2]).to.deep.nested.include({ status: 409, 'body.code': 'still-playing' });
  });

  it('gives each game a fresh seed of at least 128 bits', async () => {
    const server = await serve({ seed: null });
    const game = await server.start('safe');
    const seeds = [];
    for (let round = 0; round < 2; round++) {
      await game.move('q');
      seeds.push((await server.client.api.replay(game.id)).seed);
      await game.again();
    }
    expect(seeds[0])
      .to.match(/^[a-z\d]{24}$/i)
      .and.not.equal(seeds[1]);
  });

  it('makes short codes without look-alikes, and takes them in either case', async () => {
    const server = await serve();
    const socket = await server.socket();
    socket.send(...range(200).map(() => ({ type: 'start', level: 'safe' })));
    const codes = (await socket.drain())
      .filter(({ type }) => type === 'joined')
      .map(({ game }) => game);
    expect(new Set(codes).size).to.equal(200);
    for (const code of codes) expect(code).to.match(/^[^0O1IL2Z5S8BUVa-z]{6}$/);
    expect((await watchRaw(server, codes[0].toLowerCase())).game).to.equal(codes[0]);
    expect((await server.client.api.game(codes[0].toLowerCase())).game).to.equal(codes[0]);
  });

  it('leaves the previous game on joining another', async () => {
    const server = await serve();
    const [first, second] = [await server.start('safe'), await server.start('safe')];
    const spectator = await watchRaw(server, first.id);
    await spectator.ask({ type: 'watch', game: second.id });
    await first.move('d');
    await second.move('f');
    const boards = (await spectator.drain()).filter(({ type }) => type === 'board');
    expect(boards.map(({ game, turn }) => [game, turn])).to.eql([
      [second.id, 0],
      [second.id, 1],
    ]);
  });

  it('plays as many floors as were asked for', async () => {
    const server = await serve();
    expect(await (await server.start({ level: 'tower', floors: 1 })).play('dd')).to.include({
      status: 'won',
    });
    expect(await (await server.start('tower')).play('ddudd')).to.include({
      status: 'won',
      turn: 5,
      floor: 2,
    });
  });

  it('counts spectators as they come and go', async () => {
    const server = await serve();
    const player = await server.start('safe');
    const spectators = await Promise.all(range(3).map(() => server.watch(player.id)));
    await player.waitFor('audience', ({ spectators }) => spectators === 3);
    spectators[0].close();
    expect(
      await spectators[1].waitFor('audience', ({ spectators }) => spectators === 2),
    ).to.include({ game: player.id });
  });

  describe('again', () => {
    it('takes the audience along, and leads an old link on', async () => {
      const server = await serve();
      const player = await server.start({ level: 'safe', name: 'Ada', diagonal: true });
      const [old, spectator] = [player.id, await server.watch(player.id)];
      await player.play(SAFE_ROUTE);
      await player.again();
      await player.move('d');
      expect(player.joined).to.deep.include({
        name: 'Ada',
        options: { floors: 1, diagonal: true },
      });
      for (const watcher of [spectator, await server.watch(old)]) {
        expect(
          await watcher.waitFor('board', ({ game, turn }) => game !== old && turn === 1),
        ).to.eql(player.board);
      }
    });

    it('is refused during a game, and gives the same game when asked twice', async () => {
      const server = await serve();
      const player = await startRaw(server, 'safe');
      expect(await player.ask({ type: 'again' })).to.include({ code: 'still-playing' });
      await player.ask(move('q'));
      const next = await player.ask({ type: 'again' });
      const retry = await server.client.resume(player.game, player.joined.token);
      await retry.again();
      expect(retry.joined).to.include({ game: next.game, token: next.token });
    });
  });

  describe('a bad message', () => {
    const cases = [
      ['not json', 'bad-json', 'not valid JSON'],
      ['[]', 'bad-json', 'not an object'],
      [Buffer.from('{"type":"move","key":"d"}'), 'bad-json', 'text frame'],
      [{ type: 'dance' }, 'bad-message', 'start, watch'],
      [{ type: 'move' }, 'bad-message', '"key": expected string, but it is missing'],
      [move('d', 0), 'bad-message', '"seq"'],
      [{ type: 'start', level: 'safe', seed: 7 }, 'bad-message', '"seed"'],
      [{ type: 'start', level: 'safe', name: 'a\x1b[2Jb' }, 'bad-message', 'control characters'],
      [{ type: 'start', level: '../levels/classic' }, 'no-level', 'Try one of: classic'],
      [{ type: 'start', level: '__proto__' }, 'no-level', '__proto__'],
      [{ type: 'start', level: 'tower', floors: 3 }, 'bad-options', '2 floors'],
      [{ type: 'watch', game: 'NOSUCH' }, 'no-game', 'no game'],
    ];
    for (const [message, code, cause] of cases) {
      it(`gets ${code} (${cause}), and changes nothing`, async () => {
        const player = await startRaw(await serve(), 'safe');
        const error = await player.ask(message);
        expect(error).to.include({ type: 'error', code, retryable: false });
        expect(error.message).to.contain(cause);
        expect(await player.ask(move('d'))).to.include({ game: player.game, turn: 1 });
      });
    }
  });
});
