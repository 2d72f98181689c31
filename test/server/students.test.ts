// Students who only watch, raise a hand, change device, or come back under another spelling.
import { expect } from 'chai';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { checklistWith } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { range, rejection, serve } from '../support/server.js';

async function openRoom(options) {
  const server = await serve(options);
  const room = await openClass(server);
  const { client } = server;
  const attend = async (name) => {
    const { token } = await client.api.enrol(room.code, { name });
    return Object.assign(await client.attend(room.code, token), { student: token });
  };
  const setHand = ({ student }, hand) => client.api.setHand(room.code, student, hand);
  return { ...room, server, client, api: client.api, attend, setHand };
}

describe('a student who only watches', () => {
  it('starts no game, is on the wall, and is present in the results', async () => {
    const { attend, wall, api, code, key, control, join } = await openRoom();
    const [ada] = [await attend('Ada'), await join('Bob')];
    await wall.waitFor('attendees', ({ students }) => students[0]?.online);
    expect(wall.attendees[0]).to.include({ name: 'Ada', absent: false, damaged: false });
    await control('announce', { text: 'Hello' });
    await ada.waitFor('class', ({ announcement }) => announcement?.text === 'Hello');
    const { results, absences } = await api.results(code, key);
    expect([results.map(({ student }) => student), absences]).to.eql([['Bob'], []]);
  });

  it('is sent away when they are removed, or their name is released', async () => {
    const { attend, wall, control } = await openRoom();
    const watchers = [await attend('Ada'), await attend('Bob')];
    await wall.waitFor('attendees', ({ students }) => students.length === 2);
    const leaving = watchers.map((each) => rejection(each.waitFor('pong')));
    await control('remove', { student: wall.attendees[0].student });
    await control('release', { student: null });
    expect((await Promise.all(leaving)).map(({ code }) => code)).to.eql(['removed', 'bad-token']);
  });

  it('is not taken for offline because of a game that they have left', async () => {
    const { join, client, code, wall } = await openRoom();
    const ada = await join('Ada');
    ada.close();
    await wall.untilStudent(({ help }) => help === 'disconnected');
    await client.attend(code, ada.student);
    expect(await wall.untilStudent(({ watching }) => watching)).to.include({
      help: null,
      online: true,
    });
  });
});

describe('raised hands', () => {
  it('keep their order, and a reply reaches one student alone', async () => {
    const { join, attend, setHand, wall, control } = await openRoom();
    const [ada, bob, cy] = [await join('Ada'), await attend('Bob'), await join('Cy')];
    for (const student of [cy, bob, ada]) await setHand(student, { raised: true });
    await setHand(cy, { raised: true, note: '<b>Help</b>' });
    await wall.waitFor(
      'hands',
      ({ queue }) => queue[0]?.note === '<b>Help</b>' && queue.length === 3,
    );
    expect(wall.hands.map(({ name }) => name)).to.eql(['Cy', 'Bob', 'Ada']);
    await ada.waitFor('standing', ({ hand }) => hand === 3);

    await control('reply', { student: wall.hands[1].student, text: 'Coming' });
    expect(
      await bob.waitFor('standing', ({ reply }) => reply?.text === 'Coming'),
    ).not.to.have.property('hand');
    await setHand(cy, { raised: false });
    expect(await ada.waitFor('standing', ({ hand }) => hand === 1)).not.to.have.property('reply');
    await control('new-lesson');
    await wall.waitFor('hands', ({ queue }) => queue.length === 0);
    await bob.waitFor('standing', ({ reply }) => !reply);
  });

  it('refuse a long note and a restless hand, which can still be lowered', async () => {
    const { join, setHand } = await openRoom({ rateLimit: true });
    const ada = await join('Ada');
    expect(
      (await rejection(setHand(ada, { raised: true, note: 'x'.repeat(141) }))).message,
    ).to.contain('at most 140');
    for (const number of range(10)) await setHand(ada, { raised: true, note: `${number}` });
    expect(await rejection(setHand(ada, { raised: true }))).to.include({ code: 'too-fast' });
    await ada.waitFor('standing', ({ hand }) => hand === 1);
    await setHand(ada, { raised: false });
    await ada.waitFor('standing', ({ hand }) => !hand);
  });
});

describe('a student on another device', () => {
  it("carries on with a fair race's counted attempt, finished or not", async () => {
    const { join, client, code, control, results } = await openRoom();
    await control('start-round', { level: 'safe', sharedSeed: true });
    const laptop = await join('Ada');
    await laptop.play('dd');
    const carryOn = () => client.start({ class: code, student: laptop.student, carryOn: true });
    const leaving = rejection(laptop.waitFor('pong'));
    const phone = await carryOn();
    expect(phone.board).to.include({ game: laptop.id, turn: 2 });
    expect(await leaving).to.include({
      code: 'replaced',
      message: 'This game has moved to another device.',
    });
    await phone.play('dd');
    const tablet = await carryOn();
    expect(tablet.board).to.include({ game: laptop.id, status: 'won' });
    expect((await results())[0]).to.include({ attempts: 1, rank: 1 });
    expect(await tablet.again()).to.include({ turn: 0 });
  });

  it('gets a new game where the last is over, outside a round', async () => {
    const { join, client, code } = await openRoom();
    const laptop = await join('Ada');
    await laptop.move('q');
    const phone = await client.start({ class: code, student: laptop.student, carryOn: true });
    expect(phone.board).to.include({ turn: 0, status: 'playing' });
  });
});

describe('a name that is typed differently', () => {
  const SPELLINGS = {
    'jose garcia': ['José García'],
    'Garcia, Jose': ['José García'],
    Jose: ['José García'],
    'Jose Luis Garcia': ['José García'],
    'Lukasz Sorensen': ['Łukasz Sørensen'],
    'Anna Mueller': ['Anna Müller'],
    'Anna Muller': ['Anna Müller'],
    'Isil OBrien': ["Işıl O'Brien"],
    'José García': [],
    'Jose Perez': [],
    Zoe: [],
    '…': [],
  };

  it('is offered the released name that it resembles, and no other', async () => {
    const { join, control, api, code } = await openRoom();
    for (const name of ['José García', 'Łukasz Sørensen', 'Anna Müller', "Işıl O'Brien"])
      await join(name);
    await control('new-lesson', { releaseNames: true });
    await join('Zoë');
    const offers = {};
    for (const typed of Object.keys(SPELLINGS))
      offers[typed] = (await api.releasedNames(code, typed)).names;
    expect(offers).to.eql(SPELLINGS);
  });

  it('can be merged into the old one, with all results, and its device plays on', async () => {
    const data = folderWith();
    const { join, control, idOf, wall, server, code, key } = await openRoom({
      store: new SqliteStore(data),
    });
    await (await join('José')).play('dddd');
    await control('new-lesson', { releaseNames: true });
    const jose = await join('Jose');
    await jose.move('d');
    const [student, into] = [await idOf('Jose'), await idOf('José')];
    expect(await rejection(control('merge', { student, into: student }))).to.include({
      code: 'bad-message',
    });
    await control('spotlight', { student });
    await control('merge', { student, into });
    await jose.waitFor('standing', ({ name }) => name === 'José');
    await wall.waitFor('roster', ({ order }) => order?.join() === into);
    expect(wall.latest('spotlight')).to.include({ game: jose.id, name: 'José' });
    await jose.play('ddd');
    await jose.again();
    await server.close();

    const { client } = await serve({ store: new SqliteStore(data) });
    const { results, absences } = await client.api.results(code, key);
    expect(results.map((row) => [row.student, row.lesson, row.status, row.attempts])).to.eql([
      ['José', 1, 'won', 1],
      ['José', 2, 'won', 2],
    ]);
    expect([absences, (await client.api.enrol(code, {}, { key: jose.student })).name]).to.eql([
      [],
      'José',
    ]);
  });

  it('loses no game to retention through a merge', async () => {
    const { join, control, idOf, server, api } = await openRoom();
    const [old] = [await join('A'), await join('B')];
    await control('merge', { student: await idOf('A'), into: await idOf('B') });
    const { store, retention, bookkeeper } = server.parts;
    await bookkeeper.catchUp();
    await store.setLastUse(`game:${old.id}`, { activeAt: 1, listed: false });
    await retention.removeIdle(2);
    expect(await api.game(old.id)).to.include({ name: 'B' });
  });

  it('counts the earlier attempt of a fair race, and leaves one game and one device, where both were in use', async () => {
    const { join, control, idOf, results, api, code } = await openRoom();
    await control('start-round', { level: 'safe', sharedSeed: true });
    const [first, second] = [await join('A'), await join('B')];
    await first.move('d');
    await control('merge', { student: await idOf('A'), into: await idOf('B') });
    expect((await first.untilOver()).reason).to.equal('superseded');
    await second.play('dddd');
    expect((await results()).map(({ game, attempts }) => [game, attempts])).to.eql([[first.id, 2]]);
    expect(await rejection(api.enrol(code, {}, { key: first.student }))).to.include({
      code: 'bad-token',
    });
    expect(await rejection(first.again())).to.include({ code: 'bad-token' });
  });
});

describe('the wall', () => {
  it('agrees with the results on who is absent, whatever tabs are open', async () => {
    const { join, control, wall, api, code, key } = await openRoom();
    await join('Ada');
    await control('new-lesson', { releaseNames: true });
    await join('Bob');
    await wall.untilStudent(({ name }) => name === 'Bob');
    const { absences } = await api.results(code, key);
    expect(wall.students.map(({ absent }) => absent)).to.eql([true, false]);
    expect(absences.filter(({ lesson }) => lesson === 2).map(({ student }) => student)).to.eql([
      'Ada',
    ]);
  });

  it('does not ask for help for a student who has left the class', async () => {
    const { join, wall, api, code, setHand } = await openRoom();
    const ada = await join('Ada');
    await setHand(ada, { raised: true });
    await api.sendChecklist(code, ada.student, checklistWith({}, { problem: 'No.' }));
    await api.leave(code, ada.student);
    ada.close();
    expect(await wall.untilStudent(({ online, released }) => released && !online)).to.include({
      help: null,
    });
    expect(wall.hands).to.eql([]);
  });

  it('keeps a student whose game is damaged, and says so', async () => {
    const data = folderWith();
    const { join, server, code, key } = await openRoom({ store: new SqliteStore(data) });
    const ada = await join('Ada');
    await server.close();
    const store = new SqliteStore(data);
    const log = `game:${ada.id}`;
    await store.append(log, (await store.read(log, 0, 99)).length, ['{"type":"mo']);
    const wall = await (await serve({ store })).client.monitor(code, key);
    expect(wall.students).to.eql([]);
    expect(wall.attendees.map(({ name, damaged }) => [name, damaged])).to.eql([['Ada', true]]);
  });
});
