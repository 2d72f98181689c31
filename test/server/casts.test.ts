import { expect } from 'chai';
import fc from 'fast-check';
import { rowsAfter, stepTo } from '../../shared/engine/cast.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import {
  drawLevel,
  parseReplay,
  playKey,
  replayGame,
  startGame,
  unwrap,
  viewGame,
} from '../../shared/index.js';
import { serverMessage } from '../../shared/protocol/server-messages.js';
import { brokenOn, castRows, CORRIDOR, corridor, IN_THE_WALL, LEVELS } from '../support/casts.js';
import { onEachStore } from '../support/each-store.js';
import { move, range, rejection, serve, startRaw, watchRaw } from '../support/server.js';

async function startCast(options, tuning) {
  const server = await serve({ levels: LEVELS, ...tuning });
  return { server, cast: await server.client.cast({ level: 'corridor', ...options }) };
}

describe('a cast', () => {
  it('shows spectators the board as it was drawn, with the rule that it broke', async () => {
    const { server, cast } = await startCast({ name: 'Ada' });
    const spectator = await watchRaw(server, cast.id);
    expect(spectator.joined).to.include({ cast: true, name: 'Ada', hasOdds: false });
    await cast.send({ rows: CORRIDOR });
    const answer = await cast.send({ key: 'd', rows: IN_THE_WALL });
    const board = await spectator.next('board');
    expect(board)
      .to.eql(answer)
      .and.to.deep.include({
        turn: 1,
        status: 'playing',
        rows: IN_THE_WALL,
        broken: ['dragon-walls'],
        player: { row: 1, col: 2 },
        events: [
          {
            type: 'rule-broken',
            rule: 'dragon-walls',
            text: 'The dragon walked into the wall at 0, 8.',
            tone: 'bad',
            square: { row: 0, col: 8 },
          },
        ],
      });
    expect(board.info.at(-1)).to.contain("student's own program");
    expect(serverMessage(SHIPPED_GAMES).parse(board)).to.eql(board);
    expect((await server.client.api.games()).games).to.eql([]);
  });

  const WALK = [
    ['d', '| hP F| D |'],
    ['d', '|  H F| D |'],
    ['d', '|   HF| D |'],
  ];
  const ENDINGS = {
    'won, on the exit': [[...WALK, ['d', '|    H| D |', 'over']], { status: 'won', turn: 4 }, []],
    'won, with no last board': [[...WALK, ['d', undefined, 'over']], { status: 'won' }, []],
    'won, by keys that are not known': [
      [...WALK.map(([, row]) => [undefined, row]), [undefined, '|    H| D |', 'over']],
      { status: 'won', turn: 4 },
      [],
    ],
    'lost, to a distant dragon': [
      [['d', '| hP F| D |', 'over']],
      { status: 'lost' },
      ['dragon-kills'],
    ],
    'quit, after a question': [[['q'], ['y', undefined, 'over']], { status: 'quit' }, []],
    'quit, by its user': [[[undefined, undefined, 'stopped']], { status: 'quit', turn: 0 }, []],
    'in a crash': [[['d', undefined, 'crash']], { status: 'ended', reason: 'crash', turn: 1 }, []],
    'in a hang': [[['d', undefined, 'hang']], { status: 'ended', reason: 'hang' }, []],
  };
  for (const [title, [turns, outcome, broken]] of Object.entries(ENDINGS)) {
    it(`ends ${title}, and its replay ends alike`, async () => {
      const { server, cast } = await startCast();
      const last = await castRows(cast, turns);
      expect(last).to.include(outcome).and.to.deep.include({ broken });
      const replay = unwrap(parseReplay(JSON.stringify(await server.client.api.replay(cast.id))));
      expect(replay.version).to.equal(2);
      expect(last).to.deep.include(viewGame(unwrap(replayGame(replay))));
      expect((await rejection(cast.send({ key: 'd' }))).code).to.equal('game-over');
    });
  }

  it('leaves the replay of an ordinary game in the first version', async () => {
    const server = await serve();
    const game = await server.client.start('safe');
    await game.play('dq');
    expect(await server.client.api.replay(game.id))
      .to.include({ version: 1 })
      .and.not.to.have.property('steps');
  });

  it("follows a course's skipped rules and banned variants", async () => {
    const { cast } = await startCast({
      course: { skip: ['dragon-walls'], faults: ['capitals-refused'] },
    });
    expect(brokenOn(await castRows(cast, [['D', CORRIDOR[1]]]))).to.eql(['hero-moves']);
    expect(brokenOn(await cast.send({ key: 'd', rows: IN_THE_WALL }))).to.eql([]);
  });

  it('plays as many floors as its first turn says, and accuses our engine of nothing on the way up', async () => {
    const tower = ['1 8\nE L#W  #', '1 7\nE L#W  ', '1 7\nE X#W  '];
    const server = await serve({ levels: { tower } });
    const cast = await server.client.cast('tower');
    let game = unwrap(startGame(drawLevel(tower), { seed: 'x', floors: 2 }));
    await cast.send({ rows: viewGame(game).rows, floors: 2 });
    for (const key of 'ddudd') {
      game = unwrap(playKey(game, key));
      await cast.send({
        key,
        rows: viewGame(game).rows,
        ending: game.status === 'playing' ? undefined : 'over',
      });
    }
    expect(cast.board).to.deep.include({
      status: 'won',
      floor: 2,
      floors: 2,
      broken: [],
      rows: viewGame(game).rows,
    });
  });

  it('accuses our engine of nothing when some of its boards are never sent', async () => {
    const hall = ['4 9\nE K  D A \n  K ###  \n A   D W#\n   K # #X'];
    const server = await serve({ levels: { hall } });
    for (const seed of range(5)) {
      const cast = await server.client.cast('hall');
      let game = unwrap(startGame(drawLevel(hall), { seed: `${seed}` }));
      await cast.send({ rows: viewGame(game).rows });
      for (const step of range(200)) {
        const key = 'dsdwadda'[(step * step + (step >> 2) + seed) % 8];
        const played = playKey(game, key);
        if (played.ok) game = played.value;
        if (game.status !== 'playing') break;
        // The gaps lie before and after a board without a key.
        const place = step % 20;
        if (place < 5 || place === 6) continue;
        await cast.send({ key: place === 5 ? undefined : key, rows: viewGame(game).rows });
      }
      expect(cast.board.broken, `seed ${seed}`).to.eql([]);
      expect(cast.board.turn).to.be.above(30);
    }
  });

  it('refuses what does not fit, and stores nothing of it', async () => {
    const { server, cast } = await startCast();
    const turns = [
      [{}, /Give a "key"/],
      [{ rows: [...CORRIDOR, CORRIDOR[0]] }, /3 of 11 characters/],
      [{ rows: corridor('|h P F| D | ') }, /level's grid/],
      [{ rows: corridor('|\x1b[2JF| D |') }, /printable ASCII/],
      [{ rows: corridor('|h \u202e F| D |') }, /printable ASCII/],
      [{ rows: range(3000).map(() => '') }, /"rows": Too big/],
      [{ key: 'secret' }, /one printable character/],
      [{ key: 'd', floors: 2 }, /at most 1/],
    ];
    for (const [turn, cause] of turns)
      expect((await rejection(cast.send(turn))).message).to.match(cause);
    expect(await server.parts.store.read(`game:${cast.id}`, 0, 10)).to.have.length(1);
    expect((await cast.send({ key: 'd', rows: IN_THE_WALL })).turn).to.equal(1);
  });

  it('is bounded in its level, its pieces and its rate', async () => {
    const hall = (cols) => [
      `${'E X'.padEnd(cols - 1)}#`,
      ...range(99).map(() => '#'.padStart(cols)),
    ];
    const levels = Object.fromEntries(
      [100, 101].map((cols) => [`hall${cols}`, `100 ${cols}\n${hall(cols).join('\n')}`]),
    );
    const server = await serve({
      levels,
      quotas: { castBytesPerConnection: { burst: 25_000, perSecond: 1 } },
    });
    expect((await rejection(server.client.cast('hall101'))).message).to.contain('10,000 squares');
    const socket = await startRaw(server, 'hall100', { cast: true });
    const crowd = hall(100).fill('W'.repeat(100), 1, 7);
    expect((await socket.ask({ type: 'cast', rows: crowd })).message).to.contain('at most 500');
    expect(await socket.ask({ type: 'cast', key: 'x', seq: 1 })).to.include({ type: 'board' });
    expect(await socket.ask({ type: 'cast', key: 'x', seq: 2 })).to.include({
      code: 'too-fast',
      seq: 2,
    });
  });

  it('ends at the turn limit', async () => {
    const { cast } = await startCast({}, { maxTurns: 2 });
    expect(await castRows(cast, [['x'], ['x']])).to.include({
      status: 'ended',
      reason: 'turn-limit',
      turn: 2,
    });
  });

  it('takes no moves, and is begun anew only by start', async () => {
    const server = await serve();
    const socket = await startRaw(server, 'safe', { cast: true });
    expect(await socket.ask(move('d'))).to.include({ code: 'wrong-kind' });
    expect(await socket.ask({ type: 'again' })).to.include({ code: 'wrong-kind' });
  });

  it('takes its audience along to the next, but only with its token', async () => {
    const { server, cast } = await startCast();
    await castRows(cast, []);
    await cast.send({ key: 'd', rows: IN_THE_WALL });
    const spectator = await server.client.watch(cast.id);
    await server.client.cast({ level: 'corridor', after: { game: cast.id, token: 'wrong' } });
    expect(await server.client.api.game(cast.id))
      .to.include({ status: 'playing' })
      .and.not.to.have.property('next');

    const next = await server.client.cast({
      level: 'safe',
      after: { game: cast.id, token: cast.token },
    });
    await spectator.waitFor('board', ({ game }) => game === next.id);
    const last = viewGame(unwrap(replayGame(await server.client.api.replay(cast.id))));
    expect([last.reason, brokenOn(last)]).to.eql(['superseded', ['dragon-walls']]);
  });

  it('stores any board as its changes, from which it comes back whole', () => {
    const row = fc.string({ unit: fc.constantFrom(' ', '#', 'W'), minLength: 6, maxLength: 6 });
    const board = fc.array(row, { minLength: 3, maxLength: 4 });
    fc.assert(
      fc.property(board, board, (before, after) => {
        expect(rowsAfter(before, stepTo(before, after))).to.eql(after);
      }),
      { seed: 1 },
    );
    expect(stepTo(CORRIDOR, corridor('| hP F| D |'))).to.eql({ changes: [[1, 1, ' h']] });
  });
});

onEachStore('a cast that is stored', (place) => {
  it('is judged on from where it was after a restart, with each turn stored once', async () => {
    const open = await place();
    const first = await serve({ levels: LEVELS, store: await open() });
    const cast = await first.client.cast('corridor');
    await castRows(cast, [
      ['d', '| hP F| D |'],
      ['d', '|  H F| D |'],
    ]);
    const { id: game, token } = cast;
    await first.close();

    const second = await serve({ store: await open() });
    const socket = await second.socket();
    socket.send({ type: 'resume', game, token });
    expect(await socket.next('board')).to.include({ turn: 2, seq: 3 });
    const turn = (seq, middle) => ({ type: 'cast', key: 'd', rows: corridor(middle), seq });
    await socket.drain();
    expect(await socket.ask(turn(3, '|  H F| D |'))).to.include({ code: 'already-applied' });
    expect(brokenOn(await socket.ask(turn(4, '|   hF| D |')))).to.eql(['rescue']);
    const entries = await second.parts.store.read(`game:${game}`, 1, 20);
    expect(entries.join()).not.to.contain('+-----+');
  });
});
