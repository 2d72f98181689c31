// The order in which work is served. How long it waits is the benchmark's business.
import { connect } from 'node:net';
import { expect } from 'chai';
import fc from 'fast-check';
import { Account } from '../../server/basics/account.js';
import { waitForThread, waitToAnswer } from '../../server/basics/main-thread.js';
import { inSlices } from '../../server/basics/slices.js';
import { jsonPieces } from '../../server/transport/http/json-pieces.js';
import { viewGame } from '../../shared/engine/game.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { drawLevel } from '../../shared/index.js';
import { parseClientMessage } from '../../shared/protocol/client-messages.js';
import { CROWDED_FLOOR, megabyteFiles } from '../support/costly-levels.js';
import { played } from '../support/levels.js';
import { http, metric, move, range, serve, startRaw } from '../support/server.js';

const floor = (content) => ({ files: [{ name: 'floor_1', content }] });
const boardsIn = ({ received }) => received.filter(({ type }) => type === 'board').length;

describe('the main thread', () => {
  it('serves a light account before a heavy one, and starves neither', async () => {
    const [heavy, order] = [new Account(), []];
    heavy.charge(1000);
    const wait = (name, account) => waitForThread(account, 3).then(() => order.push(name));
    await Promise.all([
      wait('heavy', heavy),
      wait('heavy', heavy),
      ...range(20).map(() => wait('light', new Account())),
    ]);
    expect(order.lastIndexOf('heavy')).to.be.within(4, 12);
  });

  it('answers an ordinary message ahead of new connections, which have cost nothing yet', async () => {
    const [player, flooder, order] = [new Account(), new Account(), []];
    player.charge(50);
    flooder.charge(1000);
    await Promise.all([
      ...range(20).map(() => waitForThread(new Account(), 3).then(() => order.push('new'))),
      waitToAnswer(flooder, 0.1).then(() => order.push('flooder')),
      waitToAnswer(player, 0.1).then(() => order.push('player')),
    ]);
    expect([order[0], order.at(-1)]).to.eql(['player', 'flooder']);
  });

  it('lets other work in while ordinary messages keep coming', async () => {
    const order = [];
    await Promise.all([
      ...range(50).map(() => waitToAnswer(new Account(), 1).then(() => order.push('message'))),
      waitForThread(new Account(), 3).then(() => order.push('other')),
    ]);
    expect(order.indexOf('other')).to.be.within(1, 2);
  });

  it('starves no heavy account while both ordinary messages and light work keep coming', async () => {
    const [heavy, order] = [new Account(), []];
    heavy.charge(1000);
    const messages = range(60).map(() => waitToAnswer(new Account(), 1));
    const wait = (name, account) => waitForThread(account, 3).then(() => order.push(name));
    await Promise.all([
      wait('heavy', heavy),
      ...range(20).map(() => wait('light', new Account())),
      ...messages,
    ]);
    expect(order.indexOf('heavy')).to.be.below(4);
  });

  it('cuts a long job into slices, also across its loops, and charges whoever set it off', async () => {
    const [account, order] = [new Account(), []];
    const step = (number) => {
      for (const end = performance.now() + 1; performance.now() < end;);
      order.push(number);
      return number % 2 ? number : Promise.resolve(number);
    };
    await waitForThread(account);
    void waitForThread(new Account()).then(() => order.push('other'));
    for (const loop of range(20))
      expect(await inSlices(range(3, 3 * loop), step, { atOnce: 2 })).to.eql(range(3, 3 * loop));
    expect(order.indexOf('other')).to.be.within(1, 10);
    expect(account.spentMs).to.be.above(30);
  });

  it('makes a job of many short trips to the store queue too', async () => {
    const account = new Account();
    const trip = () => new Promise((resolve) => setTimeout(resolve, 5));
    await inSlices(range(3), trip, { caller: { account } });
    expect(account.spentMs).to.be.above(0);
  });

  it("plays a small game's moves between those on a floor full of wombats", async () => {
    const server = await serve({ levels: { crowded: CROWDED_FLOOR } });
    const crowd = await Promise.all(range(8).map(() => startRaw(server, 'crowded')));
    const neighbour = await startRaw(server, 'safe');
    for (const player of crowd) player.send(...range(10).map(() => move('u')));
    for (let turn = 0; turn < 10; turn++) await neighbour.ask(move('f'));
    // Served in turns, each of the neighbour's moves would have waited for eight.
    expect(await metric(server, 'mazecast_moves_total')).to.be.below(10 + 30);
  });

  it('stores moves one at a time on a level whose upper floor is crowded', async () => {
    const server = await serve({ levels: { stairs: ['1 5\nEL#W#', `200 200\n${CROWDED_FLOOR}`] } });
    const player = await startRaw(server, 'stairs');
    const { store } = server.parts;
    const [append, batches] = [store.append.bind(store), []];
    store.append = (log, at, entries) => batches.push(entries.length) && append(log, at, entries);
    player.send(...[...'duuu'].map((key) => move(key)));
    await player.drain();
    expect(batches).to.eql([1, 1, 1, 1]);
  });

  it('sends a crowded board just as JSON would have it', async () => {
    const server = await serve({ levels: { crowded: CROWDED_FLOOR } });
    const board = await (await startRaw(server, 'crowded')).ask(move('u'));
    const { monsters, rows } = viewGame(played(drawLevel(CROWDED_FLOOR), { seed: 'test' }, 'u'));
    expect(
      JSON.stringify([board.monsters, board.rows]) === JSON.stringify([monsters, rows]),
    ).to.equal(true);
    expect(rows.join().split('W')).to.have.length(monsters.length + 1);
  });

  it('holds back the answers of a connection that has been sent too much, and no other', async () => {
    const server = await serve({
      huge: true,
      quotas: { bytesPerConnection: { burst: 300_000, perSecond: 200_000 } },
    });
    const [greedy, neighbour] = [await startRaw(server, 'huge'), await startRaw(server, 'safe')];
    greedy.send(...range(100).map(() => move('f')));
    for (let turn = 0; turn < 50; turn++) await neighbour.ask(move('f'));
    expect(boardsIn(greedy)).to.be.within(5, 60);
    expect(greedy.received.filter(({ type }) => type === 'error')).to.eql([]);
  });

  it('words one fault for a message with thousands', () => {
    const position = { player: { row: 1, col: 1 }, inventory: {}, monsters: Array(5000).fill({}) };
    const { message } = parseClientMessage(
      SHIPPED_GAMES,
      JSON.stringify({ type: 'start', level: 'a', position }),
    );
    expect(message).to.contain('monsters.0').and.not.contain('monsters.1');
  });

  it('answers WebSocket pings only within the limit on messages', async () => {
    const server = await serve({ quotas: { messagesPerSocket: { burst: 50, perSecond: 0.001 } } });
    const flooder = await server.socket();
    let pongs = 0;
    flooder.socket.on('pong', () => pongs++);
    flooder.socket._socket.write(Buffer.alloc(60_000, Buffer.of(0x89, 0x80, 0, 0, 0, 0)));
    expect(await flooder.ask({ type: 'ping' })).to.include({ code: 'too-fast' });
    expect(pongs).to.equal(50);
  });
});

describe('a long HTTP answer', () => {
  it('is the same JSON in pieces', () => {
    const long = fc.array(fc.oneof(fc.integer(), fc.constant(undefined)), {
      minLength: 99,
      maxLength: 301,
    });
    const value = fc.record({
      any: fc.jsonValue(),
      long,
      gap: fc.constant(undefined),
      gaps: fc.constant([undefined]),
    });
    fc.assert(
      fc.property(value, (each) => [...jsonPieces(each)].join('') === JSON.stringify(each)),
      { seed: 1 },
    );
  });

  it('arrives whole, and lets a small game move meanwhile', async () => {
    const server = await serve();
    const files = megabyteFiles();
    const { id } = await server.client.api.upload({ files });
    const neighbour = await startRaw(server, 'safe');
    let isDone = false;
    const downloads = Promise.all(range(10).map(() => http(`${server.url}/api/levels/${id}`)));
    downloads.finally(() => (isDone = true));
    let turn = 0;
    while (!isDone) ({ turn } = await neighbour.ask(move('f')));
    expect(turn).to.be.above(20);
    for (const { body } of await downloads)
      expect(body.floors.at(-1).join('\n') === files.at(-1).content).to.equal(true);
  });

  it('is no way to pile up requests: a connection that pipelines without end is closed', async () => {
    const server = await serve();
    const line = connect(new URL(server.url).port, '127.0.0.1').on('error', () => undefined);
    let answers = '';
    line.on('data', (text) => (answers += text));
    line.write('GET /api/games HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(20_000));
    await new Promise((resolve) => line.once('close', resolve));
    expect(answers.split('200 OK').length).to.be.below(10_000);
    expect((await http(`${server.url}/healthz`)).status).to.equal(200);
  });
});

describe('an HTTP request that is costly to read', () => {
  const lineTo = (server) =>
    connect(new URL(server.url).port, '127.0.0.1').on('error', () => undefined);

  for (const path of ['/api/levels', '/nothing']) {
    it(`loses its connection if it comes in endless tiny chunks, at ${path}`, async () => {
      const line = lineTo(await serve()).resume();
      line.write(`POST ${path} HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n`);
      let sent = 0;
      for (; line.writable && sent < 100; sent++)
        await new Promise((resolve) =>
          line.write('1\r\n \r\n'.repeat(5000), () => setImmediate(resolve)),
        );
      expect(sent).to.be.below(100);
    });
  }

  it('is refused unparsed if it is megabytes of brackets, and read if they are in a string', async () => {
    const { url } = await serve();
    const brackets = '['.repeat(500_000);
    const post = (body) => http(`${url}/api/levels`, { method: 'POST', body });
    expect((await post(`{"a":${brackets}`)).body).to.include({ code: 'too-large' });
    expect((await post(JSON.stringify(floor(`"${brackets}`)))).body).to.include({
      code: 'bad-level',
    });
  });

  it('gets a long refusal in pieces', async () => {
    // More than twenty of one typo in a floor would be given as one error.
    const files = range(50, 1).map((number) => ({
      name: `floor_${number}`,
      content: `#EL#${'?#!#'.repeat(20)}` + '\n#'.repeat(2),
    }));
    const { status, headers, body } = await http(`${(await serve()).url}/api/levels`, {
      json: { files },
      headers: { 'accept-encoding': 'identity' },
    });
    expect([status, headers.get('transfer-encoding'), body.code]).to.eql([
      422,
      'chunked',
      'bad-level',
    ]);
    expect(body.errors.length).to.be.above(1900);
  });
});
