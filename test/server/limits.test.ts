import { request } from 'node:http';
import { expect } from 'chai';
import { Allowance, QUOTAS, SIZES } from '../../server/basics/limits.js';
import { time } from '../../server/basics/time.js';
import {
  http,
  joinRaw,
  metric,
  move,
  range,
  rejection,
  serve,
  startRaw,
  until,
  watchRaw,
} from '../support/server.js';

const NEVER_REFILLED = { perSecond: 0.001 };

describe('limits', () => {
  it('let 300 students behind one address start at once, watch and load the page', async () => {
    const server = await serve({ rateLimit: true });
    const games = await Promise.all(range(300).map(() => server.start('classic')));
    await Promise.all(games.map((game) => server.watch(game.id)));
    const lobbies = await Promise.all(range(300).map(() => http(`${server.url}/api/levels`)));
    expect(new Set(games.map(({ id }) => id)).size).to.equal(300);
    expect(lobbies.filter(({ status }) => status !== 200)).to.eql([]);
    expect((await http(`${server.url}/metrics`)).text).not.to.contain('mazecast_refusals_total{');
  });

  it('let a key be held at 30 Hz for an hour, and stop one at 300 Hz', () => {
    const realNow = time.now;
    const passes = (hertz) => {
      const allowance = new Allowance(QUOTAS.messagesPerSocket);
      return range(hertz * 3600).every((press) => {
        time.now = () => (press * 1000) / hertz;
        return allowance.take();
      });
    };
    try {
      expect([passes(30), passes(300)]).to.eql([true, false]);
    } finally {
      time.now = realNow;
    }
  });

  it('tell a client that is too fast, answer every message, and let no move overtake', async () => {
    const player = await startRaw(await serve({ rateLimit: true }), 'safe');
    player.send(...range(1500, 1).map((seq) => move('f', seq)));
    const answers = [];
    while (answers.length < 1500) answers.push(await player.next());
    expect(answers.map(({ seq }) => seq)).to.eql(range(1500, 1));
    const owed = answers.find(({ type }) => type === 'error');
    expect(owed).to.include({ code: 'too-fast', retryable: true });
    expect(owed.seq).to.be.at.least(500);
    expect(
      answers
        .slice(owed.seq)
        .filter(({ code, retryable }) => code !== 'out-of-order' || !retryable),
    ).to.eql([]);
    const board = await until(async () => (await player.ask(move('f', owed.seq))).turn);
    expect(board).to.equal(owed.seq);
  });

  it('make the typed client slow down by itself', async () => {
    const server = await serve({ quotas: { messagesPerSocket: { burst: 3, perSecond: 200 } } });
    expect(await (await server.start('safe')).play('f'.repeat(30))).to.include({ turn: 30 });
    expect(await metric(server, 'mazecast_refusals_total{code="too-fast"}')).to.be.above(0);
  });

  it('close a socket that sends too large a frame, saying why, even with rates lifted', async () => {
    const player = await startRaw(await serve(), 'safe');
    expect(await player.ask('x'.repeat(SIZES.frameBytes + 1))).to.include({ code: 'too-large' });
    expect(await player.closed).to.equal(1009);
  });

  for (const quota of ['gamesPerAddress', 'games']) {
    it(`refuse new games past ${quota}`, async () => {
      const player = await startRaw(
        await serve({ quotas: { [quota]: { burst: 1, ...NEVER_REFILLED } } }),
        'safe',
      );
      expect(await player.ask({ type: 'start', level: 'safe' })).to.include({
        code: 'too-many-games',
        retryable: true,
      });
      expect(await player.ask(move('d'))).to.include({ turn: 1 });
    });
  }

  for (const quota of ['socketsPerAddress', 'sockets']) {
    it(`refuse connections past ${quota}, until one closes`, async () => {
      const server = await serve({ quotas: { [quota]: 2 } });
      const [first] = [await server.socket(), await server.socket()];
      expect((await rejection(server.socket())).message).to.contain('429');
      first.close();
      await until(async () => (await metric(server, 'mazecast_connections')) === 1);
      expect(await (await server.socket()).drain()).to.eql([]);
    });
  }

  it('refuse HTTP requests past their rate, but never the health check', async () => {
    const server = await serve({ quotas: { requestsPerAddress: { burst: 1, ...NEVER_REFILLED } } });
    const statuses = [];
    for (const path of ['api/games', 'api/games', 'healthz'])
      statuses.push((await http(`${server.url}/${path}`)).status);
    expect(statuses).to.eql([200, 429, 200]);
  });

  it('stop a guesser, while a valid token and known codes from the same address still work', async () => {
    const server = await serve({
      trustProxy: ['loopback'],
      quotas: { guessesPerAddress: { burst: 3, ...NEVER_REFILLED } },
    });
    const from = (address) => ({ headers: { 'x-forwarded-for': address } });
    const elsewhere = await joinRaw(server, { type: 'start', level: 'safe' }, from('192.0.2.1'));
    const live = await joinRaw(server, { type: 'start', level: 'safe' }, from('192.0.2.1'));
    const classmate = await startRaw(server, 'safe');
    for (const player of [elsewhere, classmate]) await player.ask(move('q'));

    const guesser = await server.socket();
    const wrongToken = { type: 'resume', game: live.game, token: 'guess' };
    guesser.send({ type: 'watch', game: 'AAAAAA' }, wrongToken, wrongToken, wrongToken, {
      type: 'watch',
      game: elsewhere.game,
    });
    expect((await guesser.drain()).map(({ code }) => code)).to.eql([
      'no-game',
      'bad-token',
      'bad-token',
      'too-many-guesses',
      'too-many-guesses',
    ]);
    expect((await http(`${server.url}/api/games/${elsewhere.game}`)).status).to.equal(429);

    await watchRaw(server, classmate.game);
    await watchRaw(server, live.game);
    await joinRaw(server, { type: 'resume', game: elsewhere.game, token: elsewhere.joined.token });
  });

  it('believe a forwarded address only from a trusted proxy', async () => {
    const quotas = { socketsPerAddress: 1 };
    const twoSockets = async (server) => {
      for (const address of ['192.0.2.1', '192.0.2.2'])
        await server.socket({ headers: { 'x-forwarded-for': address } });
    };
    await twoSockets(await serve({ quotas, trustProxy: ['loopback'] }));
    expect((await rejection(twoSockets(await serve({ quotas })))).message).to.contain('429');
  });

  it('end a game at the turn limit, which is above 20,000', async () => {
    const server = await serve();
    const player = await startRaw(server, 'safe');
    player.send(...range(SIZES.turns + 1).map(() => move('f')));
    const [before, last, refusal] = (await player.drain()).slice(-3);
    expect(before).to.include({ status: 'playing' });
    expect(last).to.include({ status: 'ended', reason: 'turn-limit', turn: 30_000 });
    expect(refusal).to.include({ code: 'game-over' });
    expect((await server.client.api.replay(player.game)).outcome).to.eql({
      status: 'ended',
      reason: 'turn-limit',
      turn: 30_000,
    });
  });

  describe('on origins', () => {
    it('refuse a page of another origin with 403, and let in our own and programs', async () => {
      const server = await serve();
      for (const origin of ['http://other.example', 'http://127.0.0.1:1', 'null']) {
        expect((await rejection(server.socket({ origin }))).message, origin).to.contain('403');
      }
      await server.socket({ origin: server.url });
      await server.socket();
    });

    it('let in an origin that is allowed, by socket and by HTTP', async () => {
      const server = await serve({ allowOrigins: ['http://course.example/'] });
      await server.socket({ origin: 'http://course.example' });
      const get = (origin) =>
        new Promise((resolve) =>
          request(`${server.url}/api/levels`, { headers: { origin } }, (response) =>
            resolve(response.resume()),
          ).end(),
        );
      expect((await get('http://course.example')).headers).to.include({
        'access-control-allow-origin': 'http://course.example',
      });
      expect((await get('http://other.example')).statusCode).to.equal(403);
    });
  });
});
