import { expect } from 'chai';
import { useClock } from '../support/clock.js';
import { SHORT_COURSE } from '../support/hand-ins.js';
import { noProgram, openLab, sleeper, useRunner } from '../support/runners.js';
import { metric, until } from '../support/server.js';

describe('the queue of hand-ins', () => {
  const serveHandIns = useRunner(1);

  /** Its one runner is busy until `free` is called. */
  async function busyServer() {
    const server = await serveHandIns();
    const blocker = await openLab(server);
    await blocker.untilState(await (await blocker.enrol('Zed')).handIn(sleeper()), 'running');
    return { server, free: () => server.client.api.deleteClass(blocker.code, blocker.key) };
  }

  it('lets classes take turns, says each place, and shows in the metrics', async () => {
    const { server, free } = await busyServer();
    const [large, small] = [await openLab(server), await openLab(server)];
    const all = [];
    for (const [lab, name] of [
      [large, 'A'],
      [large, 'B'],
      [large, 'C'],
      [small, 'D'],
    ])
      all.push({ lab, name, id: await (await lab.enrol(name)).handIn(noProgram(name)) });
    const places = await Promise.all(all.map(async ({ lab, id }) => (await lab.detail(id)).place));
    expect([places[1], places[2]]).to.eql([3, 4]);
    expect([places[0], places[3]]).to.have.members([1, 2]);
    for (const [name, value] of [
      ['hand_ins_waiting', 4],
      ['hand_ins_running', 1],
      ['runners', 1],
    ])
      expect(await metric(server, `mazecast_${name}`), name).to.equal(value);

    await free();
    await large.untilState(all[1].id, 'done');
    expect((await small.detail(all[3].id)).state).to.equal('done');
    await large.untilState(all[2].id, 'done');
    expect(await metric(server, 'mazecast_checks_total{outcome="verdict"}')).to.equal(4);
  });

  it("gives a student's newer hand-in the place of their waiting one, and takes the same files once", async () => {
    const { server, free } = await busyServer();
    const lab = await openLab(server);
    const [ada, bob] = [await lab.enrol('Ada'), await lab.enrol('Bob')];
    const [first, again] = await Promise.all([
      ada.handIn(noProgram('1')),
      ada.handIn(noProgram('1')),
    ]);
    expect(again).to.equal(first);
    const bobs = await bob.handIn(noProgram());
    const second = await ada.handIn(noProgram('2'));
    expect([(await lab.detail(second)).place, (await lab.detail(bobs)).place]).to.eql([1, 2]);
    const replaced = await lab.detail(first);
    expect(replaced).to.include({ state: 'done', replacedBy: second });
    expect(replaced.report.problem).to.contain('a newer hand-in took its place');

    await free();
    await lab.untilState(bobs, 'done');
    expect(await metric(server, 'mazecast_checks_total{outcome="verdict"}')).to.equal(2);
  });

  it('lets one that is running finish, and puts those that are only run again last', async () => {
    const server = await serveHandIns();
    const lab = await openLab(server);
    const [ada, bob, cy] = [await lab.enrol('Ada'), await lab.enrol('Bob'), await lab.enrol('Cy')];
    const { id: old } = await ada.checked(noProgram());
    const running = await bob.handIn(sleeper());
    await lab.untilState(running, 'running');
    const next = await bob.handIn(sleeper('again'));
    await lab.control('run-again');
    const fresh = await cy.handIn(noProgram());
    expect((await lab.detail(running)).state).to.equal('running');
    const places = await Promise.all(
      [next, fresh, old].map(async (id) => (await lab.detail(id)).place),
    );
    expect(places).to.eql([1, 2, 3]);
  });

  it("tries a fault of the machine five times, and never shows it as the student's", async () => {
    const clock = useClock();
    const server = await serveHandIns();
    const lab = await openLab(server, `${SHORT_COURSE}build: echo No space left on device; exit 1`);
    const wall = await server.client.monitor(lab.code, lab.key);
    const ada = await lab.enrol('Ada');
    const id = await ada.handIn(noProgram());
    for (let tries = 1; tries < 5; tries++) {
      await until(
        async () => (await metric(server, 'mazecast_checks_total{outcome="fault"}')) === tries,
      );
      expect(await lab.detail(id)).to.include({ state: 'queued' });
      clock.pass(5000);
    }
    const { report } = await lab.untilState(id, 'done');
    expect(report).to.include({ isMachineFault: true });
    expect(report.problem).to.contain('through no fault of its own');
    expect(await ada.list()).to.have.nested.property('0.isMachineFault', true);
    expect((await server.client.monitor(lab.code, lab.key)).checklists).to.eql([]);
    expect(wall.checklists).to.eql([]);
  });
});
