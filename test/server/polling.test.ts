import { expect } from 'chai';
import { liftedQuotas, SIZES } from '../../server/basics/limits.js';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { startFilter } from '../support/filter.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import {
  boardsOf,
  connectTo,
  http,
  metric,
  move,
  range,
  rejection,
  serve,
  until,
} from '../support/server.js';

const overHttp = (url) => connectTo(url, { transport: 'http' });

/** The routes as the protocol's page describes them. */
async function openByHand({ url }) {
  const { key } = (await http(`${url}/api/connection`, { method: 'POST' })).body;
  const post = (path, json, more) => http(`${url}/api/connection/${path}`, { key, json, ...more });
  return {
    key,
    send: (number, ...messages) =>
      post('send', { number, messages: messages.map((each) => JSON.stringify(each)) }),
    fetch: (number, waitMs = 10_000, more = {}) => post('fetch', { number, waitMs }, more),
  };
}

const typesIn = ({ text }) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).type);

/** Plays, watches, votes, joins a class and follows its wall. */
async function holdLesson(client) {
  const { code, key } = await client.api.createClass('Lab');
  const wall = await client.monitor(code, key);
  const player = await client.start({ class: code, name: 'Zoë', level: 'safe' });
  const spectator = await client.watch(player.id);
  expect(await spectator.vote('d')).to.equal(undefined);
  await player.waitFor('audience', ({ votes }) => votes.d === 1);
  await player.play(SAFE_ROUTE);
  expect(await spectator.untilOver()).to.eql(player.board);
  const tile = await wall.untilStudent((_, board) => board?.status === 'won');
  expect([tile.name, wall.boardOf(tile)]).to.eql(['Zoë', player.board]);
}

describe('a connection over HTTP', () => {
  for (const upgrades of ['refused', 'unanswered'])
    it(`is what "auto" falls back to where upgrades are ${upgrades}`, async () => {
      const filter = await startFilter((await serve()).url, { upgrades });
      const player = await connectTo(filter.url, { transport: 'auto' }).start('safe');
      expect(await player.play(SAFE_ROUTE)).to.include({ status: 'won' });
    });

  it('is suggested to a client whose WebSocket is refused', async () => {
    const filter = await startFilter((await serve()).url);
    const { message } = await rejection(connectTo(filter.url).start({ level: 'safe' }));
    expect(message).to.contain('choose the transport "http"');
  });

  it('is not used by "auto" where a WebSocket opens, and "auto" says why a server cannot be reached', async () => {
    const server = await serve();
    const { id } = await connectTo(server.url, { transport: 'auto' }).start('safe');
    const { wire } = await server.parts.games.use(id, (live) => live.player.connection);
    expect(wire).to.have.property('webSocket');
    await server.close();
    expect(
      (await rejection(connectTo(server.url, { transport: 'auto' }).start('safe'))).message,
    ).to.contain('ECONNREFUSED');
    expect(() => connectTo(server.url, { transport: 'polling' })).to.throw('websocket, http, auto');
  });

  it('carries a whole lesson through a filter', async () => {
    await holdLesson(overHttp((await startFilter((await serve()).url)).url));
  });

  it('passes the shipped scenarios', async () => {
    const filter = await startFilter((await serve()).url);
    const { status, stdout } = await runCli([
      'test',
      '--shipped',
      '--transport',
      'http',
      '--server',
      filter.url,
    ]);
    expect([
      status,
      stdout
        .trim()
        .split('\n')
        .at(-1)
        .replace(/^\d\d+/, 'all'),
    ]).to.eql([0, 'all passed, 0 failed']);
  });

  it('neither loses nor doubles a move where requests are repeated and answers are lost', async () => {
    const server = await serve();
    const filter = await startFilter(server.url);
    const player = await overHttp(filter.url).start('safe');
    const boards = boardsOf(await server.watch(player.id));
    let requests = 0;
    filter.meddle = (path) =>
      /send|fetch/.test(path) && { 3: 'repeat', 6: 'repeat', 10: 'lose' }[++requests % 17];
    for (const turn of range(20, 1)) expect(await player.move('f')).to.include({ turn });
    await until(() => boards.length === 20);
    expect((await server.client.api.game(player.id)).turn).to.equal(20);
    expect(filter.paths.filter((path) => path.includes('connection?')).length).to.be.above(2);
  });

  it('answers a repeated request alike, and refuses one that is out of turn', async () => {
    const connection = await openByHand(await serve());
    await connection.send(1, { type: 'start', level: 'safe' });
    const first = await connection.fetch(1);
    expect(typesIn(first)).to.eql(['joined', 'board']);
    for (const number of [2, 2, 1]) await connection.send(number, move('d'));
    expect((await connection.fetch(1)).text).to.equal(first.text);
    expect(JSON.parse((await connection.fetch(2)).text)).to.include({ turn: 1 });
    expect((await connection.fetch(3, 0)).text).to.equal('');
    expect((await connection.send(4, move('d'))).body.message).to.contain('must be 3');
    expect((await connection.fetch(9)).body.message).to.contain('must be 4');
  });

  it('has the limits of a socket, and spends none of the requests of its address', async () => {
    const few = { burst: 3, perSecond: 0.001 };
    const quotas = {
      ...liftedQuotas(),
      socketsPerAddress: 2,
      requestsPerAddress: few,
      messagesPerSocket: { ...few, burst: 6 },
    };
    const server = await serve({ quotas });
    const connection = await openByHand(server);
    await server.socket();
    expect((await http(`${server.url}/api/connection`, { method: 'POST' })).body.code).to.equal(
      'too-many-connections',
    );
    await connection.send(
      1,
      { type: 'ping', pad: 'x'.repeat(SIZES.frameBytes) },
      ...range(7).map(() => ({ type: 'ping' })),
    );
    const answers = (await connection.fetch(1)).text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(answers.map(({ type, code }) => code ?? type)).to.eql([
      'too-large',
      ...Array(6).fill('pong'),
      'too-fast',
    ]);
    const statuses = [];
    for (const number of range(11, 2)) statuses.push((await connection.fetch(number, 0)).status);
    expect(statuses).to.eql([...Array(10).fill(200), 429]);
  });

  it('ends when its client closes it, gives up a fetch, or stops asking', async () => {
    const [server, impatient] = [await serve(), await serve({ heartbeatSeconds: 0.2 })];
    const isEmpty = (one) => until(async () => (await metric(one, 'mazecast_connections')) === 0);
    (await overHttp(server.url).start('safe')).close();
    await isEmpty(server);

    const [leaving, tab] = [new AbortController(), await openByHand(server)];
    const held = tab.fetch(1, 20_000, { signal: leaving.signal }).catch(() => undefined);
    await until(() => [...server.parts.sessions.all][0].wire.answerFetch);
    leaving.abort();
    await Promise.all([held, isEmpty(server)]);

    const silent = await openByHand(impatient);
    await isEmpty(impatient);
    expect((await silent.fetch(1)).body.code).to.equal('no-connection');
  });
});

describe('a connection over HTTP, behind a round-robin balancer', () => {
  needsRedis();

  async function twoNodes() {
    const redis = await startRedis();
    const node = async () => serve({ store: await RedisStore.open(redis.url) });
    return [await node(), await node()];
  }

  it('carries a whole lesson', async () => {
    const filter = await startFilter((await twoNodes()).map(({ url }) => url));
    await holdLesson(overHttp(filter.url));
    expect(filter.paths.filter((path) => path.includes('connection?'))).to.have.length(3);
  });

  it('is reached through either node, and ends with its own', async () => {
    const [a, b] = await twoNodes();
    const { key } = await openByHand(a);
    const through = (path, json) => http(`${b.url}/api/connection/${path}`, { key, json });
    await through('send', { number: 1, messages: ['{"type":"ping"}'] });
    expect(typesIn(await through('fetch', { number: 1, waitMs: 10_000 }))).to.eql(['pong']);
    await a.close();
    expect((await through('fetch', { number: 2, waitMs: 0 })).body.code).to.equal('no-connection');
  });
});
