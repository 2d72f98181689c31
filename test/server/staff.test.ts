import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { openClass } from '../support/classes.js';
import { onEachStore } from '../support/each-store.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { http, range, rejection, serve } from '../support/server.js';

const STAFF_KEY = 'a-key-that-only-staff-have';

describe('a staff key', () => {
  it('is needed to create a class, and is good for nothing else', async () => {
    const { url, client } = await serve({ staffKey: STAFF_KEY });
    const create = (key) => http(`${url}/api/classes`, { key, json: { name: 'Lab' } });
    const answers = [await create(), await create(STAFF_KEY.slice(1)), await create(STAFF_KEY)];
    expect(answers.map(({ status }) => status)).to.eql([401, 401, 201]);
    const { code, key } = answers[2].body;
    expect((await create(key)).status).to.equal(401);
    expect(await rejection(client.api.results(code, STAFF_KEY))).to.include({ code: 'bad-key' });
    expect((await client.start({ class: code, name: 'Ada' })).board.turn).to.equal(0);
  });

  it('counts a wrong one as a guess, and lets staff in all the same', async () => {
    const quotas = { guessesPerAddress: { burst: 4, perSecond: 0.001 } };
    const { api } = (await serve({ staffKey: STAFF_KEY, quotas })).client;
    const codeFor = async (key) => (await rejection(api.createClass('Lab', { key }))).code;
    const codes = [];
    for (const key of [...Array(9), ...range(9).map(String)]) codes.push(await codeFor(key));
    expect([codes[9], codes.at(-1)]).to.eql(['bad-key', 'too-many-guesses']);
    expect(await api.createClass('Lab', { key: STAFF_KEY })).to.include({ name: 'Lab' });
  });
});

describe('a server without the live list', () => {
  it('lists no game, and still shows one to whoever has its code', async () => {
    const server = await serve({ listsGames: false });
    const { id } = await server.client.start({ level: 'classic', name: 'Rude' });
    expect(await server.client.api.games()).to.eql({ games: [], hidden: true });
    expect((await server.client.watch(id)).joined.name).to.equal('Rude');
  });
});

async function revokesAtOnce(server, assistantsAt) {
  const { api } = server.client;
  const { code, key, join } = await openClass(server);
  const { id: game } = await join('Ada');
  const [sam, kim] = [
    await api.addAssistant(code, key, 'Sam'),
    await api.addAssistant(code, key, 'Kim'),
  ];
  const { client } = assistantsAt;
  const sams = [await client.monitor(code, sam.key), await client.watch(game, { key: sam.key })];
  const kims = await client.monitor(code, kim.key);
  expect(kims.joined.assistant).to.equal('Kim');

  const leaving = sams.map((session) => rejection(session.waitFor('pong')));
  await api.revokeAssistant(code, key, sam.id);
  for (const why of await Promise.all(leaving))
    expect(why).to.include({ code: 'bad-key', message: 'The instructor has revoked this link.' });
  expect(await rejection(client.monitor(code, sam.key))).to.include({ code: 'bad-key' });
  await kims.control({ action: 'set', paused: true });
  await kims.waitFor('class', ({ paused }) => paused);
  expect(await api.assistants(code, key)).to.eql({ assistants: [{ id: kim.id, name: 'Kim' }] });
}

describe("an assistant's link", () => {
  it('is revoked alone and at once, on open sockets too', async () => {
    const server = await serve();
    await revokesAtOnce(server, server);
  });

  it('is one of at most 50', async () => {
    const server = await serve();
    const { code, key } = await openClass(server);
    const add = (number) => server.client.api.addAssistant(code, key, `Assistant ${number}`);
    await Promise.all(range(50).map(add));
    expect((await rejection(add(50))).message).to.contain('takes 50 assistants');
  });

  describe('on another node', () => {
    needsRedis();
    it('is revoked there too', async () => {
      const { url } = await startRedis();
      const node = async () => serve({ store: await RedisStore.open(url, undefined, 3_600_000) });
      await revokesAtOnce(await node(), await node());
    });
  });
});

onEachStore('assistants', (place) => {
  it('outlast a restart, and so does a revocation', async () => {
    const open = await place();
    const first = await serve({ store: await open() });
    const { code, key } = await openClass(first);
    const [sam, kim] = await Promise.all(
      ['Sam', 'Kim'].map((name) => first.client.api.addAssistant(code, key, name)),
    );
    await first.client.api.revokeAssistant(code, key, sam.id);
    await first.close();
    const { client } = await serve({ store: await open() });
    expect((await client.monitor(code, kim.key)).joined.assistant).to.equal('Kim');
    expect(await rejection(client.monitor(code, sam.key))).to.include({ code: 'bad-key' });
  });
});
