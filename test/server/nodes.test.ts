import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { openClass } from '../support/classes.js';
import { afterTest } from '../support/cleanup.js';
import { SAFE_MAZE, SAFE_ROUTE } from '../support/levels.js';
import { needsRedis, startRedis } from '../support/redis.js';
import {
  http,
  joinRaw,
  move,
  range,
  rejection,
  serve,
  startRaw,
  until,
  watchRaw,
} from '../support/server.js';
import { storeContract } from '../support/stores.js';

/** So long that nothing here can pass by way of the slow timer, unless it asks for a short one. */
const NEVER_MS = 3_600_000;

async function twoNodes(recheckMs = NEVER_MS) {
  const redis = await startRedis();
  const node = async () => serve({ store: await RedisStore.open(redis.url, undefined, recheckMs) });
  return { redis, a: await node(), b: await node() };
}

const subscriberOf = (node) => node.parts.store.otherNodes.subscriber;
const turnsOf = (socket) =>
  socket.received.filter(({ type }) => type === 'board').map(({ turn }) => turn);

describe('the Redis store', () => {
  needsRedis();
  storeContract(async () => RedisStore.open((await startRedis()).url));

  it('refuses data from a newer version', async () => {
    const redis = await startRedis();
    await redis.call('SET', 'mazecast:schema', 3);
    expect((await rejection(RedisStore.open(redis.url))).message).to.contain('newer Mazecast');
  });

  it('does not blame Redis for a pause of its own process', async () => {
    const store = await RedisStore.open((await startRedis()).url);
    afterTest(() => store.close());
    const underWay = store.append('log', 0, ['first']);
    // Freezes this thread for longer than Redis may take to answer.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
    expect([await underWay, await store.append('log', 1, ['second'])]).to.eql([
      'appended',
      'appended',
    ]);
  });

  it('gives up on a frozen Redis, at start-up too, and goes on when it wakes', async () => {
    const redis = await startRedis();
    const store = await RedisStore.open(redis.url);
    afterTest(() => store.close());
    redis.process.child.kill('SIGSTOP');
    // The signal takes a moment to arrive, and until then Redis answers.
    const running = await until(() => store.check().catch((error) => error));
    const starting = await rejection(RedisStore.open(redis.url));
    expect(running.message).to.contain('Redis is not answering');
    expect(starting.message).to.equal(
      `Cannot use Redis at 127.0.0.1:${redis.port}: it does not answer`,
    );
    redis.process.child.kill('SIGCONT');
    expect(await until(() => store.append('log', 0, ['first']).catch(() => false))).to.equal(
      'appended',
    );
  });
});

describe('two nodes on one Redis', () => {
  needsRedis();

  it('share the lobby, boards, counts, votes, reactions, "again" and replays', async () => {
    const { a, b } = await twoNodes();
    const player = await a.start('safe');
    await until(async () => (await b.client.api.games()).games[0]?.hasPlayer);
    const [near, far] = [await a.watch(player.id), await b.watch(player.id)];
    await Promise.all([near.vote('d'), far.vote('d')]);
    for (const viewer of [player, far])
      await viewer.waitFor(
        'audience',
        ({ spectators, votes }) => spectators === 2 && votes.d === 2,
      );
    await far.react('clap');
    await player.waitFor('audience', ({ reactions }) => reactions.clap === 1);
    expect((await b.client.api.games()).games[0]).to.include({ game: player.id, spectators: 2 });

    const first = player.id;
    await player.play(SAFE_ROUTE);
    expect(await b.client.api.replay(first)).to.include({ keys: SAFE_ROUTE });
    await player.again();
    expect(await far.waitFor('board', ({ game }) => game !== first)).to.eql(player.board);
  });

  it('share uploads and request ids', async () => {
    const { a, b } = await twoNodes();
    const { id } = await a.client.api.upload({ files: [{ name: 'maze.txt', content: SAFE_MAZE }] });
    const [first, repeated] = [
      await startRaw(b, id, { requestId: 'once-on-any-node' }),
      await startRaw(a, id, { requestId: 'once-on-any-node' }),
    ];
    expect(repeated.game).to.equal(first.game);
  });

  it('let the newer tab take over from the other node', async () => {
    const { a, b } = await twoNodes();
    const older = await startRaw(a, 'safe');
    const newer = await b.client.resume(older.game, older.joined.token);
    expect(await older.ask(move('d'))).to.include({ code: 'replaced' });
    expect(await newer.move('d')).to.include({ turn: 1 });
  });

  it("run a class's wall and controls across them", async () => {
    const { a, b } = await twoNodes();
    const room = await openClass(a, { instructorAt: b });
    const joins = range(120).map((number) =>
      [a, b][number % 2].start({ class: room.code, name: `Student ${number >> 1}`, level: 'safe' }),
    );
    const students = (await Promise.allSettled(joins)).flatMap(({ value }) => value ?? []);
    expect(students).to.have.length(60);
    const ada = await room.join('Ada');
    await ada.move('d');
    await room.wall.untilStudent(
      ({ name, online }, board) => name === 'Ada' && online && board?.turn === 1,
    );

    await room.control('set', { paused: true });
    expect(await ada.move('d')).to.include({ code: 'paused' });
    await room.control('set', { paused: false });
    expect(await ada.move('d')).to.include({ turn: 2 });
    await room.control('spotlight', { student: await room.idOf('Student 0') });
    await ada.waitFor('spotlight', ({ name }) => name === 'Student 0');
    await room.control('start-round', { level: 'tower' });
    await ada.untilOver();
    await ada.again();
    await ada.play('ddudd');
    for (const viewer of [room.wall, students[0]])
      await viewer.waitFor('leaderboard', ({ rows }) => rows[0]?.status === 'won');
    await b.client.api.deleteClass(room.code, room.key);
    expect(await rejection(ada.waitFor('roster')))
      .to.have.property('code')
      .oneOf(['no-class', 'no-game']);
    expect(await a.parts.store.idleSince(Date.now() + 1000, 9)).to.eql([]);
  });

  it('subscribe once to each game that has an audience, and to no other', async () => {
    const { redis, a, b } = await twoNodes();
    const [watched, unwatched] = [await a.start('safe'), await a.start('safe')];
    const spectators = await Promise.all(range(20).map(() => b.watch(watched.id)));
    await b.client.api.game(unwatched.id);
    const subscribers = async (game) =>
      (await redis.call('PUBSUB', 'NUMSUB', `0:mazecast:{game:${game.id}}`))[1];
    await until(async () => (await subscribers(watched)) === 2);
    expect(await subscribers(unwatched)).to.equal(1);
    await watched.waitFor('audience', (audience) => audience.spectators === 20);
    expect(await redis.call('KEYS', `*${watched.id}*`)).to.have.members([
      `mazecast:{game:${watched.id}}`,
      `mazecast:{game:${watched.id}}:attachments`,
      `mazecast:{game:${watched.id}}:shares`,
    ]);
    spectators.forEach((spectator) => spectator.close());
    await until(async () => (await subscribers(watched)) === 1);
  });

  it('send every missed turn after a gap in the wake-up calls', async () => {
    const { a, b } = await twoNodes();
    const player = await a.start('safe');
    const spectator = await watchRaw(b, player.id);
    await player.waitFor('audience');
    await subscriberOf(b).unsubscribe();
    await player.play('fff');
    await subscriberOf(b).subscribe(`0:mazecast:{game:${player.id}}`);
    await player.move('f');
    await until(() => turnsOf(spectator).includes(4));
    expect(turnsOf(spectator)).to.eql(range(5));
  });

  it('send every missed turn on the slow timer, when no call comes at all', async () => {
    const { a, b } = await twoNodes(200);
    const player = await a.start('safe');
    const spectator = await watchRaw(b, player.id);
    subscriberOf(b).disconnect();
    await player.play('fff');
    await until(() => turnsOf(spectator).includes(3));
    expect(turnsOf(spectator)).to.eql(range(4));
  });

  it('refuse no move on the strength of an old state', async () => {
    const { a, b } = await twoNodes();
    const first = await startRaw(a, 'safe');
    const second = await joinRaw(b, {
      type: 'resume',
      game: first.game,
      token: first.joined.token,
      seat: 0,
    });
    subscriberOf(b).disconnect();
    await first.ask(move('d', 1));
    second.send(move('a', 2));
    expect([await second.next(), await second.next()].map(({ turn }) => turn)).to.eql([1, 2]);
  });

  it("drop a dead node's share of the spectators", async () => {
    const { a, b } = await twoNodes(200);
    const player = await a.start('safe');
    await b.watch(player.id);
    await player.waitFor('audience', ({ spectators }) => spectators === 1);
    await b.parts.store.close();
    await player.waitFor('audience', ({ spectators }) => spectators === 0);
  });

  it('say that Redis is away, keep their sockets, and go on when it is back', async () => {
    const { redis, a, b } = await twoNodes();
    const player = await startRaw(a, 'safe');
    const spectator = await watchRaw(b, player.game);
    await redis.process.stop();
    const refusal = await player.ask(move('d', 1));
    expect(refusal).to.include({ code: 'store-away', retryable: true, seq: 1 });
    expect(refusal.message).to.contain('Redis').and.not.contain(`${redis.port}`);
    expect(await http(`${b.url}/healthz`)).to.deep.nested.include({
      status: 503,
      'body.code': 'store-away',
    });
    await redis.start();
    await until(async () => (await http(`${a.url}/healthz`)).status === 200);
    expect(await player.ask(move('d', 1))).to.include({ turn: 1 });
    expect(await spectator.next()).to.include({ turn: 1 });
  });

  it('step back together to what Redis has, if it has lost its last writes', async () => {
    const { redis, a, b } = await twoNodes(200);
    const player = await startRaw(a, 'safe');
    const spectator = await b.watch(player.game);
    player.send(move('d'), move('d'));
    await spectator.untilTurn(2);
    const key = `mazecast:{game:${player.game}}`;
    await redis.call(
      'EVAL',
      "local kept = redis.call('XRANGE', KEYS[1], '-', '1-1'); redis.call('DEL', KEYS[1]); for _, e in ipairs(kept) do redis.call('XADD', KEYS[1], e[1], unpack(e[2])) end",
      1,
      key,
    );
    await spectator.waitFor('board', ({ turn }) => turn === 1);
    player.send(move('a'));
    expect((await spectator.untilTurn(2)).player).to.eql({ row: 1, col: 1 });
  });
});
