import { expect } from 'chai';
import { RawSocket } from '../../cli/testing/index.js';
import { Outbox } from '../../server/transport/delivery/outbox.js';
import { openClass } from '../support/classes.js';
import { afterTest } from '../support/cleanup.js';
import { PATIENCE } from '../support/patience.js';
import { boardsOf, burst, connectTo, metric, range, serve, startRaw } from '../support/server.js';

const turnsOf = (boards) => boards.map(({ turn }) => turn);
const isRising = (turns) => turns.every((turn, at) => at === 0 || turn > turns[at - 1]);

async function watchOver(line, game) {
  const socket = await RawSocket.open(line.url, {}, PATIENCE);
  afterTest(() => socket.close());
  await socket.request({ type: 'watch', game });
  return socket;
}

for (const transport of ['websocket', 'http'])
  describe(`a spectator who keeps up, over ${transport}`, () => {
    it('gets every turn of a burst on a good link', async () => {
      const server = await serve();
      const player = await startRaw(server, 'pen');
      const spectator = await connectTo(server.url, { transport, keepUp: true }).watch(player.game);
      const boards = boardsOf(spectator);
      await burst(player, 600);
      await spectator.untilTurn(600);
      expect(turnsOf(boards)).to.eql(range(600, 1));
    });

    it('is sent only what a poor link carries, and then the newest board', async () => {
      const server = await serve();
      const [player, line] = [await startRaw(server, 'pen'), await server.line()];
      const spectator = await line.connect({ transport, keepUp: true }).watch(player.game);
      const boards = boardsOf(spectator);
      line.throttle(6000);
      const last = await burst(player, 2000);
      expect(await spectator.untilTurn(2000)).to.eql(last);
      expect(isRising(turnsOf(boards))).to.equal(true);
      // A few seconds of this link hold so many turns. Over HTTP they are compressed.
      expect(boards.length).to.be.below(transport === 'http' ? 1000 : 300);
      expect(await metric(server, 'mazecast_skips_total')).to.be.above(0);
    });

    it('learns that it is behind, and that it no longer is', async () => {
      const server = await serve();
      const [player, line] = [await server.start('safe'), await server.line()];
      const spectator = await line.connect({ transport, keepUp: true }).watch(player.id);
      const nextLag = () => new Promise((resolve) => spectator.on('lag', resolve));
      line.stall('to-client');
      expect(await nextLag()).to.eql({ type: 'lag', isBehind: true });
      line.restore();
      await nextLag();
      expect(spectator).to.include({ isBehind: false, state: 'connected' });
      expect(spectator.latest('clock')).to.equal(undefined);
    });
  });

describe('a client on a poor link', () => {
  it('waits for a large first board for longer than it bears silence otherwise', async () => {
    const server = await serve({ huge: true });
    const [player, line] = [await server.start('huge'), await server.line()];
    line.throttle(30_000, 'to-client');
    const spectator = await line.connect({ quietMs: 300, reconnect: false }).watch(player.id);
    expect(spectator.board).to.eql(player.board);
  });
});

describe('a wall on a poor link', () => {
  it("skips to every student's newest board and tile", async () => {
    const server = await serve();
    const [room, line] = [await openClass(server), await server.line()];
    const players = await Promise.all(
      range(30).map((number) => room.join(`Student ${number}`, { level: 'pen' })),
    );
    const wall = await line.connect({ keepUp: true }).monitor(room.code, room.key);
    line.stall('to-client');
    while ((await metric(server, 'mazecast_skips_total')) === 0)
      await Promise.all(
        players.map((player) => player.play(player.board.player.col === 1 ? 'd' : 'a')),
      );
    await players[29].move('q');
    await room.control('rename', { student: await room.idOf('Student 7'), name: 'Seven' });
    line.restore();
    await wall.untilStudent(({ name }) => name === 'Seven');
    for (const { id, board } of players)
      expect(
        wall.boardOf(
          await wall.untilStudent(({ game }, shown) => game === id && shown.turn === board.turn),
        ),
      ).to.eql(board);
  });
});

describe('a released client on a poor link', () => {
  it('gets every turn up to 256 KB, wherever they wait, and then the newest', async () => {
    const server = await serve({ huge: true });
    const [player, line] = [await server.start('huge'), await server.line()];
    const spectator = await watchOver(line, player.id);
    // The line takes megabytes off the server's hands, as a proxy does.
    line.throttle(1, 'to-client');
    while ((await metric(server, 'mazecast_skips_total')) === 0) await player.play('f');
    line.throttle(Infinity);
    await spectator.boardAt(player.board.turn);
    const turns = turnsOf(spectator.received.filter(({ type }) => type === 'board'));
    expect(turns.slice(0, 8)).to.eql(range(8));
    expect(turns.length).to.be.below(14);
  });

  it('is not dropped while it reads, though a heartbeat is far behind its boards', async () => {
    const server = await serve({ heartbeatSeconds: 0.4 });
    const [player, line] = [await startRaw(server, 'pen'), await server.line()];
    const spectator = await watchOver(line, player.game);
    line.throttle(100_000, 'to-client');
    await burst(player, 450);
    await spectator.boardAt(450);
    expect(await spectator.request({ type: 'ping' })).to.include({ type: 'pong' });
  });

  it('gets its answers though it never answers a ping', async () => {
    const server = await serve({ huge: true });
    const room = await openClass(server);
    const player = await server.socket({ autoPong: false });
    await player.request({ type: 'start', class: room.code, name: 'Ada', level: 'huge' });
    await burst(player, 20);
    await room.control('announce', { text: 'Hello' });
    expect(await burst(player, 1)).to.include({ turn: 21 });
    expect(player.received.findLast(({ type }) => type === 'class').announcement.text).to.equal(
      'Hello',
    );
  });
});

describe('thinning what waits', () => {
  const board = (game, turn) => ({ type: 'board', game, turn, monsters: [] });
  const roster = (order, ...students) => ({ type: 'roster', order, students });
  function thinned(...messages) {
    const outbox = new Outbox();
    for (const message of messages) outbox.add(message.answer ?? message, !message.answer);
    outbox.thin();
    return range(messages.length).flatMap(() => outbox.take() ?? []);
  }

  it("puts each game's newest board in the place of its oldest, and keeps all other news", () => {
    const next = { type: 'next', game: 'A', next: 'B' };
    expect(thinned(board('A', 1), board('B', 1), board('B', 2), board('A', 2), next)).to.eql([
      board('A', 2),
      board('B', 2),
      next,
    ]);
  });

  it('joins rosters, and loses no tile', () => {
    const [a, b, newerB] = [{ student: 'a' }, { student: 'b' }, { student: 'b', online: true }];
    expect(thinned(roster(['b', 'a'], b, a), roster(undefined, newerB))).to.eql([
      roster(['b', 'a'], a, newerB),
    ]);
  });

  it('moves nothing ahead of a snapshot, and drops no answer', () => {
    const [joined, odds] = [{ type: 'joined' }, (turn) => ({ type: 'odds', turn })];
    const [first, second, third] = [1, 2, 3].map((turn) => board('A', turn));
    expect(thinned(first, { answer: second }, third)).to.eql([first, second, third]);
    expect(thinned(odds(1), { answer: joined }, odds(2))).to.eql([odds(1), joined, odds(2)]);
  });
});
