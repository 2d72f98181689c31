import { expect } from 'chai';
import { openClass } from '../support/classes.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { move, range, rejection, serve, startRaw, watchRaw } from '../support/server.js';

describe("a raw socket's request", () => {
  it('gets its own answer, whatever is unread', async () => {
    const socket = await (await serve()).socket();
    socket.send({ type: 'move', key: 'd' });
    expect(await socket.request({ type: 'start', level: 'safe' })).to.include({ type: 'joined' });
    expect(await socket.request(move('x'))).to.include({ code: 'unknown-key' });
    socket.send(move('d'), move('w'));
    expect(await socket.request(move('d'))).to.include({ type: 'board', turn: 2 });
    expect(await socket.request({ type: 'ping', id: 4 })).to.eql({ type: 'pong', id: 4 });
    expect(await socket.request({ type: 'allow-audience', open: false })).to.equal(undefined);
    const rest = (await socket.drain()).filter(({ type }) => type !== 'audience');
    expect(rest.map((each) => each.code ?? each.turn)).to.eql(['not-joined', 0, 1, 'blocked']);
    expect(socket.received.filter(({ type }) => type === 'pong')).to.have.length(2);
  });

  it('keeps apart requests that are under way together, malformed ones too', async () => {
    const socket = await startRaw(await serve(), 'safe');
    const requests = [move('d'), '{', Buffer.of(1), { type: 'fly' }, '{"type":"move","key":"d"}'];
    const answers = await Promise.all(requests.map((each) => socket.request(each)));
    expect(answers.map((each) => each.code ?? each.turn)).to.eql([
      1,
      'bad-json',
      'bad-json',
      'bad-message',
      2,
    ]);
  });

  it('does not take the refusal of a hidden ping for the answer', async () => {
    const server = await serve({ quotas: { messagesPerSocket: { burst: 3, perSecond: 5 } } });
    const player = await startRaw(server, 'safe');
    const spectator = await watchRaw(server, player.game);
    expect(await player.request(move('d'))).to.include({ turn: 1 });
    expect(await spectator.request({ type: 'vote', key: 'd' })).to.equal(undefined);
  });

  it('gets the refusal when it is itself over the rate limit', async () => {
    const server = await serve({ quotas: { messagesPerSocket: { burst: 1, perSecond: 0.001 } } });
    const player = await startRaw(server, 'safe');
    expect(await player.request(move('d', 1))).to.include({ code: 'too-fast', seq: 1 });
  });

  it('fails if the socket closes in place of an answer', async () => {
    const socket = await (await serve()).socket();
    expect((await rejection(socket.request('x'.repeat(2_000_000)))).message).to.contain(
      'The socket closed before any answer',
    );
  });

  it('leaves ask as it was, but for a ping with nothing unread', async () => {
    const socket = await (await serve()).socket();
    await socket.ask({ type: 'start', level: 'safe' });
    expect(await socket.ask({ type: 'ping', id: 1 })).to.include({ type: 'board', turn: 0 });
    expect(await socket.ask({ type: 'ping', id: 2 })).to.eql({ type: 'pong', id: 2 });
    expect(await socket.ask({ type: 'ping' })).to.eql({ type: 'pong' });
  });
});

const PLAYERS = {
  'the typed client': async (server, level) => {
    const game = await server.start(level);
    return { game, id: game.id, press: (key) => game.move(key), again: () => game.again() };
  },
  'a raw socket': async (server, level) => {
    const game = await startRaw(server, level);
    const again = () => game.request({ type: 'again' });
    return { game, id: game.game, press: (key) => game.request(move(key)), again };
  },
};

for (const [kind, start] of Object.entries(PLAYERS)) {
  describe(`exact waits of ${kind}`, () => {
    it('give the board of one turn, past or future, in the current game', async () => {
      const { game, press, again } = await start(await serve(), 'safe');
      const [second, ninth] = [game.boardAt(2), rejection(game.boardAt(9))];
      const boards = [];
      for (const key of SAFE_ROUTE) boards.push(await press(key));
      expect([await game.boardAt(1), await second]).to.eql(boards.slice(0, 2));
      expect((await ninth).message).to.contain('won at turn 4');
      await again();
      const first = game.boardAt(1);
      expect(await press('f')).to.equal(await first);
    });

    it('refuse a turn that cannot be', async () => {
      const { game } = await start(await serve(), 'safe');
      for (const turn of [-1, 0.5, '0', undefined])
        expect((await rejection(game.boardAt(turn))).message).to.contain('whole number');
    });

    it('give the next message of a type, and no earlier one', async () => {
      const { game, press } = await start(await serve(), 'safe');
      await press('x');
      const waits = [game.waitForNext('error'), game.waitForNext('board', ({ turn }) => turn > 1)];
      for (const key of 'dwdd') await press(key);
      expect((await Promise.all(waits)).map((each) => each.code ?? each.turn)).to.eql([
        'blocked',
        2,
      ]);
    });

    it('reject with what their test throws, and play goes on', async () => {
      const { game, press } = await start(await serve(), 'safe');
      const failure = rejection(game.waitForNext('board', ({ turn }) => expect(turn).to.equal(7)));
      expect(await press('d')).to.include({ turn: 1 });
      expect(await failure).to.include({ name: 'AssertionError', actual: 1 });
    });
  });
}

describe('the board of one turn', () => {
  it('is refused if the connection joined after it, while untilTurn still gives the newest', async () => {
    const server = await serve();
    const game = await server.start('safe');
    await game.play('ddd');
    const spectator = await server.watch(game);
    expect((await rejection(spectator.boardAt(1))).message).to.contain('missed turn 1');
    expect(await spectator.untilTurn(1)).to.include({ turn: 3 });
  });

  it('is kept for a thousand turns', async () => {
    const socket = await startRaw(await serve(), 'safe');
    socket.send(...range(1000).map(() => move('f')));
    await socket.boardAt(1000);
    expect(await socket.boardAt(1)).to.include({ turn: 1 });
    expect(await rejection(socket.boardAt(0))).to.include({ code: 'not-found' });
  });
});

describe('an assertion inside a released wait', () => {
  it('rejects waitFor, for a known message and for a later one', async () => {
    const game = await (await serve()).start('safe');
    const failures = [0, 1].map((turn) =>
      rejection(game.waitFor('board', (board) => void expect(board.turn).not.to.equal(turn))),
    );
    await game.play('dd');
    expect((await Promise.all(failures)).map(({ actual }) => actual)).to.eql([0, 1]);
  });

  it('rejects untilStudent', async () => {
    const room = await openClass(await serve());
    const failure = rejection(room.wall.untilStudent(({ name }) => expect(name).to.equal('Bo')));
    await room.join('Ada');
    expect(await failure).to.include({ actual: 'Ada' });
  });
});

describe('a slip that would let a test pass wrongly', () => {
  it('is refused where the test of a wait is async', async () => {
    const server = await serve();
    const [game, socket, room] = [
      await server.start('safe'),
      await server.socket(),
      await openClass(server),
    ];
    await socket.request({ type: 'watch', game: game.id });
    const never = () => Promise.resolve(false);
    const failures = [
      game.waitFor('board', never),
      game.waitForNext('board', never),
      socket.waitForNext('board', never),
      room.wall.untilStudent(never),
    ].map(rejection);
    await game.move('d');
    await room.join('Ada');
    for (const { message } of await Promise.all(failures))
      expect(message).to.contain('cannot be async');
    expect(() => game.waitForNext('board', { timeoutMs: 5 })).to.throw('A test is a function');
  });

  it('is refused where a delay is given in another way', async () => {
    const server = await serve();
    for (const options of [100, { delay: 100 }])
      expect((await rejection(server.line(options))).message).to.contain('{ delayMs: 50 }');
  });

  it("gets no board of the game before, while a start's answer is on its way", async () => {
    const socket = await (await serve()).socket();
    const { game } = await socket.request({ type: 'start', level: 'safe' });
    socket.send({ type: 'start', level: 'classic' });
    expect((await socket.boardAt(0)).game).not.to.equal(game);
  });
});
