import { expect } from 'chai';
import { openClass } from '../support/classes.js';
import { range, serve, watchRaw } from '../support/server.js';

describe('the audience', () => {
  it('has one vote each per turn, shown to all as a tally', async () => {
    const server = await serve();
    const player = await server.start('safe');
    const [ada, bob, cy] = await Promise.all(range(3).map(() => server.watch(player.id)));
    for (const [voter, key] of [
      [ada, 'w'],
      [ada, 'D'],
      [ada, 'd'],
      [bob, 'd'],
      [cy, 'f'],
    ])
      expect(await voter.vote(key)).to.equal(undefined);
    for (const viewer of [player, ada])
      expect((await viewer.waitFor('audience', ({ votes }) => votes.f === 1)).votes).to.eql({
        d: 2,
        f: 1,
      });
    bob.close();
    await player.waitFor('audience', ({ votes }) => votes.d === 1);
    await player.move('d');
    await ada.untilTurn(1);
    await ada.vote('a');
    expect((await player.waitFor('audience', ({ turn }) => turn === 1)).votes).to.eql({ a: 1 });
  });

  it('cannot vote to quit, for a past turn, or with a made-up reaction', async () => {
    const server = await serve();
    const player = await server.start('safe');
    await player.move('d');
    const spectator = await watchRaw(server, player.id);
    spectator.send(
      { type: 'vote', key: 'q' },
      { type: 'vote', key: 'd', turn: 0 },
      { type: 'react', reaction: '<b>' },
    );
    expect((await spectator.drain()).flatMap(({ code }) => code ?? [])).to.eql([
      'unknown-key',
      'too-late',
      'bad-message',
    ]);
  });

  it('is turned off by the player, also for the next game, or by the instructor', async () => {
    const server = await serve();
    const room = await openClass(server);
    const player = await room.join('Ada');
    const spectator = await server.watch(player.id);
    const refusals = async () =>
      [await spectator.vote('d'), await spectator.react('clap')].map((error) => error?.code);
    await player.allowAudience(false);
    await player.move('q');
    await player.again();
    await spectator.waitFor('board', ({ game }) => game === player.id);
    expect(await refusals()).to.eql(['audience-off', 'audience-off']);
    await player.allowAudience(true);
    expect(await refusals()).to.eql([undefined, undefined]);
    await room.control('set', { audience: false });
    expect(await refusals()).to.eql(['audience-off', 'audience-off']);
    expect(await player.allowAudience(true)).to.include({ code: 'audience-off' });
  });

  it('causes no storm with 1,000 eager spectators', async () => {
    const server = await serve();
    const player = await server.start('safe');
    const spectators = [];
    while (spectators.length < 1000)
      spectators.push(...(await Promise.all(range(100).map(() => watchRaw(server, player.id)))));
    await player.waitFor('audience', (audience) => audience.spectators === 1000);
    const heard = [];
    player.on('audience', (audience) => heard.push(audience));
    const startedAt = performance.now();
    for (const spectator of spectators)
      spectator.send(...range(5).map(() => ({ type: 'react', reaction: 'wow' })), {
        type: 'vote',
        key: 'd',
      });
    await player.waitFor('audience', ({ votes }) => votes.d === 1000);
    expect(heard.length).to.be.at.most(2 + (performance.now() - startedAt) / 250);
    expect(heard.reduce((sum, { reactions }) => sum + (reactions.wow ?? 0), 0)).to.be.within(
      1000,
      5000,
    );
  });
});
