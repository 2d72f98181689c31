import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE, TWO_FLOORS } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { serve } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

const HAND_INS = {
  'good/maze.txt': SAFE_MAZE,
  'bad/floor_1': TWO_FLOORS[0],
  'bad/floor_2': TWO_FLOORS[1].replace('D', '?').replace('W', 'w\u200b'),
  'lenient/floor_1': '3 5\n#####\n#E X#\n#####',
};

describe('mazecast check', () => {
  it('prints every problem as a compiler does, for many paths', async () => {
    const { status, stdout, stderr } = await runCli(['check', 'good', 'bad', 'missing'], {
      cwd: folderWith(HAND_INS),
    });
    expect(status).to.equal(1);
    expect(stderr).to.contain(
      [
        'bad/floor_2:3:3: error: "?" is not a tile of this game.',
        '  3 | #E?X#w\ufffd#',
        '    |   ^',
        '    = Use a blank',
      ].join('\n'),
    );
    expect(stderr)
      .to.contain('bad/floor_2:3:7: error: The invisible character U+200B')
      .and.contain('missing:1:1: error: There is no such file');
    expect(stdout)
      .to.contain('good: ok. Dragon Maze, 1 floor, can be won in 4 moves.')
      .and.contain('3 levels: 1 passed, 2 refused');
  });

  it('prints the report as JSON, and fails on a warning only with --strict', async () => {
    const cwd = folderWith(HAND_INS);
    const [lenient, strict] = await Promise.all(
      [[], ['--strict']].map((flags) => runCli(['check', 'lenient', '--json', ...flags], { cwd })),
    );
    expect([lenient.status, strict.status, JSON.parse(strict.stdout).ok]).to.eql([0, 1, false]);
    const report = JSON.parse(lenient.stdout);
    expect(report).to.deep.include({
      ok: true,
      ruleset: 'wombat',
      winnable: true,
      floors: [{ rows: ['#####', '#E X#', '#####'], shortest: 2 }],
      errors: [],
    });
    expect(report.warnings[0]).to.include({
      file: 'floor_1',
      line: 2,
      column: 1,
      code: 'no-wombat',
    });
  });

  it("reports a maze's best chance with --odds, and none for a dungeon", async () => {
    const cwd = folderWith({ ...HAND_INS, 'corridor.txt': '|h   D  PF' });
    const { stdout } = await runCli(
      ['check', '--odds', '--json', 'good', 'corridor.txt', 'lenient'],
      { cwd },
    );
    expect(JSON.parse(stdout).map(({ winChance }) => winChance)).to.eql([1, 0, undefined]);
    expect((await runCli(['check', '--odds', 'classic'])).stdout).to.contain(
      'perfect play wins 99.66% of games',
    );
  });

  it('refuses an endless file without reading it whole', async () => {
    expect((await runCli(['check', '/dev/zero'])).stderr).to.contain('larger than 1 MiB');
  });

  it('passes every shipped level strictly', async () => {
    const { status, stdout } = await runCli([
      'check',
      '--strict',
      ...readdirSync('levels').map((name) => join('levels', name)),
    ]);
    expect([status, stdout.match(/can be won/g).length]).to.eql([0, 4]);
  });
});

describe('mazecast new', () => {
  it('writes ordinary files that pass check, and overwrites nothing', async () => {
    const cwd = folderWith();
    const args = [
      'new',
      'wombat',
      '--size',
      '9x19',
      '--floors',
      '2',
      '--difficulty',
      'hard',
      '--seed',
      'x',
    ];
    expect((await runCli(args, { cwd })).status).to.equal(0);
    expect(readdirSync(join(cwd, 'wombat-x'))).to.eql(['floor_1', 'floor_2']);
    expect((await runCli(['check', '--strict', 'wombat-x'], { cwd })).status).to.equal(0);
    expect((await runCli(args, { cwd })).stderr).to.contain('holds floor_1 already');
  });
});

describe('mazecast play with a file and --server', () => {
  it('uploads the file and plays it', async () => {
    const { url } = await serve();
    const { stdout } = await runCli(['play', 'good', '--server', url], {
      cwd: folderWith(HAND_INS),
      input: 'd\nd\nd\nd\n',
    });
    expect(stdout).to.contain(`${url}/watch/`).and.contain('YOU WIN!');
  });
});

describe('mazecast show', () => {
  it('prints each floor in order, without colour in a pipe', async () => {
    const folder = folderWith({ floor_1: TWO_FLOORS[0], floor_2: TWO_FLOORS[1] });
    const { stdout } = await runCli(['show', folder], { env: { CI: 'true' } });
    expect(stdout).to.equal(
      'Floor 1 of 2\n#######\n#EKL#W#\n#######\n\nFloor 2 of 2\n#######\n#EDX#W#\n#######\n',
    );
  });

  describe('on a terminal', () => {
    needsTmux();

    it('waits for a key between floors', async () => {
      const terminal = openTerminal(['show', 'dungeon']);
      await terminal.shows(/Press a key/);
      expect(terminal.screen()).not.to.contain('Floor 2');
      terminal.press('Space');
      await terminal.shows(/Floor 2 of 3[^]*Press a key/);
      terminal.press('q');
      await terminal.shows(/exit 0\nicanon echo/);
    });
  });
});
