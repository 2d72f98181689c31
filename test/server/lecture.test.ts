import { expect } from 'chai';
import { LEVELS } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { hallOf, openLecture, takeSeat } from '../support/lecture.js';
import { range, rejection, serve, watchRaw } from '../support/server.js';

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
