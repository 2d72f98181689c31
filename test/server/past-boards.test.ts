import { expect } from 'chai';
import { MemoryStore } from '../../server/store/memory.js';
import { castRows, LEVELS } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { boardsOf, burst, http, serve, startRaw } from '../support/server.js';

const ask = (server, game, query) => http(`${server.url}/api/games/${game}/boards?${query}`);

describe("a game's earlier boards", () => {
  it('are those that were sent, in any range of a live game, and hold no seed', async () => {
    const server = await serve({ seed: 'the-secret-seed' });
    const player = await startRaw(server, 'pen');
    await burst(player, 150);
    // Entries that are no turns lie between those that are.
    player.send({ type: 'allow-audience', open: false });
    await burst(player, 600);
    const sent = player.received.filter(({ type }) => type === 'board');
    for (const [from, to] of [
      [0, 0],
      [0, 499],
      [98, 102],
      [99, 99],
      [149, 151],
      [251, 750],
      [750, 750],
    ]) {
      const { body, text } = await ask(server, player.game, `from=${from}&to=${to}`);
      expect(body).to.eql({ boards: sent.slice(from, to + 1) });
      expect(text).not.to.contain('secret');
    }
    expect((await server.client.api.boards(player.game, 749, 800)).boards).to.eql(sent.slice(749));
    expect((await ask(server, player.game, 'from=751')).body).to.eql({ boards: [] });
    expect((await ask(server, player.game, '')).body.boards).to.have.length(500);
  });

  it('end with the last board of a game that was stopped, and of a cast', async () => {
    const server = await serve({ levels: LEVELS });
    const ada = await (await openClass(server)).join('Ada');
    await ada.play('d');
    await server.client.start({ class: ada.joined.class, student: ada.student });
    const ended = await ada.untilOver();
    expect((await server.client.api.boards(ada.id, 1, 1)).boards).to.eql([ended]);

    const cast = await server.client.cast('corridor');
    const drawn = boardsOf(cast);
    await castRows(cast, [
      ['d', '| hP F|D  |'],
      ['d', '|  H F|  D|'],
      ['q', undefined, 'stopped'],
    ]);
    expect((await server.client.api.boards(cast.id, 0, 3)).boards).to.eql(drawn);
  });

  it('are found from a checkpoint near them, after loading too', async () => {
    const store = new MemoryStore();
    const server = await serve({ store });
    const player = await startRaw(server, 'pen');
    const last = await burst(player, 3000);
    const other = await serve({ store });
    await other.client.api.game(player.game);
    const [reads, read] = [[], store.read.bind(store)];
    store.read = (log, from, limit) => (reads.push(from), read(log, from, limit));
    for (const node of [server, other]) {
      expect((await node.client.api.boards(player.game, 3000, 3000)).boards).to.eql([last]);
      expect(reads).to.have.length(1);
      expect(reads.pop()).to.be.within(2900, 3002);
    }
  });

  it('are refused for a range that is too long or no range', async () => {
    const server = await serve({ huge: true });
    const [small, huge] = [await server.start('safe'), await server.start('huge')];
    for (const [{ id }, query, words] of [
      [small, 'from=0&to=500', 'at most 500 turns'],
      [small, `from=0&to=${'9'.repeat(400)}`, 'at most 500 turns'],
      [huge, 'from=0&to=60', 'at most 49 turns'],
      [small, 'from=3&to=2', 'not be less'],
      ...['from=-1', 'to=1.5', 'from=', 'from=1&from=2', 'to=1e3'].map((bad) => [
        small,
        bad,
        'whole numbers',
      ]),
    ]) {
      const { status, body } = await ask(server, id, query);
      expect([status, body.code], query).to.eql([400, 'bad-message']);
      expect(body.message).to.contain(words);
    }
    expect((await ask(server, huge.id, 'to=48')).status).to.equal(200);
  });
});
