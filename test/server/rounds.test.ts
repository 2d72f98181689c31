import { expect } from 'chai';
import { openClass } from '../support/classes.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { move, rejection, serve, startRaw } from '../support/server.js';

describe("a class's rounds", () => {
  it("set the level and its options, and refuse a student's own seed", async () => {
    const room = await openClass(await serve());
    const ada = await room.join('Ada');
    await room.control('start-round', { level: 'tower', floors: 1, diagonal: true });
    expect(await ada.untilOver()).to.include({ reason: 'superseded' });
    await ada.again();
    const bob = await room.join('Bob', { level: 'classic', floors: 2, diagonal: false });
    for (const { joined } of [ada, bob])
      expect(joined).to.deep.include({
        level: 'tower',
        round: 1,
        options: { floors: 1, diagonal: true },
      });
    expect(await room.refusalOf('Cy', { seed: 'mine' })).to.equal('bad-options');
    await room.control('end-round');
    expect(await bob.untilOver()).to.include({ reason: 'round-over' });
    expect((await room.join('Cy', { seed: 'mine' })).joined).to.include({
      level: 'safe',
      round: null,
    });
  });

  it('give everyone the same generated level', async () => {
    const room = await openClass(await serve({ seed: null }));
    await room.control('start-round', { level: 'random-wombat' });
    expect((await room.join('Ada')).board.rows).to.eql((await room.join('Bob')).board.rows);
  });

  it('rank wins by fewest turns, the rest by progress, and each student by their best', async () => {
    const room = await openClass(await serve());
    await room.control('start-round', { level: 'safe' });
    const routes = { Slow: 'ffdddd', Near: 'ddd', Far: 'd', Tied: 'dddd', Improving: 'q' };
    const games = {};
    for (const [name, keys] of Object.entries(routes))
      await (games[name] = await room.join(name)).play(keys);
    await games.Improving.again();
    await games.Improving.play(SAFE_ROUTE);
    const { rows } = await games.Far.waitFor(
      'leaderboard',
      (board) => board.rows[1]?.rank === 1 && board.rows.length === 5,
    );
    expect(rows.map(({ rank, name }) => `${rank} ${name}`)).to.eql([
      '1 Tied',
      '1 Improving',
      '3 Slow',
      '4 Near',
      '5 Far',
    ]);
    await games.Far.waitFor('standing', ({ rank, of }) => rank === 5 && of === 5);
  });

  it('with a shared seed hide it until they end, rank first attempts only, and turn watching off', async () => {
    const server = await serve({ seed: null });
    const { api } = server.client;
    const room = await openClass(server);
    await room.control('start-round', { level: 'pen', sharedSeed: true });
    const ada = await startRaw(server, 'pen', { class: room.code, name: 'Ada' });
    const bob = await room.join('Bob');
    ada.send(
      ...[...'ffffffq'].map((key) => move(key)),
      { type: 'again' },
      ...[...SAFE_ROUTE].map((key) => move(key)),
    );
    const adaAtSix = (await ada.drain()).find(({ turn, rows }) => rows && turn === 6);
    expect((await bob.play('ffffff')).rows).to.eql(adaAtSix.rows);
    expect(await rejection(server.watch(bob.id))).to.include({ code: 'watching-off' });
    await room.control('set', { watching: true });
    for (const key of [undefined, ada.joined.student])
      expect(await rejection(api.replay(ada.game, { key }))).to.include({ code: 'seed-hidden' });
    const { seed } = await api.replay(ada.game, { key: room.key });
    expect(JSON.stringify(ada.received)).not.to.contain(seed);
    expect((await room.results()).find(({ student }) => student === 'Ada')).to.include({
      status: 'quit',
      attempts: 2,
    });
    await room.control('end-round');
    expect(await api.replay(bob.id)).to.include({ seed });
  });
});
