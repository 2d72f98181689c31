import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { onEachStore } from '../support/each-store.js';
import { asked, hallOf, revealed, openLecture, tallyOf } from '../support/lecture.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { range, serve } from '../support/server.js';

onEachStore('a lecture', (place) => {
  it('survives a restart, with its answers, its rewind, its steerer and its raised hands', async () => {
    const open = await place();
    const first = await serve({ store: await open() });
    const { ada, seats, control, seen, code, key } = await openLecture(first);
    await ada.play('dd');
    await first.client.api.setHand(code, seats[1].token, { raised: true, note: 'Why?' });
    await control('hand-over', { to: seats[0].viewer });
    await control('rewind', { turn: 1 });
    await control('ring', { square: { row: 1, col: 2 } });
    await control('numbers', { show: true });
    await control('ask');
    const shown = await seen(asked);
    await seats[0].vote('a');
    await first.close();

    const { client } = await serve({ store: await open() });
    const cy = await client.watch(shown.game, { key: seats[1].token });
    expect(await cy.waitFor('lecture')).to.eql(shown);
    await cy.vote('d');
    const wall = await client.monitor(code, key);
    await wall.control({ action: 'reveal' });
    expect(tallyOf(await cy.waitFor('lecture', revealed))).to.eql({ a: 1, d: 1, f: 0 });
    expect(wall.hands).to.eql([{ student: cy.viewer, name: 'Cy', note: 'Why?' }]);
  });

  it("goes on with the hall's steering after a restart", async () => {
    const open = await place();
    const first = await serve({ store: await open() });
    const { seats, control, seen, code, key } = await openLecture(first, { names: ['Bob'] });
    await control('set', { paused: true });
    await control('ask', { seconds: 1 });
    const { game } = await seen(asked);
    await seats[0].vote('d');
    await first.close();

    const second = await serve({ store: await open() });
    await second.client.api.control(code, key, { action: 'set', paused: false });
    expect(await (await second.client.watch(game)).untilTurn(1)).to.include({ steered: true });
  });
});

describe('a lecture on two nodes', () => {
  needsRedis();

  async function twoNodes(options) {
    const { url } = await startRedis();
    const node = async () => serve({ store: await RedisStore.open(url, undefined, 3_600_000) });
    const [a, b] = [await node(), await node()];
    return { a, b, ...(await openLecture(a, { seatsAt: [b, a], ...options })) };
  }

  it('has one hall, one tally, one rewind and one steerer', async () => {
    const { a, ada, seats, control, seen, wall } = await twoNodes({ names: ['Bob', 'Cy', 'Di'] });
    await a.client.watch(ada.id, { key: seats[0].token });
    await wall.waitFor(
      'attendees',
      ({ students }) => students.filter(({ online }) => online).length === 3,
    );
    await control('ask');
    await seen(asked);
    await Promise.all([seats[0].vote('d'), seats[1].vote('d'), seats[2].vote('f')]);
    for (const seat of seats)
      expect(await hallOf(seat, ({ answers }) => answers === 3)).to.include({ students: 3 });
    await control('reveal');
    expect(tallyOf(await seen(revealed))).to.eql({ d: 2, f: 1 });
    await control('hand-over', { to: seats[0].viewer });
    await seen(({ steerer }) => steerer);
    expect(await seats[0].steer('d')).to.equal(undefined);
    await control('rewind', { turn: 0 });
    expect((await seen(({ rewound }) => rewound)).rewound).to.eql(await ada.boardAt(0));
    seats[0].place.close();
    await wall.waitFor('attendees', ({ students }) => !students[0].online);
  });

  it("plays each of the hall's moves once, though both keep time", async () => {
    const { ada, seats, control, seen } = await twoNodes();
    await control('ask', { seconds: 1 });
    for (const turn of range(2)) {
      await seen(({ question }) => question?.turn === turn);
      await seats[turn].vote('d');
    }
    expect((await seen(({ question }) => question?.turn === 2)).question.number).to.equal(3);
    await control('reveal');
    await ada.waitFor('lecture', revealed);
    expect(ada.board.turn).to.equal(2);
  });
});
