import { expect } from 'chai';
import { MemoryStore } from '../../server/store/memory.js';
import { GameSet } from '../../shared/games/game-set.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { brokenOn, castRows, corridor, LEVELS } from '../support/casts.js';
import { playerConnection, range, serve } from '../support/server.js';

/** The shipped games, with a judge that calls `onTurn` first. */
function gamesWith(onTurn) {
  const referees = SHIPPED_GAMES.referees.map(({ judge, ...rest }) => ({
    ...rest,
    under() {
      return this;
    },
    judge: { ...judge, turn: (state, seen) => (onTurn(), judge.turn(state, seen)) },
  }));
  return new GameSet(SHIPPED_GAMES.everyVersion, referees);
}

function work(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

/** A student's cast, in a class, on a server that has just started again. */
async function afterRestart(onTurn) {
  const store = new MemoryStore();
  const first = await serve({ levels: LEVELS, store });
  const room = await first.client.api.createClass('Lab');
  const cast = await first.client.cast({ level: 'corridor', class: room.code, name: 'Ada' });
  const waits = range(40).map(() => ['f', '|  H F| D |']);
  await castRows(cast, [['d', '| hP F| D |'], ['d', '|  H F| D |'], ...waits]);
  await first.close();
  const server = await serve({ store, gameSet: gamesWith(onTurn) });
  const resume = async () => {
    const socket = await server.socket();
    socket.send({ type: 'resume', game: cast.id, token: cast.token });
    await socket.drain();
    return socket;
  };
  return { server, room, cast, resume };
}

const DROPS_THE_PRINCESS = { type: 'cast', key: 'd', rows: corridor('|   hF| D |') };

describe('judging a cast', () => {
  it('is not done to load it, for the wall, a control, a spectator or its player', async () => {
    let judged = 0;
    const { server, room, cast, resume } = await afterRestart(() => judged++);
    const wall = await server.client.monitor(room.code, room.key);
    await wall.control({ action: 'set', audience: false });
    expect((await server.client.watch(cast.id)).board).to.eql(cast.board);
    const socket = await resume();
    expect(judged).to.equal(0);

    expect(brokenOn(await socket.ask(DROPS_THE_PRINCESS))).to.eql(['rescue']);
    expect(judged).to.equal(cast.board.turn + 2);
    await socket.ask(DROPS_THE_PRINCESS);
    expect(judged).to.equal(cast.board.turn + 3);
  });

  it('catches up without holding up the class, and its player pays', async () => {
    let [judged, begin] = [0];
    const begun = new Promise((resolve) => (begin = resolve));
    const { server, room, cast, resume } = await afterRestart(() => (begin(), judged++, work(5)));
    const wall = await server.client.monitor(room.code, room.key);
    const answer = (await resume()).ask(DROPS_THE_PRINCESS);
    await begun;
    await wall.control({ action: 'set', audience: false });
    expect(judged).to.be.below(cast.board.turn);
    expect(brokenOn(await answer)).to.eql(['rescue']);
    expect((await playerConnection(server, cast.id)).account.spentMs).to.be.above(100);
  });

  it('takes in a turn that another node has stored meanwhile', async () => {
    const store = new MemoryStore();
    const server = await serve({ levels: LEVELS, store });
    const cast = await server.client.cast('corridor');
    await castRows(cast, [['d', '| hP F| D |']]);
    const socket = await server.socket();
    await socket.ask({ type: 'resume', game: cast.id, token: cast.token });
    await socket.drain();
    const [log, step] = [`game:${cast.id}`, { key: 'd', changes: [[1, 2, ' H']] }];
    const { length } = await store.read(log, 0, 100);
    await store.append(log, length, [JSON.stringify({ type: 'cast', step, at: Date.now() })]);
    expect(await socket.ask(DROPS_THE_PRINCESS)).to.include({ turn: 2 });
    expect(brokenOn(await socket.next('board'))).to.eql(['rescue']);
  });

  it('is charged by the time that each live turn takes', async () => {
    const server = await serve({ levels: LEVELS, gameSet: gamesWith(() => work(50)) });
    const cast = await server.client.cast('corridor');
    const { account } = await playerConnection(server, cast.id);
    const before = account.spentMs;
    await castRows(cast, []);
    expect(account.spentMs - before).to.be.above(40);
  });
});
