import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { strToU8, zipSync } from 'fflate';
import { folderWith } from '../support/cleanup.js';
import { PEN_MAZE, SAFE_MAZE, TWO_FLOORS } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { serve } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

const HAND_INS = {
  'good/maze.txt': SAFE_MAZE,
  'bad/floor_1': TWO_FLOORS[0],
  'bad/floor_2': TWO_FLOORS[1].replace('D', '?').replace('W', 'w\u200b'),
  'lenient/floor_1': '3 5\n#####\n#E X#\n#####',
};

describe('a zipped level', () => {
  const zip = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
  const tower = zip({ floor_1: TWO_FLOORS[0], floor_2: TWO_FLOORS[1] });

  it('is checked and played, from the editor or from a zipped folder', async () => {
    const cwd = folderWith({
      'tower.zip': tower,
      'mac.zip': zip({
        'tower/floor_1': TWO_FLOORS[0],
        'tower/floor_2': TWO_FLOORS[1],
        'tower/README.md': 'Mine',
        '__MACOSX/tower/._floor_1': '\0\0',
      }),
    });
    const { stdout } = await runCli(['check', 'tower.zip', 'mac.zip'], { cwd });
    for (const name of ['tower', 'mac'])
      expect(stdout).to.contain(`${name}.zip: ok. Wombat Dungeon, 2 floors, can be won in 5 moves`);
    const game = await runCli(['play', 'tower.zip', '--floors', '2'], {
      cwd,
      input: 'd\nd\nu\nв\nd\n',
    });
    expect(game.stdout).to.contain('YOU WIN!');
  });

  it('has its problems placed in the file inside it', async () => {
    const files = { floor_1: HAND_INS['bad/floor_1'], floor_2: HAND_INS['bad/floor_2'] };
    const cwd = folderWith({ 'bad.zip': zip(files) });
    const { stderr } = await runCli(['check', 'bad.zip'], { cwd });
    expect(stderr).to.contain('bad.zip/floor_2:3:3: error');
  });

  it('is refused for what it is, when it is not one level', async () => {
    const many = Array.from({ length: 1001 }, (_, index) => [`note-${index}`, '']);
    const cases = {
      'bomb.zip': [zip({ floor_1: ' '.repeat(20_000_000) }), 'too-large'],
      'crowd.zip': [zip({ 'maze.txt': SAFE_MAZE, ...Object.fromEntries(many) }), 'too-large'],
      'cut.zip': [tower.subarray(0, 60), 'bad-zip'],
      'two.zip': [zip({ 'a/maze.txt': SAFE_MAZE, 'b/maze.txt': PEN_MAZE }), 'several-levels'],
      'readme.zip': [zip({ 'README.md': 'Mine' }), 'no-level'],
      'empty.zip': [zip({}), 'no-level'],
      'word.txt': [zip({ '[Content_Types].xml': '', 'word/document.xml': '' }), 'word-processor'],
    };
    const cwd = folderWith(
      Object.fromEntries(Object.entries(cases).map(([name, [bytes]]) => [name, bytes])),
    );
    const { stdout } = await runCli(['check', '--json', ...Object.keys(cases)], { cwd });
    expect(JSON.parse(stdout).map(({ errors }) => errors[0].code)).to.eql(
      Object.values(cases).map(([, code]) => code),
    );
  });
});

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
