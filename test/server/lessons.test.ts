import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import { IDLE_MS } from '../../server/games/play-clock.js';
import { openClass } from '../support/classes.js';
import { useClock, WEEK_MS } from '../support/clock.js';
import { onEachStore } from '../support/each-store.js';
import { SAFE_ROUTE } from '../support/levels.js';
import { http, rejection, serve } from '../support/server.js';

const pick = (rows, ...fields) => rows.map((row) => fields.map((field) => row[field]));

onEachStore('a class that meets again a week later', (place) => {
  it('begins afresh, lets names be claimed again, and dates each lesson, over a restart', async () => {
    const [open, clock] = [await place(), useClock('2030-03-04T09:00:00Z')];
    const first = await serve({ store: await open() });
    const room = await openClass(first);
    await room.control('start-round', { level: 'safe' });
    await (await room.join('Ada')).play(SAFE_ROUTE);
    const bob = await room.join('Bob');
    await bob.play('d');
    bob.close();
    await room.wall.untilStudent(({ name, online }) => name === 'Bob' && !online);
    await room.control('announce', { text: 'Homework is due' });
    clock.pass(WEEK_MS);
    expect(await room.refusalOf('Ada')).to.equal('name-taken');
    await room.control('new-lesson', { releaseNames: true });
    await first.close();

    const { client } = await serve({ store: await open() });
    const wall = await client.monitor(room.code, room.key);
    const ada = await client.start({ class: room.code, name: 'Ada', level: 'safe' });
    await ada.play('dd');
    await wall.untilStudent(({ name, absent }) => name === 'Bob' && absent);
    await wall.untilStudent(({ name, absent }) => name === 'Ada' && !absent);
    expect(ada.latest('class')).to.include({ lesson: 2, announcement: null, round: null });

    const { results, absences } = await client.api.results(room.code, room.key);
    expect(pick(results, 'student', 'lesson', 'round', 'status', 'date')).to.eql([
      ['Ada', 1, 1, 'won', '2030-03-04T09:00:00.000Z'],
      ['Bob', 1, 1, 'ended', '2030-03-04T09:00:00.000Z'],
      ['Ada', 2, null, 'playing', '2030-03-11T09:00:00.000Z'],
    ]);
    expect(pick(absences, 'student', 'lesson', 'round')).to.eql([['Bob', 2, null]]);
  });
});

describe('a name in a class', () => {
  it('stays with its holder in a new lesson, unless names are released', async () => {
    const room = await openClass(await serve());
    const { student } = await room.join('Ada');
    await room.control('new-lesson');
    expect(await room.refusalOf('Ada')).to.equal('name-taken');
    expect((await room.join(undefined, { student })).joined.name).to.equal('Ada');
  });

  it('is given up by leaving, and can be taken again with its game', async () => {
    const server = await serve();
    const room = await openClass(server);
    const ada = await room.join('Ada');
    await ada.play('dd');
    await server.client.api.leave(room.code, ada.student);
    expect((await room.join('Ada')).board.turn).to.equal(2);
    expect(await room.refusalOf(undefined, { student: ada.student })).to.equal('bad-token');
  });

  it('is refused if it draws as nothing, or as one that is taken', async () => {
    const room = await openClass(await serve());
    await room.join('Ada Byron');
    for (const name of ['\u200b', '\u3164', '\u2800 \u2800', '\u0301', '\ufe0f', '\u{e0041}'])
      expect(await room.refusalOf(name), escape(name)).to.equal('bad-message');
    for (const name of [
      'Ada Byron\u3164',
      'Ada\u3164Byron',
      'A\u200bda Byron',
      '\u0410da Byron',
      '\uff21da  byron',
      'Ada\tByron',
    ])
      expect(await room.refusalOf(name), escape(name)).to.equal('name-taken');
  });

  it('may be a real one in any script, beside one that is only similar', async () => {
    const room = await openClass(await serve());
    const names = [
      '李明',
      '김민준',
      'علی‌رضا',
      'शर्मा',
      'Иван',
      'Zoë',
      'Zoe',
      'Ian',
      'Lan',
      'Amie',
      'Arnie',
    ];
    for (const name of names) expect((await room.join(name)).joined.name).to.equal(name);
    expect((await room.join('Grace\tHopper\t')).joined.name).to.equal('Grace Hopper');
  });

  it('is said to be removed, even while watching is off', async () => {
    const server = await serve();
    const room = await openClass(server);
    const ada = await room.join('Ada');
    await room.control('set', { watching: false });
    await room.control('remove', { student: await room.idOf('Ada') });
    const { code } = await rejection(server.client.api.game(ada.id, { key: ada.student }));
    expect(code).to.equal('removed');
  });
});

describe('fair results', () => {
  it('rank fetching the needed key above walking to the locked door, and nobody who never moved', async () => {
    const room = await openClass(await serve());
    await room.control('start-round', { level: 'dungeon' });
    await (await room.join('Door')).play('dddd');
    await (await room.join('Key')).play('sssddssas');
    await (await room.join('Quitter')).play('q');
    await room.join('Still');
    const results = await room.results();
    expect(pick(results, 'student', 'rank')).to.eql([
      ['Key', 1],
      ['Door', 2],
      ['Quitter', null],
      ['Still', null],
    ]);
    expect(results[0].progress).to.be.above(results[1].progress);
  });

  it('count the time of play, without the wait for a first move, pauses or absence', async () => {
    const clock = useClock();
    const room = await openClass(await serve());
    const ada = await room.join('Ada');
    const secondsAfter = async (ms) => {
      clock.pass(ms);
      await ada.play('f');
      return (await room.results())[0].seconds;
    };
    expect([await secondsAfter(30_000), await secondsAfter(10_000)]).to.eql([0, 10]);
    await room.control('set', { paused: true });
    clock.pass(20_000);
    await room.control('set', { paused: false });
    expect([await secondsAfter(0), await secondsAfter(WEEK_MS)]).to.eql([10, 10 + IDLE_MS / 1000]);
  });

  it('keep games with different floor counts apart', async () => {
    const room = await openClass(await serve());
    const { student } = await room.join('Ada', { level: 'dungeon', floors: 1 });
    for (const floors of [3, 3]) await room.join(undefined, { student, level: 'dungeon', floors });
    expect(
      (await room.results()).map(({ options, attempts }) => [options.floors, attempts]),
    ).to.eql([
      [1, 1],
      [3, 2],
    ]);
  });

  it('do not call the watchers of a long spotlight idle', async () => {
    const clock = useClock();
    const room = await openClass(await serve());
    const [star] = [await room.join('Star'), await room.join('Watcher')];
    const watcher = () => room.wall.students.find(({ name }) => name === 'Watcher');
    const shownAfter = async (ms) => {
      clock.pass(ms);
      // A renamed student's tile is worked out afresh.
      await room.control('rename', { student: watcher().student, name: 'Somebody' });
      const { help, student } = await room.wall.untilStudent(({ name }) => name === 'Somebody');
      await room.control('rename', { student, name: 'Watcher' });
      await room.idOf('Watcher');
      return help;
    };
    await room.idOf('Watcher');
    await room.control('spotlight', { student: await room.idOf(star.joined.name) });
    expect(await shownAfter(2 * IDLE_MS)).to.equal(null);
    await room.control('spotlight', { student: null });
    expect([await shownAfter(0), await shownAfter(2 * IDLE_MS)]).to.eql([null, 'idle']);
  });

  it('come as a workbook of numbers, dates and text, and as a CSV with its released columns first', async () => {
    useClock('2030-03-04T09:00:00Z');
    const server = await serve();
    const room = await openClass(server);
    await server.client.api.enrol(room.code, { name: 'Away' });
    await room.control('start-round', { level: 'safe' });
    await (await room.join('=1+1')).play(SAFE_ROUTE);
    const url = `${server.url}/api/classes/${room.code}/results`;

    const [columns] = parse(await server.client.api.resultsCsv(room.code, room.key), { bom: true });
    expect(columns.slice(0, 10).join()).to.equal(
      'student,round,level,attempts,outcome,turns,time (s),replay,rank,chance given away',
    );
    const response = await fetch(`${url}.xlsx?zone=Europe/Oslo`, {
      headers: { authorization: `Bearer ${room.key}` },
    });
    const [headings, ...cells] = await readSheet(Buffer.from(await response.arrayBuffer()));
    const rows = cells.map((row) =>
      Object.fromEntries(headings.map((name, at) => [name, row[at]])),
    );
    expect(pick(rows, 'student', 'outcome', 'rank', 'turns', 'progress (%)')).to.eql([
      ['=1+1', 'won', 1, 4, 100],
      ['Away', 'absent', null, null, null],
    ]);
    expect(rows[0].date.getTime()).to.be.closeTo(Date.parse('2030-03-04T10:00:00Z'), 1000);
    const refused = await http(`${url}.xlsx?zone=Mars`, { key: room.key });
    expect([refused.status, refused.body.message]).to.satisfy(
      ([status, message]) => status === 400 && /zone/.test(message),
    );
  });
});
