import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { startCast } from '../support/cast-programs.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers, referee, remarksOn, solution, withVerdict } from '../support/hand-ins.js';
import { finish } from '../support/programs.js';
import { serve } from '../support/server.js';
import { brokenOn } from '../support/casts.js';

describe('the referee in another term', () => {
  needsCompilers();
  const TERM = ['keys < 3', 'keys < 5', 'steps % 30', 'steps % 20'];
  const CORNERS = ['down + across <= 1', 'down <= 1 && across <= 1'];
  const inTerm = (rules, changes) =>
    solution('wombat', changes, folderWith({ 'mazecast-course.yaml': `rules: { ${rules} }` }));
  const messageOf = ({ rules }, wanted) => rules.find(({ id }) => id === wanted).message;

  it("passes that term's solution on all 19 rules, and gives the course's numbers", async () => {
    const report = await referee('wombat', inTerm('keyLimit: 5, wombatEvery: 20', TERM));
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(19);
    expect(messageOf(report, 'key-limit')).to.contain('holds 5 keys');
    expect(messageOf(report, 'wombat-appears')).to.contain('every 20 steps');
  });

  for (const [rules, changes, failed] of [
    ['keyLimit: 5, wombatEvery: 20', [], ['key-limit', 'wombat-appears']],
    ['keyLimit: 4, wombatEvery: 45', TERM, ['key-limit', 'wombat-appears']],
    ['keyLimit: 1, wombatEvery: 10', ['keys < 3', 'keys < 1', 'steps % 30', 'steps % 10'], []],
    ['keyLimit: 15, wombatEvery: 100', ['keys < 3', 'keys < 15', 'steps % 30', 'steps % 100'], []],
    ['wombatEvery: 5', ['steps % 30', 'steps % 5'], []],
    ['diagonal: true', CORNERS, []],
    ['diagonal: true', [], ['wombat-catches']],
  ])
    it(`fails [${failed}] under ${rules}, with the changes [${changes}] @long`, async () => {
      const report = await referee('wombat', inTerm(rules, ['time(nullptr)', '7', ...changes]));
      expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql(failed);
      expect(withVerdict(report, 'variant')).to.eql([]);
    });

  it('wants a dragon to kill at a corner, where the course says so @long', async () => {
    const folder = solution(
      'python',
      [],
      folderWith({ 'mazecast-course.yaml': 'rules: { diagonal: true }' }),
    );
    const report = await referee('dragon', folder, ['--rule', 'dragon-kills']);
    expect(report.rules[0]).to.include({ verdict: 'fail' });
    expect(report.rules[0].message).to.contain('at a corner');
  });

  it("judges a cast by the course's numbers", async () => {
    const brokenIn = async (rules) => {
      const files = { 'mazecast-course.yaml': `rules: { ${rules} }` };
      const cwd = solution('wombat', TERM, folderWith(files));
      rmSync(join(cwd, 'floor_2'));
      writeFileSync(join(cwd, 'floor_1'), '3 14\n##############\n#EKKKKKK X#W##\n##############\n');
      const { program, spectator } = await startCast(await serve(), cwd, {
        game: 'wombat',
        args: [],
      });
      const broken = [];
      spectator.on('board', (board) => broken.push(...brokenOn(board)));
      await finish(program, `1\n${'d\n'.repeat(8)}`);
      await spectator.untilOver();
      return [...new Set(broken)];
    };
    expect(await brokenIn('keyLimit: 5')).to.eql([]);
    expect(await brokenIn('keyLimit: 4')).to.eql(['key-limit']);
  });
});
