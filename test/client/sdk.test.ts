import { expect } from 'chai';
import { assertBoard, diffBoards, startTestServer } from '../../cli/testing/index.js';
import { connect, parseLink } from '../../client/sdk/index.js';
import { openClass } from '../support/classes.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { finish, launch } from '../support/programs.js';
import { rejection, serve } from '../support/server.js';

describe('the typed client', () => {
  it('gives a board with data for a bot, or a coded refusal', async () => {
    const game = await (await serve()).start('tower');
    expect(await game.move('d')).to.deep.include({
      player: { row: 1, col: 2 },
      monsters: [{ row: 1, col: 5 }],
      inventory: { keys: 1, apples: 0 },
    });
    expect(await game.move('f')).to.include({ type: 'error', code: 'unknown-key' });
    expect(await rejection(game.play('dx'))).to.include({
      name: 'MazecastError',
      code: 'unknown-key',
    });
  });

  it('keeps moves in order when they are not awaited one by one', async () => {
    const game = await (await serve()).start('safe');
    const answers = await Promise.all([...'dwddd'].map((key) => game.move(key)));
    expect(answers.map((answer) => answer.code ?? answer.turn)).to.eql([1, 'blocked', 2, 3, 4]);
  });

  it('reads every board with for await, to the end of the game', async () => {
    const server = await serve();
    const game = await server.start('safe');
    const turns = [];
    for await (const board of game) {
      turns.push(board.turn);
      if (board.status === 'playing') await game.move('d');
    }
    expect(turns).to.eql([0, 1, 2, 3, 4]);
  });

  it("reads a class's boards with for await", async () => {
    const room = await openClass(await serve());
    await (await room.join('Ada')).play(SAFE_ROUTE);
    let last;
    for await (last of room.wall) if (last.status === 'won') room.wall.close();
    expect(last).to.include({ turn: 4 });
  });

  it('times out, saying what it waited for, and then plays on without losing or doubling a move', async () => {
    const server = await serve();
    const line = await server.line();
    const game = await line.connect().start('safe');
    const spectator = await server.watch(game.id);
    line.stall('to-client');
    const failure = await rejection(game.move('d', { timeoutMs: 50 }));
    expect(failure).to.include({
      code: 'timeout',
      message: 'Waited 50 ms for an answer to move. The game is at turn 0 (playing).',
    });
    await spectator.untilTurn(1);
    line.restore();
    expect(await game.move('f')).to.include({ turn: 2 });
  });

  it('obeys an AbortSignal, and sends nothing once it is aborted', async () => {
    const server = await serve();
    const game = await server.start('safe');
    const controller = new AbortController();
    const { signal } = controller;
    const boards = game.boards({ signal });
    await boards.next();
    const waits = [game.untilTurn(9, { signal }), boards.next()].map(rejection);
    controller.abort(new Error('Enough.'));
    const later = [
      game.move('d', { signal }),
      server.client.watch(game.id, { signal }),
      server.client.api.levels({ signal }),
    ].map(rejection);
    for (const error of await Promise.all([...waits, ...later]))
      expect(error.message).to.equal('Enough.');
    expect(await game.move('f')).to.include({ turn: 1 });
  });

  it('fails what is waiting when it is closed, or loses its line with reconnection off', async () => {
    const server = await serve();
    const line = await server.line();
    const games = [
      await server.start('safe'),
      await line.connect({ reconnect: false }).start('safe'),
    ];
    const waits = games.map((game) => rejection(game.untilOver()));
    games[0].close();
    line.cut();
    expect((await Promise.all(waits)).map(({ code }) => code)).to.eql(['closed', 'closed']);
  });

  it('takes an address in any usual form', () => {
    const urls = ['host:3000/maze', 'http://host:3000/maze/', 'ws://host:3000/maze/ws'].map(
      (address) => connect(address).api.url,
    );
    expect(new Set(urls)).to.eql(new Set(['http://host:3000/maze']));
    expect(parseLink('https://host/maze/replay/K7MP4Q?turn=3')).to.eql({
      server: 'https://host/maze',
      game: 'K7MP4Q',
    });
    expect(() => connect('ftp://host')).to.throw("not a server's address");
  });
});

describe('the test kit', () => {
  it('shows both boards, and marks the squares that differ', () => {
    expect(diffBoards(['####', '#P #'], '\n   ####\n   # P#\n').split('\n')).to.eql([
      'The boards differ at (1, 1), (1, 2):',
      '',
      '  expected   actual     differences',
      '  ####       ####       ....',
      '  # P#       #P #       .^^.',
    ]);
    expect(() => assertBoard({ rows: ['#P#'] }, '#P#\n###')).to.throw('(1, 0)');
    expect(() => assertBoard({ code: 'blocked', message: 'A wall.' }, '#')).to.throw(
      'the error blocked',
    );
  });

  it('says what is wrong with the usual slips', async () => {
    const server = await serve();
    const game = await server.start('tower', { floors: 1 });
    expect(() => assertBoard(game.play('dd'), '#')).to.throw('"await" missing');
    expect(() => server.client.watch(game)).to.throw('Give game.id');
    expect(() => server.client.resume(game, game.token)).to.throw('Give game.id');
    const position = {};
    position.player = position;
    expect(() => server.client.start({ level: 'safe', position })).to.throw('circular');
    expect((await rejection((await server.watch(game)).untilTurn(9))).message).to.contain(
      'won at turn 2',
    );
  });

  it('plays the same game every time', async () => {
    const boards = await Promise.all(
      [1, 2].map(async () => (await (await serve()).start('pen')).play('f'.repeat(40))),
    );
    expect(boards[0].rows).to.eql(boards[1].rows);
  });

  it('names the mistake in a drawn level', async () => {
    expect((await rejection(startTestServer({ levels: { mine: '|h?PF|D|' } }))).message).to.contain(
      'mine (drawn):1:3: "?" is not a tile',
    );
  });

  it('leaves no handle open, whatever was left running', async () => {
    const script = `
      import { startTestServer } from 'mazecast/testing';
      const before = process.getActiveResourcesInfo();
      const server = await startTestServer();
      const line = await server.line();
      const game = await line.connect().start('random-dragon', { timeoutMs: 20_000 });
      await Promise.all([server.watch(game.id), server.socket(), server.client.api.games()]);
      line.stall();
      game.move('f').catch(() => {});
      await server.close();
      setImmediate(() => setImmediate(() => console.log(process.getActiveResourcesInfo().filter((kind) => !before.includes(kind) && kind !== 'Immediate'))));`;
    expect(await finish(launch(process.execPath, ['--input-type=module', '-e', script]))).to.eql({
      status: 0,
      stdout: '[]\n',
      stderr: '',
    });
  });
});
