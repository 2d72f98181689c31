// What a verdict is worth to a marker: no flattery, no cost for an unknown, and no part for the machine's speed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { runChecklist } from '../../shared/referee/checklist.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers, referee, remarksOn, solution, withVerdict } from '../support/hand-ins.js';
import { plainProgram, verdictsOn } from '../support/model-programs.js';
import { runCli } from '../support/programs.js';

async function withReports(folder, args = []) {
  const out = folderWith();
  const [junit, gradescope] = [join(out, 'junit.xml'), join(out, 'results.json')];
  const flags = ['--junit', junit, '--gradescope', gradescope];
  const report = await referee('dragon', folder, [...flags, ...args]);
  const results = JSON.parse(readFileSync(gradescope, 'utf8'));
  return { report, junit: readFileSync(junit, 'utf8'), results };
}

describe('a program that does not play', () => {
  needsCompilers();
  const DRAW = 'print(open("maze.txt").read())';

  for (const [code, words] of [
    [DRAW, 'draws its level, and ends before it has taken a key'],
    [`while True: ${DRAW}; input()`, 'never draws the player on another square'],
    [`${DRAW}; input(); 1 / 0`, 'crashed with ZeroDivisionError on the first move'],
  ])
    it(`fails, passes nothing, and is told that it ${words}`, async () => {
      const { report, junit, results } = await withReports(folderWith({ 'game.py': code }));
      expect(report).to.include({ status: 1, ok: false });
      expect(report.problem).to.contain(`does not play the game: it ${words}`);
      expect(withVerdict(report, 'fail')).to.eql(['hero-moves']);
      expect(withVerdict(report, 'unknown')).to.have.length(10);
      expect(junit).to.contain('failures="1" errors="1"');
      expect(results.score).to.equal(0);
      expect(results.output).to.contain('Look at this hand-in yourself');
    });
});

describe('a report', () => {
  needsCompilers();

  it('gives Gradescope the points of an unknown rule, and names it for the marker', async () => {
    const folder = solution('python', ['tiles[hero], princess = " ", None', 'tiles["oops"]']);
    const { results } = await withReports(folder, ['--rule', 'rescue,win']);
    expect(results.score).to.equal(1);
    expect(results.tests[1]).to.include({ score: 1, max_score: 1 }).and.not.have.property('status');
    expect(results.output).to.match(/For the marker: .*\n {2}win: H on the exit wins/);
  });

  it('names the release that made it, in every form', async () => {
    const cwd = folderWith({ 'hand-in/game.py': 'print("Hello")' });
    const { report, junit, results } = await withReports(join(cwd, 'hand-in'));
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(report.release.replace(/\+[\da-f]{7,}$/, '')).to.equal(version);
    const { stdout } = await runCli(['referee', 'dragon'], { cwd });
    await runCli(['mark', 'dragon', 'hand-in'], { cwd });
    const page = readFileSync(join(cwd, 'marks', 'index.html'), 'utf8');
    for (const text of [junit, results.output, stdout, page])
      expect(text).to.contain(report.release);
  });
});

describe("the machine's speed", () => {
  needsCompilers();
  const NEVER_RIGHT = {
    ways: [
      { row: 1, col: 0 },
      { row: -1, col: 0 },
      { row: 0, col: -1 },
    ],
  };

  /** The same program, with a clock that moves on, and processor time that is used, at each key. */
  function slowed(program, { ms = 0, cpuMs = 0 }) {
    let now = 0;
    const start = async (...args) => {
      const run = await program.start(...args);
      const press = async (key) => ((now += ms), { ...(await run.press(key)), cpuMs });
      return { ...run, press };
    };
    return { ...program, start, now: () => now };
  }

  it('changes no verdict, however slow the clock says that each turn is', async () => {
    for (const game of ['dragon', 'wombat']) {
      const make = () => plainProgram(game, 1, { bug: NEVER_RIGHT });
      const verdicts = await verdictsOn(game, make());
      expect(verdicts.filter(({ verdict }) => verdict === 'fail')).to.have.length(1);
      expect(await verdictsOn(game, slowed(make(), { ms: 5000 }))).to.eql(verdicts);
    }
  });

  for (const [limit, pace, timeLimitMs] of [
    ['processor time', { cpuMs: 500 }, Infinity],
    ['time for one hand-in', { ms: 1000 }, 100_000],
  ])
    it(`leaves a rule unknown, and blames nobody, at the limit of ${limit}`, async () => {
      const terms = { wanted: ['rescue', 'dragon-random'], skipped: [], faults: [], timeLimitMs };
      const program = slowed(plainProgram('dragon', 1), pace);
      const { rules } = await runChecklist(SHIPPED_GAMES.findReferee('dragon'), program, terms);
      expect(rules.map(({ verdict }) => verdict)).to.eql(['pass', 'unknown']);
      expect(rules[1].message).to.contain(limit).and.contain("no fault of the program's");
    });

  // One run after another would take over a minute, which is longer than a test may.
  for (const [ways, failed] of [
    ['wsad', []],
    ['wsa', ['dragon-random']],
  ])
    it(`gives a whole verdict on a program that sleeps at each turn, and draws from "${ways}" @long`, async () => {
      const sleep = [
        '        hero = moved',
        '        __import__("time").sleep(0.07)\n        hero = moved',
      ];
      const report = await referee('dragon', solution('python', [...sleep, '"wsad"', `"${ways}"`]));
      expect(
        [withVerdict(report, 'fail'), withVerdict(report, 'unknown')],
        remarksOn(report),
      ).to.eql([failed, []]);
    });
});

describe('free play', () => {
  needsCompilers();

  it("goes through the student's own maze too", async () => {
    const folder = solution('python', ['tiles[hero] == "F"', 'tiles[hero] == "F" and width > 9']);
    writeFileSync(join(folder, 'maze.txt'), '+-+-+-+\n|h P F|\n+-+-+-+\n| D   |\n+-+-+-+\n');
    const [{ verdict, evidence }] = (await referee('dragon', folder, ['--rule', 'win'])).rules;
    expect(verdict).to.equal('fail');
    expect(evidence.files['maze.txt']).to.contain('|h P F|');
  });
});
