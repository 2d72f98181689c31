import { expect } from 'chai';
import { castRows, CORRIDOR, LEVELS } from '../support/casts.js';
import { asked, hallOf, revealed, openLecture, RISKY_MAZE, tallyOf } from '../support/lecture.js';
import { serve, watchRaw } from '../support/server.js';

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
