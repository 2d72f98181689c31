import { expect } from 'chai';
import { StoreAway } from '../../server/basics/failures.js';
import { MemoryStore } from '../../server/store/memory.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { clientMessage } from '../../shared/protocol/client-messages.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { serve, startRaw } from '../support/server.js';

describe("a request's id", () => {
  it('is echoed by its error, for every type and also where the request is malformed', async () => {
    const server = await serve();
    for (const type of clientMessage(SHIPPED_GAMES).options.map(({ shape }) => shape.type.value)) {
      if (type === 'ping') continue;
      const socket = await server.socket();
      expect(await socket.ask({ type, id: `my ${type}` })).to.include({
        type: 'error',
        id: `my ${type}`,
      });
    }
    const player = await startRaw(server, 'safe');
    player.send({ type: 'move', key: 'x', seq: 1, id: 7 });
    expect(await player.next('error')).to.include({ code: 'unknown-key', seq: 1, id: 7 });
  });

  it('is ignored if it is of another kind, as it always was', async () => {
    const player = await startRaw(await serve(), 'safe', { id: { mine: true } });
    expect(player.first.turn).to.equal(0);
  });

  it('keeps a spectator connected whose vote crosses the start of the next game', async () => {
    const server = await serve();
    const [player, line] = [await server.client.start('safe'), await server.line()];
    const spectator = await line.connect().watch(player.id);
    line.stall('to-server');
    const voting = spectator.vote('d');
    await player.play(SAFE_ROUTE);
    await player.again();
    await spectator.waitFor('next');
    line.restore();
    expect((await voting).code).to.equal('game-over');
    await player.play('d');
    await spectator.waitFor('board', ({ game, turn }) => game === player.id && turn === 1);
  });

  it('lets allowAudience wait out an outage of the store, and succeed only once it holds', async () => {
    const store = new MemoryStore();
    const server = await serve({ store });
    const player = await server.client.start('safe');
    const append = store.append.bind(store);
    let refusals = 2;
    store.append = (...args) =>
      refusals-- > 0 ? Promise.reject(new StoreAway('unplugged')) : append(...args);
    expect(await player.allowAudience(false)).to.equal(undefined);
    expect(refusals).to.be.below(0);
    expect((await (await server.client.watch(player.id)).vote('d')).code).to.equal('audience-off');
  });
});
