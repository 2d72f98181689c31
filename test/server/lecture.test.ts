import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { castRows, CORRIDOR, LEVELS } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { onEachStore } from '../support/each-store.js';
import { openLecture, RISKY_MAZE, takeSeat, tallyOf } from '../support/lecture.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { range, rejection, serve, watchRaw } from '../support/server.js';

const asked = ({ question }) => question && !question.result;
const revealed = ({ question }) => question?.result;
const hallOf = async (game, test) =>
  (await game.waitFor('audience', ({ hall }) => hall && test(hall))).hall;

describe('the spotlight', () => {
  it('counts each student once, and neither the instructor nor a stranger', async () => {
    const server = await serve();
    const { ada, seats, key, control, wall } = await openLecture(server);
    for (const extra of [key, undefined, seats[0].token])
      await server.client.watch(ada.id, { key: extra });
    const { hall } = await ada.waitFor('audience', ({ spectators }) => spectators === 5);
    expect(hall.students).to.equal(2);
    await wall.waitFor('attendees', ({ students }) => students.length === 2);
    await control('remove', { student: seats[1].viewer });
    await hallOf(ada, ({ students }) => students === 1);
  });

  it('takes votes, though its player has turned them off, and none for a move that the rules refuse', async () => {
    const server = await serve();
    const room = await openClass(server);
    const ada = await room.join('Ada');
    await ada.allowAudience(false);
    await room.control('spotlight', { student: await room.idOf('Ada') });
    const bob = await takeSeat(server, room.code, 'Bob');
    expect(await ada.allowAudience(false)).to.include({ code: 'in-spotlight' });
    expect([await bob.vote('d'), (await bob.vote('w')).code]).to.eql([undefined, 'blocked']);
    await ada.waitFor('audience', ({ votes }) => votes.d === 1 && !votes.w);
    await room.control('spotlight', { student: null });
    expect(await bob.vote('d')).to.include({ code: 'audience-off' });
  });

  it("lets go of a game that it leaves, and keeps the numbers for its player's next", async () => {
    const { ada, control, seen, refused, wall } = await openLecture(await serve());
    await control('numbers', { show: true });
    await ada.move('q');
    await ada.again();
    await ada.waitFor('lecture', ({ game, numbers }) => game === ada.id && numbers);
    await wall.waitFor('spotlight', ({ game }) => game === ada.id);
    await control('ask');
    await control('spotlight', { student: null });
    expect(await seen(({ lit }) => !lit)).not.to.have.property('question');
    expect([(await ada.move('d')).turn, await refused('ask')]).to.eql([1, 'no-spotlight']);
  });

  it("stays on a cast in a fair race, when its student goes on with the race's game", async () => {
    const server = await serve({ levels: LEVELS });
    const before = (room) => room.control('start-round', { level: 'pen', sharedSeed: true });
    const { ada, code, wall, control } = await openLecture(server, {
      cast: true,
      level: 'corridor',
      before,
    });
    const racing = await server.client.start({ class: code, student: ada.student });
    await racing.move('f');
    await wall.untilStudent(({ game }) => game === racing.id);
    expect(wall.latest('spotlight').game).to.equal(ada.id);
    expect(await rejection(server.client.watch(racing.id))).to.include({ code: 'watching-off' });
    await control('end-round');
    await wall.waitFor('spotlight', ({ game }) => game === racing.id);
  });
});

describe('asking the hall', () => {
  it('counts the answers, and keeps the tally off the wire until it is revealed', async () => {
    const server = await serve();
    const { ada, seats, control, seen, key } = await openLecture(server, {
      names: ['Bob', 'Cy', 'Di'],
    });
    await seats[0].vote('f');
    await ada.waitFor('audience', ({ votes }) => votes.f === 1);
    await control('ask');
    expect((await seen(asked)).question.choices).to.eql(['d', 'f']);
    const spy = await watchRaw(server, ada.id, { key });
    for (const [seat, answer] of [
      [0, 'f'],
      [0, 'D'],
      [1, 'd'],
    ])
      expect(await seats[seat].vote(answer)).to.equal(undefined);
    expect(await seats[2].vote('w')).to.include({ code: 'blocked' });
    expect(await hallOf(ada, ({ answers }) => answers === 2)).to.include({ students: 3 });
    await spy.drain();
    const heard = spy.received.filter(({ type }) => type === 'audience' || type === 'lecture');
    expect(
      heard.flatMap(({ votes = {}, question }) => [
        ...Object.keys(votes),
        ...(question?.result ?? []),
      ]),
    ).to.eql([]);
    expect(heard.at(-1).hall.answers).to.equal(2);

    await control('reveal');
    expect(tallyOf(await seen(revealed))).to.eql({ d: 2, f: 0 });
    expect(await seats[2].vote('d')).to.include({ code: 'too-late' });
  });

  it("takes one answer from each student, and none from anybody else's connection", async () => {
    const server = await serve();
    const { ada, seats, control, seen, key } = await openLecture(server);
    await control('ask');
    await seen(asked);
    const others = await Promise.all(
      [seats[0].token, key, undefined].map((each) => server.client.watch(ada.id, { key: each })),
    );
    await seats[0].vote('d');
    seats[0].close();
    const refusals = await Promise.all(others.map((other) => other.vote('f')));
    expect(refusals.map((refusal) => refusal?.code)).to.eql([
      undefined,
      'not-student',
      'not-student',
    ]);
    await control('reveal');
    expect(tallyOf(await ada.waitFor('lecture', revealed))).to.eql({ d: 0, f: 1 });
  });

  it("reveals each move's exact chance, also for an earlier turn", async () => {
    const server = await serve({ levels: { risky: RISKY_MAZE } });
    const { ada, control, seen, key, refused } = await openLecture(server, { level: 'risky' });
    await ada.play('ddddd');
    await control('rewind', { turn: 4 });
    await control('ask');
    await control('reveal');
    const { question } = await seen((news) =>
      revealed(news)?.every(({ chance }) => chance !== null),
    );
    expect(await refused('play-answer', { key: 'd' })).to.equal('no-question');
    await control('go-live');
    await ada.move('q');
    const { chances } = await server.client.api.review(ada.id, { key });
    expect(question.result.map((each) => each.key)).to.eql(['a', 'd', 'f']);
    expect(Math.max(...question.result.map(({ chance }) => chance))).to.be.closeTo(
      chances[4],
      2e-5,
    );
    expect(chances[4]).to.be.within(0.01, 0.999);
  });

  it("holds the volunteer until the reveal, and plays the hall's move once", async () => {
    const { ada, seats, control, seen, refused } = await openLecture(await serve());
    await control('ask');
    await seen(asked);
    expect(await ada.move('d')).to.include({
      code: 'paused',
      message: 'The hall is choosing the next move.',
    });
    expect([ada.latest('paused').paused, await refused('play-answer')]).to.eql([
      true,
      'no-question',
    ]);
    await Promise.all(seats.map((seat) => seat.vote('d')));
    await control('reveal');
    expect([
      await refused('play-answer', { key: 'w' }),
      await refused('play-answer', { key: 'q' }),
    ]).to.eql(['blocked', 'unknown-key']);
    const plays = await Promise.allSettled([control('play-answer'), control('play-answer')]);
    expect(plays.map(({ status }) => status)).to.have.members(['fulfilled', 'rejected']);
    expect((await seen(({ played }) => played)).played).to.eql({ key: 'd', votes: 2, of: 2 });
    expect(await ada.move('d')).to.include({ turn: 2, steered: true });
  });

  it('lets the hall steer, waits for its first answer and through a pause, and stops at the reveal', async () => {
    const { ada, seats, control, seen } = await openLecture(await serve(), { names: ['Bob'] });
    await control('ask', { seconds: 1 });
    await seen(asked);
    await control('set', { paused: true });
    await seats[0].vote('d');
    await control('set', { paused: false });
    const { question } = await seen((news) => news.question?.turn === 1);
    expect(question).to.deep.include({ number: 2, seconds: 1, choices: ['a', 'd', 'f'] });
    await control('reveal');
    expect((await seen(revealed)).question).not.to.have.property('seconds');
    expect(ada.board).to.include({ turn: 1, steered: true });
  });

  it('works for a cast, whose moves stay its own', async () => {
    const server = await serve({ levels: LEVELS });
    const { ada, seats, control, seen, refused } = await openLecture(server, {
      cast: true,
      level: 'corridor',
    });
    await castRows(ada, [['d', '| hP F|  D|']]);
    await control('ask');
    await seen(asked);
    await seats[0].vote('w');
    await control('reveal');
    expect(tallyOf(await seen(revealed))).to.eql({ w: 1, a: 0, s: 0, d: 0, f: 0 });
    const tries = [
      refused('play-answer'),
      refused('ask', { seconds: 1 }),
      refused('hand-over', { to: 'instructor' }),
    ];
    expect(await Promise.all(tries)).to.eql(Array(3).fill('wrong-kind'));
    await control('rewind', { turn: 0 });
    await ada.send({ key: 'f', rows: CORRIDOR.with(1, '| hP F|  D|') });
    await seats[0].untilTurn(2);
    expect((await seen(({ rewound }) => rewound)).rewound.rows).to.eql(CORRIDOR);
  });
});

describe('stopping to discuss', () => {
  it('shows everybody the same earlier turn and rings, latecomers too, until one control ends it', async () => {
    const server = await serve();
    const { ada, code, control, seen } = await openLecture(server, { level: 'pen' });
    await ada.play('dff');
    await control('rewind', { turn: 1 });
    for (const [col, ringed] of [[1], [2], [1, false]])
      await control('ring', { square: { row: 1, col }, ringed });
    const shown = await seen(({ rings }) => rings.length === 1 && rings[0].col === 2);
    expect(shown.rewound).to.eql(await ada.boardAt(1));
    expect((await takeSeat(server, code, 'Late')).latest('lecture')).to.eql(shown);
    expect(await ada.move('d')).to.include({ code: 'paused' });
    await control('go-live');
    expect((await seen(({ rewound }) => !rewound)).rings).to.eql([]);
    expect(await ada.move('d'))
      .to.include({ turn: 4 })
      .and.not.have.property('steered');
  });

  it('keeps the player of a finished game from starting the next', async () => {
    const { ada, control, seen } = await openLecture(await serve());
    await ada.play('dddd');
    await control('rewind', { turn: 99 });
    expect((await seen(({ rewound }) => rewound)).rewound).to.include({ turn: 4, status: 'won' });
    expect(await rejection(ada.again())).to.include({ code: 'paused' });
    await control('go-live');
    expect(await ada.again()).to.include({ turn: 0 });
  });

  it('keeps the volunteer from leaving a question for another level, but not from a new round', async () => {
    const server = await serve();
    const { ada, control, code } = await openLecture(server);
    await control('ask');
    const start = () => server.client.start({ class: code, student: ada.student, level: 'pen' });
    expect(await rejection(start())).to.include({ code: 'paused' });
    await control('reveal');
    expect(await rejection(start())).to.include({ code: 'paused' });
    await control('rewind', { turn: 0 });
    await control('start-round', { level: 'safe' });
    expect((await start()).joined.round).to.equal(1);
  });

  it('keeps the newest twenty rings', async () => {
    const { control, seen } = await openLecture(await serve());
    for (const col of range(22)) await control('ring', { square: { row: 0, col } });
    const { rings } = await seen((news) => news.rings.at(-1)?.col === 21);
    expect(rings.map(({ col }) => col)).to.eql(range(20, 2));
  });
});

describe('handing over the controls', () => {
  it('gives them to one student, to the instructor and back, in one game', async () => {
    const server = await serve();
    const { ada, seats, control, seen, key, refused } = await openLecture(server);
    const [[bob, cy], instructor] = [seats, await server.client.watch(ada.id, { key })];
    expect(await refused('hand-over', { to: 'nobody' })).to.equal('no-student');
    await control('hand-over', { to: bob.viewer });
    expect((await seen(({ steerer }) => steerer)).steerer).to.eql({
      viewer: bob.viewer,
      name: 'Bob',
    });
    const refusals = [
      await cy.steer('d'),
      await instructor.steer('d'),
      await ada.move('d'),
      await bob.steer('q'),
      await bob.steer('w'),
    ];
    expect(refusals.map(({ code }) => code)).to.eql([
      'not-steering',
      'not-steering',
      'paused',
      'unknown-key',
      'blocked',
    ]);
    expect(await Promise.all([bob.steer('d'), bob.steer('d')])).to.eql([undefined, undefined]);
    await control('hand-over', { to: 'instructor' });
    await instructor.untilTurn(2);
    expect([(await bob.steer('d')).code, await instructor.steer('d')]).to.eql([
      'not-steering',
      undefined,
    ]);
    await control('hand-over', { to: null });
    expect(await ada.move('d')).to.include({ turn: 4, status: 'won', steered: true });
    expect(await server.client.api.replay(ada.id)).to.include({ keys: 'dddd', steered: true });
  });

  it('says when whoever has them has left', async () => {
    const { ada, seats, control } = await openLecture(await serve());
    await control('hand-over', { to: seats[0].viewer });
    await hallOf(ada, ({ isSteererAway }) => isSteererAway === false);
    seats[0].close();
    expect(await hallOf(ada, ({ isSteererAway }) => isSteererAway)).to.include({ students: 1 });
  });

  it('counts a move once that is sent twice, and takes none from a student who has lost their name', async () => {
    const server = await serve();
    const { ada, seats, control } = await openLecture(server);
    const bob = await watchRaw(server, ada.id, { key: seats[0].token });
    await control('hand-over', { to: bob.joined.viewer });
    const steer = (turn) => bob.ask({ type: 'steer', key: 'd', turn });
    expect([(await steer(0)).turn, (await steer(0)).code]).to.eql([1, 'too-late']);
    await control('release', { student: bob.joined.viewer });
    expect(await steer(1)).to.include({ code: 'not-steering' });
  });

  it("takes the game out of the ranking, and lets its player's own attempt count", async () => {
    const server = await serve();
    const before = (room) => room.control('start-round', { level: 'safe' });
    const { ada, seats, control, results, wall, join, code, key } = await openLecture(server, {
      before,
    });
    await (await join('Di')).move('d');
    await control('hand-over', { to: seats[0].viewer });
    for (const each of 'dddd') await seats[0].steer(each);
    await wall.untilStudent((_, board) => board?.status === 'won');
    const ranks = async () =>
      (await results()).map(({ student, rank, steered }) => [student, rank, steered]);
    expect(await ranks()).to.eql([
      ['Di', 1, undefined],
      ['Ada', null, true],
    ]);
    expect(await server.client.api.resultsCsv(code, key)).to.match(
      /,steered,note\r\n.*,,\r\nAda,.*,yes,\r\n/,
    );
    await ada.untilOver();
    await ada.again();
    await ada.play('dd');
    await server.parts.bookkeeper.catchUp();
    expect(await ranks()).to.eql([
      ['Ada', 1, undefined],
      ['Di', 2, undefined],
    ]);
  });
});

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
