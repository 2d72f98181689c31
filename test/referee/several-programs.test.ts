import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import { pythonBot } from '../support/bots.js';
import { CORRIDOR } from '../support/casts.js';
import { folderWith } from '../support/cleanup.js';
import {
  needsCompilers,
  NO_RESCUE,
  PYTHON_GAME,
  referee,
  remarksOn,
  SHORT_COURSE,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { runCli } from '../support/programs.js';

const KEEPS_KEY = ["keys--, tile = ' ';", "tile = ' ';"];
const BUGGY = PYTHON_GAME.replace(...NO_RESCUE);

function draftAndFinal(name, bug) {
  const folder = folderWith();
  solution(name, bug, join(folder, 'Draft'));
  solution(name, [], join(folder, 'Final'));
  return folder;
}

async function expectTaken(game, folder, rule, taken, others) {
  const report = await referee(game, folder, ['--rule', rule]);
  expect(withVerdict(report, 'pass'), remarksOn(report)).to.eql([rule]);
  expect(report.assumed[0]).to.contain(`${taken} was taken, and not ${others.join(' or ')}.`);
  expect(report.otherPrograms).to.eql(others);
  return report;
}

describe('of several programs in a hand-in, the referee', () => {
  needsCompilers();

  it('takes Final and names Draft, in Java @long', () =>
    expectTaken(
      'dragon',
      draftAndFinal('dragon', ["'H'", "'h'"]),
      'rescue',
      'Final/src/maze/Project2.java',
      ['Draft/src/maze/Project2.java'],
    ));

  it('takes the makefile of Final @long', () =>
    expectTaken('wombat', draftAndFinal('wombat', KEEPS_KEY), 'doors', 'Final/main.cpp', [
      'Draft/main.cpp',
    ]));

  it("builds Final from its own files, and not with Draft's makefile @long", async () => {
    const folder = draftAndFinal('wombat', KEEPS_KEY);
    rmSync(join(folder, 'Final/Makefile'));
    for (const version of ['Draft', 'Final'])
      writeFileSync(join(folder, version, 'part.cpp'), 'int part;');
    const { assumed } = await expectTaken('wombat', folder, 'doors', 'Final/main.cpp', [
      'Draft/main.cpp',
    ]);
    expect(assumed).to.contain('It is built with g++ from Final/main.cpp, Final/part.cpp.');
  });

  it("runs the course's command in Final @long", () => {
    const folder = draftAndFinal('wombat', KEEPS_KEY);
    writeFileSync(join(folder, 'mazecast-course.yaml'), 'run: ./dungeon');
    return expectTaken('wombat', folder, 'doors', 'Final', ['Draft']);
  });

  it('takes the later of two versions, though it is the shorter', () => {
    const folder = folderWith({
      'v9/game.py': `${BUGGY}\n# ${'old '.repeat(50)}`,
      'v10/game.py': PYTHON_GAME,
    });
    return expectTaken('dragon', folder, 'rescue', 'v10/game.py', ['v9/game.py']);
  });

  it("opens Final.zip beside a draft, and checks only the final program's level", async () => {
    const maze = CORRIDOR.join('\n');
    const folder = folderWith({
      'Draft/game.py': BUGGY,
      'Draft/maze.txt': maze.replace('P', ' '),
      'Final.zip': zipSync({ 'game.py': Buffer.from(PYTHON_GAME), 'maze.txt': Buffer.from(maze) }),
    });
    const { levels } = await expectTaken('dragon', folder, 'rescue', 'Final/game.py', [
      'Draft/game.py',
    ]);
    expect(levels.map(({ path }) => path)).to.eql(['Final/maze.txt']);
  });

  it('says in the spreadsheet and the grid what was not marked', async () => {
    const cwd = folderWith({
      'mazecast-course.yaml': SHORT_COURSE,
      'a/game.py': PYTHON_GAME,
      'a/game (1).py': BUGGY,
      'a/more.zip': 'closed',
    });
    await runCli(['mark', 'dragon', 'a'], { cwd });
    expect(readFileSync(join(cwd, 'marks/marks.csv'), 'utf8')).to.match(
      /,not marked,.*\s+a,.*,"game \(1\).py, more.zip"/,
    );
    expect(readFileSync(join(cwd, 'marks/index.html'), 'utf8')).to.contain(
      'a</a> (one of several)',
    );
  });

  it('goes by the names of files too, and does not count a module', () => {
    const folder = folderWith({
      'game_old.py': BUGGY,
      'maze.py': `import rules\n${PYTHON_GAME}`,
      'rules.py': 'print()',
    });
    return expectTaken('dragon', folder, 'rescue', 'maze.py', ['game_old.py']);
  });

  it('says why it passed over the likelier one', async () => {
    const folder = folderWith({ 'Final/game.py': 'print("soon")', 'Draft/game.py': PYTHON_GAME });
    const { assumed } = await expectTaken('dragon', folder, 'rescue', 'Draft/game.py', [
      'Final/game.py',
    ]);
    expect(assumed[1]).to.match(/^Final.game.py was tried too. No board was seen/);
  });

  const ONLY_DRAWS = 'print(open("maze.txt").read())';

  it('passes over an early step of the assignment, which only draws', () => {
    const folder = folderWith({ 'step1.py': ONLY_DRAWS, 'whole/maze.py': PYTHON_GAME });
    return expectTaken('dragon', folder, 'rescue', 'whole/maze.py', ['step1.py']);
  });

  it('reports the fault of the likeliest, where none plays', async () => {
    const folder = folderWith({
      'Final/main.cpp': 'int main() { oops }',
      'step1/a.py': ONLY_DRAWS,
    });
    const { problem, output } = await referee('dragon', folder);
    expect(`${problem} ${output}`).to.match(/^It does not build. Final.main.cpp.*oops/s);
  });

  it("shows its choice in the marker's terminal and page @long", async () => {
    const cwd = folderWith({
      'mazecast-course.yaml': SHORT_COURSE,
      'a/Draft/game.py': BUGGY,
      'a/Final/game.py': `\ufeff${PYTHON_GAME}`,
    });
    const { stdout } = await runCli(['mark', 'dragon', 'a'], { cwd });
    expect(stdout).to.contain('a: 4 of 4. Not marked: Draft/game.py.');
    expect(readFileSync(join(cwd, 'marks/index.html'), 'utf8')).to.match(
      /<details open>.*Final.game.py was taken[^]*Final.game.py was saved again/,
    );
  });

  it("does the same for a contest's entrant @long", async () => {
    const cwd = folderWith({
      'bots/a/Draft/bot.py': 'raise SystemExit',
      'bots/a/Final/bot.py': Buffer.from(
        `\ufeff${pythonBot('print(board["legal"][0])')}`,
        'utf16le',
      ),
    });
    const { stdout, stderr } = await runCli(
      ['bot', '--entrants', 'bots', '--games', '1', '--max-turns', '3', '--json'],
      { cwd },
    );
    expect(stderr).to.contain(
      'a: It holds more than one program. Final/bot.py was taken, and not Draft/bot.py.',
    );
    expect(stderr).to.contain('a: Final/bot.py was saved again');
    expect(stdout).to.contain('"turns": 3');
  });
});
