import { expect } from 'chai';
import { checklistWith, IN_THE_WALL } from '../support/casts.js';
import { openLab } from '../support/lab.js';
import { range, rejection } from '../support/server.js';

describe('checklists', () => {
  it('count the failed runs of a rule, and keep the rules that a run leaves out', async () => {
    const { enrol, report, untilRow, api, code, key } = await openLab();
    const ada = await enrol('Ada');
    await report(ada, { win: 'fail', rescue: 'fail', 'hero-moves': 'fail' });
    await report(ada, { win: 'fail', rescue: 'pass' });
    const row = await untilRow(({ runs }) => runs === 2);
    expect(row).to.deep.include({
      name: 'Ada',
      verdicts: { 'hero-moves': 'fail', rescue: 'pass', win: 'fail' },
      failedRuns: { 'hero-moves': 1, win: 2 },
    });
    expect((await api.checklist(code, key, row.student)).rules[0].evidence.after).to.eql(
      IN_THE_WALL,
    );
  });

  it('are kept for each game, with their evidence', async () => {
    const { api, code, key, enrol, wall } = await openLab();
    const token = await enrol('Ada');
    await api.sendChecklist(code, token, checklistWith({ win: 'fail' }));
    await api.sendChecklist(code, token, { ruleset: 'wombat', problem: 'No main.', rules: [] });
    await wall.waitFor('checklists', ({ otherRows }) => otherRows.length > 0);
    expect(wall.checklists.map(({ ruleset }) => ruleset)).to.eql(['wombat']);
    const [, { student, verdicts }] = wall.allChecklists;
    expect(verdicts).to.eql({ win: 'fail' });
    expect((await api.checklist(code, key, student)).problem).to.equal('No main.');
    expect(await api.checklist(code, key, student, { ruleset: 'dragon' })).to.eql(
      checklistWith({ win: 'fail' }),
    );
  });

  it('go on counting failed runs after one that does not build, and stop at a pass', async () => {
    const { api, code, enrol, wall } = await openLab();
    const token = await enrol('Ada');
    const counts = [];
    for (const win of ['fail', 'fail', 'unknown', 'fail', 'pass', 'fail']) {
      const problem = win === 'unknown' ? 'It does not build.' : undefined;
      await api.sendChecklist(code, token, checklistWith({ win }, { problem }));
      const { rows } = await wall.waitFor(
        'checklists',
        (news) => news.rows[0]?.runs > counts.length,
      );
      counts.push(rows[0].failedRuns.win);
    }
    expect(counts).to.eql([1, 2, 2, 3, undefined, 1]);
  });

  it('say who has not come to this lesson yet', async () => {
    const { enrol, report, untilRow, control } = await openLab();
    const ada = await enrol('Ada');
    await report(ada, { win: 'fail' });
    await control('new-lesson');
    await untilRow(({ absent }) => absent);
    await report(ada, { win: 'pass' });
    expect(await untilRow(({ runs }) => runs === 2)).to.include({ absent: false });
  });

  it("follow their student's renaming and removal", async () => {
    const { enrol, report, untilRow, control, wall } = await openLab();
    const ada = await enrol('Ada');
    await report(ada, {}, { problem: 'It does not build.' });
    const { student } = await untilRow(({ hasProblem }) => hasProblem);
    await control('rename', { student, name: 'Ada L' });
    await untilRow(({ name }) => name === 'Ada L');
    await control('remove', { student });
    await wall.waitFor('checklists', () => wall.checklists.length === 0);
    expect((await rejection(report(ada, {}))).code).to.equal('bad-key');
  });

  it('are refused if they are not about the game, too large or too many', async () => {
    const { enrol, report } = await openLab({ rateLimit: true });
    const [ada, bob] = [await enrol('Ada'), await enrol('Bob')];
    expect((await rejection(report(ada, { doors: 'fail' }))).message).to.contain('no rule "doors"');
    expect((await rejection(report(ada, {}, { ruleset: 'chess' }))).message).to.contain(
      'no referee',
    );
    expect((await rejection(report(ada, {}, { output: 'x'.repeat(200_000) }))).code).to.equal(
      'too-large',
    );
    const answers = await Promise.allSettled(range(25).map(() => report(ada, { win: 'pass' })));
    expect(answers.find(({ reason }) => reason).reason.code).to.equal('too-fast');
    await report(bob, { win: 'pass' });
  });
});
