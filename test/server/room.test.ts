// With the default limits, from one address: what one client does must not lock the others out.
import { Agent, get, request } from 'node:http';
import { expect } from 'chai';
import { QUOTAS } from '../../server/basics/limits.js';
import { MemoryStore } from '../../server/store/memory.js';
import { drawLevel, startGame } from '../../shared/index.js';
import { afterTest } from '../support/cleanup.js';
import { CROWDED_FLOOR } from '../support/costly-levels.js';
import { SAFE_MAZE } from '../support/levels.js';
import { http, joinRaw, range, rejection, serve, startRaw, until } from '../support/server.js';

/** The default bursts, which no waiting refills. */
const quotas = Object.fromEntries(
  Object.entries(QUOTAS)
    .filter(([name]) => /^(games|guesses|uploads|controls)/.test(name))
    .map(([name, { burst }]) => [name, { burst, perSecond: 0.001 }]),
);
const room = (more) =>
  serve({
    quotas: { ...quotas, messagesPerSocket: { burst: 1e4, perSecond: 1 }, ...more?.quotas },
    store: more?.store ?? new MemoryStore(),
    levels: more?.levels,
  });
const codesOf = (messages) =>
  messages.filter(({ type }) => type === 'error').map(({ code }) => code);
const joinAll = (server, code, count) =>
  Promise.all(
    range(count).map((n) => joinRaw(server, { type: 'start', class: code, name: `S${n}` })),
  );
const WRONG = { type: 'start', class: 'XXXXXXX', name: 'Eve' };

/** A class that this server has not heard of, as after a restart. */
async function restartedWithClass(more) {
  const store = new MemoryStore();
  const first = await serve({ store });
  const made = await first.client.api.createClass('Room');
  await first.close();
  return { ...made, store, server: await room({ store, ...more }) };
}

describe('a room behind one address', () => {
  describe('beside a guesser', () => {
    it('joins with the right code, which the guesser cannot tell from a wrong one', async () => {
      const { server, code } = await restartedWithClass();
      const guesser = await server.socket();
      guesser.send(...range(400).map(() => WRONG));
      const codes = codesOf(await guesser.drain());
      expect(codes.lastIndexOf('no-class')).to.equal(99);
      expect(codes.at(-1)).to.equal('too-many-guesses');

      expect(await joinAll(server, code, 30)).to.have.length(30);
      expect(await (await server.socket()).ask(WRONG)).to.include({ code: 'no-class' });
      expect(await guesser.ask({ ...WRONG, class: code })).to.eql(await guesser.ask(WRONG));
    });

    it('lets in a student who has mistyped, however often they retry @long', async () => {
      const drained = { quotas: { guessesPerAddress: { burst: 0, perSecond: 0.001 } } };
      const { server, code } = await restartedWithClass(drained);
      const student = await server.socket();
      await student.ask(WRONG);
      expect(await student.ask({ ...WRONG, class: code })).to.include({ code: 'too-many-guesses' });
      await until(async () => (await student.ask({ ...WRONG, class: code })).type === 'joined');
    });

    it('joins a class that is in use, though the guesser has many connections', async () => {
      const drained = { quotas: { guessesPerAddress: { burst: 2, perSecond: 0.001 } } };
      const { server, code, store } = await restartedWithClass(drained);
      const old = await serve({ store }).then(({ client }) => client.api.createClass('Last year'));
      await store.setLastUse(`class:${old.code}`, {
        activeAt: Date.now() - 25 * 3600_000,
        listed: false,
      });
      const askAfresh = async (request) => (await server.socket()).ask(request);
      for (const expected of ['no-class', 'no-class', 'too-many-guesses'])
        expect(await askAfresh(WRONG)).to.include({ code: expected });

      expect(await joinAll(server, code, 30)).to.have.length(30);
      expect(await askAfresh({ ...WRONG, class: old.code })).to.include({
        code: 'too-many-guesses',
      });
    });
  });

  describe('beside a client that starts games', () => {
    it('can still start its own, and that client gets as many as ever @long', async () => {
      const server = await room();
      const greedy = await server.socket();
      greedy.send(...range(1600).map(() => ({ type: 'start', level: 'safe' })));
      expect(codesOf(await greedy.drain())).to.eql(Array(100).fill('too-many-games'));
      expect(await Promise.all(range(30).map(() => startRaw(server, 'safe')))).to.have.length(30);
    });

    it('joins a class and begins each round, even when the address has no games left', async () => {
      const server = await room({ quotas: { gamesPerAddress: { burst: 0, perSecond: 0.001 } } });
      const { code, key } = await server.client.api.createClass('Room');
      const students = await joinAll(server, code, 30);
      await server.client.api.control(code, key, { action: 'start-round', level: 'safe' });
      const start = async (student) => {
        student.send({ type: 'start', class: code });
        return codesOf(await student.drain());
      };
      expect((await Promise.all(students.map(start))).flat()).to.eql([]);
      expect(await start(students[0])).to.eql(['too-many-games']);
    });

    it('counts a game on a huge board as several, in a class too', async () => {
      const server = await room({
        levels: { crowded: CROWDED_FLOOR },
        quotas: { gamesPerAddress: { burst: 5, perSecond: 0.001 } },
      });
      const { code } = await server.client.api.createClass('Room');
      const refusal = await rejection(server.start('crowded', { class: code, name: 'Ada' }));
      expect(refusal).to.include({ code: 'too-many-games' });
      await server.start('safe');
    });
  });

  it('lets 1,000 students join and then begin a round, twice @long', async () => {
    const server = await serve({ rateLimit: true });
    const { code, key } = await server.client.api.createClass('Hall');
    const students = await joinAll(server, code, 1000);
    for (const level of ['safe', 'pen']) {
      await server.client.api.control(code, key, { action: 'start-round', level });
      for (const student of students) student.send({ type: 'start', class: code });
      const answers = (await Promise.all(students.map((student) => student.drain()))).flat();
      expect(
        answers.filter((each) => each.type === 'joined' && each.level === level),
      ).to.have.length(1000);
    }
  });

  it('gives 300 students a proved maze each @long', async () => {
    const server = await serve({ rateLimit: true, seed: null });
    const games = await Promise.all(range(300).map(() => server.start('random-dragon')));
    expect(new Set(games.map(({ board }) => board.rows.join())).size).to.equal(300);
    for (const { board } of games.slice(0, 40)) {
      const { ruleset, state } = startGame(drawLevel(board.rows.join('\n')), { seed: '' }).value;
      expect(ruleset.odds.chance(ruleset.odds.solve(state, 0.9), state)).to.be.at.least(0.9);
    }
  });

  it('can still upload and make a class beside a client that uploads without end', async () => {
    const server = await room({ quotas: { uploadsPerAddress: { burst: 60, perSecond: 0.001 } } });
    const large = { files: [{ name: 'maze.txt', content: SAFE_MAZE + '\n'.repeat(200_000) }] };
    const answers = [];
    while (answers.length < 6)
      answers.push(await http(`${server.url}/api/levels`, { json: large }));
    expect(answers[0].status).to.equal(201);
    expect(answers.at(-1).body).to.include({ code: 'too-fast' });
    await server.client.api.createClass('Room');
    const small = JSON.stringify({ files: [{ name: 'maze.txt', content: SAFE_MAZE }] });
    const fresh = await new Promise((resolve) =>
      request(`${server.url}/api/levels`, { agent: false, method: 'POST' }, resolve).end(small),
    );
    expect(fresh.resume().statusCode).to.equal(201);
  });

  it('keeps its places in a class, beside a socket that takes name after name', async () => {
    const server = await room();
    const { code } = await server.client.api.createClass('Room');
    const greedy = await server.socket();
    greedy.send(
      ...range(110).map((number) => ({ type: 'start', class: code, name: `x${number}` })),
    );
    expect(codesOf(await greedy.drain())).to.eql(Array(10).fill('too-fast'));
    await joinAll(server, code, 3);
  });

  it('can still ask beside a connection that asks without end', async () => {
    const server = await room({ quotas: { requestsPerAddress: { burst: 100, perSecond: 0.001 } } });
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    afterTest(() => agent.destroy());
    const ask = (through) =>
      new Promise((resolve) =>
        get(`${server.url}/api/games`, { agent: through }, (response) =>
          resolve(response.resume().statusCode),
        ),
      );
    expect((await Promise.all(range(150).map(() => ask(agent)))).indexOf(429)).to.equal(50);
    expect(await ask(false)).to.equal(200);
    await startRaw(server, 'safe');
  });

  it('charges each control to its class, by the games that it changes, and to no other', async () => {
    const server = await room({ quotas: { controlsPerClass: { burst: 250, perSecond: 0.001 } } });
    const { api } = server.client;
    const roundsAllowed = async (students) => {
      const { code, key } = await api.createClass('Room');
      await joinAll(server, code, students);
      for (let rounds = 0; ; rounds++) {
        const round = { action: 'start-round', level: 'safe' };
        const refusal = await api.control(code, key, round).catch((error) => error);
        if (refusal) return [rounds, refusal.code];
      }
    };
    expect(await roundsAllowed(30)).to.eql([1, 'too-fast']);
    expect(await roundsAllowed(0)).to.eql([2, 'too-fast']);
  });

  describe('with short request ids', () => {
    it('shares no game between two connections, and repeats one on the same connection', async () => {
      const server = await serve();
      const requestId = '123456789012345';
      const [first, second] = [
        await startRaw(server, 'safe', { requestId }),
        await startRaw(server, 'safe', { requestId }),
      ];
      expect(second.game).not.to.equal(first.game);
      const { game, token } = first.joined;
      expect(await first.ask({ type: 'start', level: 'safe', requestId })).to.include({
        game,
        token,
      });
    });

    it("gives no student's token away", async () => {
      const server = await serve();
      const { code, key } = await server.client.api.createClass('Room');
      const start = { type: 'start', class: code, name: 'Ada', requestId: '742' };
      const ada = await joinRaw(server, start);
      await server.client.api.control(code, key, { action: 'set', locked: true });
      const thief = await server.socket();
      expect(await thief.ask(start)).to.include({ code: 'name-taken' });
      expect(await thief.ask({ ...start, name: 'Eve' })).to.include({ code: 'class-locked' });
      ada.send(start);
      const again = (await ada.drain()).find(({ type }) => type === 'joined');
      expect(again).to.include({ game: ada.game, student: ada.joined.student });
    });
  });

  it('counts a forwarded address once, whatever its port', async () => {
    const server = await serve({
      trustProxy: ['loopback', '10.0.0.0/8'],
      quotas: { socketsPerAddress: 1 },
    });
    const from = (address) => server.socket({ headers: { 'x-forwarded-for': address } });
    for (const [first, second] of [
      ['192.0.2.1:5001', '192.0.2.1:5002'],
      ['[2001:db8::1]:5001', '2001:db8::1'],
      ['192.0.2.2:1, 10.0.0.1:80', '192.0.2.2:2, 10.0.0.2:80'],
    ]) {
      await from(first);
      expect((await rejection(from(second))).message, second).to.contain('429');
    }
  });
});
