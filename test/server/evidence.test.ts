// What a class stores of its students' checklists.
import { expect } from 'chai';
import { checklistWith } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { onEachStore } from '../support/each-store.js';
import { serve } from '../support/server.js';

onEachStore("a student's evidence", (place) => {
  async function openLab() {
    const server = await serve({ store: await (await place())() });
    const room = await openClass(server);
    const { api } = server.client;
    const { store, classes } = server.parts;
    const hashes = new Set();
    const enrol = async (name) => {
      const { student: token } = await room.join(name);
      const id = await room.idOf(name);
      const send = async (verdicts) => {
        await api.sendChecklist(room.code, token, checklistWith(verdicts));
        hashes.add(
          await classes.use(room.code, ({ state }) => state.students.get(id).checklists[0].hash),
        );
      };
      const verdicts = async () =>
        (await api.checklist(room.code, room.key, id)).rules.map(
          (rule) => `${rule.id} ${rule.verdict}`,
        );
      return { id, send, verdicts };
    };
    const copies = async () =>
      (await Promise.all([...hashes].map((hash) => store.readAttachment(hash)))).filter(Boolean)
        .length;
    return { ...room, enrol, copies };
  }

  it('is stored once, however often it is replaced, and stays for another who sent the same', async () => {
    const { enrol, copies, control } = await openLab();
    const [ada, bob] = [await enrol('Ada'), await enrol('Bob')];
    for (const student of [ada, bob]) await student.send({ win: 'fail' });
    for (const win of ['unknown', 'variant', 'fail', 'fail', 'pass']) await ada.send({ win });
    expect([await copies(), await ada.verdicts(), await bob.verdicts()]).to.eql([
      2,
      ['win pass'],
      ['win fail'],
    ]);
    await control('merge', { student: ada.id, into: bob.id });
    expect([await copies(), await bob.verdicts()]).to.eql([1, ['win pass']]);
  });

  it('holds all of three checklists that are sent at once', async () => {
    const { enrol, wall, copies } = await openLab();
    const ada = await enrol('Ada');
    await Promise.all(['win', 'rescue', 'hero-moves'].map((rule) => ada.send({ [rule]: 'pass' })));
    expect(await ada.verdicts()).to.have.members(['win pass', 'rescue pass', 'hero-moves pass']);
    await wall.waitFor('checklists', ({ rows }) => rows[0]?.runs === 3);
    expect(await copies()).to.equal(1);
  });
});

describe('a course file that is saved again as it is', () => {
  it('is not stored again', async () => {
    const server = await serve();
    const { control, code } = await openClass(server);
    for (const text of ['skip: [win]', 'skip: [win]', null, null])
      await control('course', { ruleset: 'dragon', text });
    expect(await server.parts.store.read(`class:${code}`, 0, 9)).to.have.length(3);
  });
});
