import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { serve } from '../support/server.js';

const MIXED = `name: passes
level: hall.txt
steps:
  - { keys: dd dd, status: won }
---
name: a <wrong> board & more
draw: '|h P F|D|'
steps:
  - keys: d
  - keys: d
    turn: 3
    board: '| hP F|D|'
---
name: an unexpected refusal
level: classic
steps:
  - keys: dw
---
name: a missing refusal
level: classic
steps:
  - { keys: d, error: blocked }
---
level: nowhere
steps: [{ keys: d }]
`;

const passing = (name) => `name: ${name}\nlevel: classic\nsteps: [{ keys: d, turn: 1 }]\n`;
const FAILING = 'name: deep fault\nlevel: classic\nsteps: [{ keys: d, turn: 2 }]\n';

describe('mazecast test', () => {
  it('passes the shipped scenarios, on its own server and on a deployed one, leaving its lobby empty', async () => {
    const deployed = await serve({ rateLimit: true, seed: null });
    for (const flags of [[], ['--server', deployed.url]]) {
      const { status, stdout } = await runCli(['test', '--shipped', ...flags]);
      expect(stdout).to.match(/\n6\d passed, 0 failed\n$/);
      expect(status).to.equal(0);
    }
    expect((await deployed.client.api.games()).games).to.eql([]);
  });

  it("names every file's mistake at its line, and leaves no green report behind", async () => {
    const start = 'level: classic\nsteps:';
    const cwd = folderWith({
      'a.yaml': `${start} []`,
      'b.yaml': `${start}\n  - keys: d\n    inventry: { keys: 1 }`,
      'c.yaml': `${start}\n  - player: { row: 0 }`,
      'report.xml': 'failures="0"',
    });
    const { status, stderr } = await runCli(['test', '.', '--junit', 'report.xml'], { cwd });
    expect(status).to.equal(1);
    expect(stderr).to.match(
      /a.yaml:2: .*at least one step.*\n.*b.yaml:4: .*inventry.*\n.*c.yaml:3: .*a whole number/,
    );
    expect(readFileSync(join(cwd, 'report.xml'), 'utf8')).to.match(/failures="1"[^]*inventry/);
  });

  it('reports each failure at its line, in text and as JUnit XML, and exits with 1', async () => {
    const cwd = folderWith({ 'mixed.yaml': MIXED, 'hall.txt': SAFE_MAZE });
    const { status, stdout } = await runCli(['test', 'mixed.yaml', '--junit', 'out/report.xml'], {
      cwd,
    });
    expect(status).to.equal(1);
    const parts = [
      'mixed.yaml:10: Expected turn 3, but it is turn 2.',
      '| hP F|D|   |  H F|D|   ..^^.....',
      'mixed.yaml:17: Key 2, "w": expected a board, but got the error blocked',
      'expected the error blocked, but got a board',
      'no-level',
      '1 passed, 4 failed',
    ];
    for (const part of parts) expect(stdout).to.contain(part);
    const xml = readFileSync(join(cwd, 'out/report.xml'), 'utf8');
    expect(xml)
      .to.contain('<testsuites tests="5" failures="4"')
      .and.contain('name="a &#60;wrong&#62; board &#38; more"');
  });

  it('looks into sub-folders and through links, and accounts for all that it skips', async () => {
    const cwd = folderWith({
      'all/top.yaml': passing('top'),
      'all/a/b/deep.YML': FAILING,
      'all/a/notes.txt': '',
      'all/named.yaml/inner.yaml': passing('inner'),
      'all/.drafts/draft.yaml': passing('draft'),
      'all/node_modules/x/x.yaml': 'no: scenario',
      'elsewhere/linked.yaml': passing('linked'),
      'outside.yaml': 'no: scenario',
    });
    const links = { 'a/loop': '..', linked: '../elsewhere', up: '..', gone: 'none', self: 'self' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, 'all', name));
    const { status, stdout } = await runCli(['test', 'all'], { cwd });
    expect(stdout.match(/^Skipped.*/gm)).to.eql([
      'Skipped all/.drafts: it is hidden. Name it to run it.',
      'Skipped all/a/loop: it is the same folder as all.',
      'Skipped all/gone: it leads to nothing that can be read.',
      'Skipped all/node_modules: it holds other packages. Name it to run it.',
      'Skipped all/self: it leads to nothing that can be read.',
      'Skipped all/up: it is a link to a folder above all.',
      'Skipped 1 file without .yaml or .yml at the end: all/a/notes.txt.',
    ]);
    expect(stdout).to.contain('FAIL deep fault').and.contain('3 passed, 1 failed');
    expect(status).to.equal(1);
    expect((await runCli(['test', 'all/.drafts'], { cwd })).stdout).to.contain('1 passed');
  });

  it('fails on a folder that yields nothing, and on a scenario file that is a broken link', async () => {
    const cwd = folderWith({ 'good/a.yaml': passing('a'), 'none/.old/a.yaml': passing('a') });
    const empty = await runCli(['test', 'good', 'none'], { cwd });
    expect(empty.stderr).to.contain('no .yaml file in none').and.contain('none/.old: it is hidden');
    symlinkSync('nowhere', join(cwd, 'good/b.yaml'));
    const broken = await runCli(['test', 'good'], { cwd });
    expect(broken.stderr).to.contain('Cannot read good/b.yaml');
    expect([empty.status, broken.status]).to.eql([1, 1]);
  });

  it('runs the scenarios that a filter names, and fails on a filter that names none', async () => {
    const cwd = folderWith({
      'a.yaml': [passing('A Door (locked)'), FAILING, passing('a wall')].join('---\n'),
    });
    const filtered = (...texts) =>
      runCli(['test', '.', ...texts.flatMap((text) => ['--filter', text])], { cwd });
    const some = await filtered('door (', 'WALL');
    expect(some.stdout).to.contain('2 passed, 0 failed, 1 left out by --filter');
    const none = await filtered('wall', 'dragon');
    expect(none.stderr).to.contain('No name holds "dragon", among 3 scenarios.');
    expect([some.status, none.status]).to.eql([0, 1]);
  });

  it('checks the player, the inventory and the legal keys', async () => {
    const steps = [
      '{ keys: d, player: { row: 0, col: 2 }, inventory: { keys: 1 }, legal: WASD uq }',
      '{ legal: [q, u, d, s, a, w] }',
      "{ keys: q, legal: '' }",
      '{ keys: d, player: { row: 2, col: 0 } }',
      '{ keys: d, inventory: { keys: 0, key: 0 } }',
      '{ legal: wasd }',
    ];
    const text = steps.map((step) => `draw: '#EK X#'\nsteps: [${step}]\n`).join('---\n');
    const { stdout } = await runCli(['test', '.'], { cwd: folderWith({ 'a.yaml': text }) });
    const parts = [
      'Expected the player at row 2, col 0, but the player is at row 0, col 2.',
      'Expected keys: 0 in the inventory, but it has 1.',
      'The inventory has no "key". It counts: keys, apples.',
      'Expected the legal keys [a, d, s, w], but they are [a, d, q, s, u, w].',
      '3 passed, 3 failed',
    ];
    for (const part of parts) expect(stdout).to.contain(part);
  });

  it('reads every kind of line end, after a comment too', async () => {
    const lines = ['# note', 'draw: |', '  ####', '  #EX#', '  ####', 'steps:', '  - keys: d'];
    const text = (end) => [...lines, '    status: won', ''].join(end);
    const files = ['\r', '\r\n', '\r\r\n'].map((end, index) => [`${index}.yaml`, text(end)]);
    const { stdout } = await runCli(['test', '.'], { cwd: folderWith(Object.fromEntries(files)) });
    expect(stdout).to.contain('3 passed, 0 failed');
  });

  const mistakes = {
    'level: classic\nsteps:\n  - keys: d\n    staus: won':
      'bad.yaml:4: "steps.0": Unrecognized key: "staus"',
    'steps: [{ keys: d }]': 'Give either "level" or "draw"',
    'level: classic\nsteps:\n  - board: #P#': 'bad.yaml:3: "steps.0.board": is empty',
    'draw: #KED X#\nsteps: [{ keys: d }]': 'bad.yaml:1: "draw": is empty. A "#" starts a comment',
    'draw:\n  - #E X#\nsteps: [{ keys: d }]': 'starts a comment, so write "draw: |"',
    'level: classic\nsteps:\n  - board:\n      #P#': 'starts a comment, so write "board: |"',
    'level: classic\nsteps: [{ inventory: {} }]': 'would check nothing',
    'level: classic\nsteps: [{ inventory: 1 }]': 'such as { keys: 1 }',
    'level: classic\nsteps: [{ player: [1, 2] }]': 'such as { row: 1, col: 2 }',
    '# old\rlevel: classic\rsteps:\r  - turn: x': 'bad.yaml:4: "steps.0.turn"',
    'level: [': 'bad.yaml:1:',
    '# nothing': 'no scenario',
  };
  it('refuses each kind of mistake with its cause', async () => {
    const paths = Object.keys(mistakes).map((_, index) => `${index}/bad.yaml`);
    const cwd = folderWith(
      Object.fromEntries(Object.keys(mistakes).map((text, index) => [paths[index], text])),
    );
    const { status, stderr } = await runCli(['test', ...paths], { cwd });
    const messages = stderr.split(/^(?=\d+\/bad\.yaml)/m);
    Object.values(mistakes).forEach((cause, index) =>
      expect(
        messages.filter((message) => message.startsWith(paths[index])).join(),
        stderr,
      ).to.contain(cause),
    );
    expect(status).to.equal(1);
  });

  for (const [level, keys] of [
    ['dungeon', 'ddssssssawwddddssq'],
    ['pen', 'ffdddd'],
    ['indented', 'dd'],
  ]) {
    it(`runs a saved game on ${level}, as it is and converted`, async () => {
      const server = await serve({ seed: null, levels: { indented: '  ###\n#E X#\n  ###' } });
      const game = await server.start({ level, diagonal: true, name: 'a: "b" #c' });
      await game.play(keys);
      const cwd = folderWith({
        'saved.json': JSON.stringify(await server.client.api.replay(game.id)),
      });
      const { stdout: scenario } = await runCli(['replay', 'saved.json', '--scenario'], { cwd });
      writeFileSync(join(cwd, 'saved.yaml'), scenario);
      expect(scenario).to.contain('board: |');
      expect((await runCli(['test', 'saved.json', 'saved.yaml'], { cwd })).stdout).to.contain(
        '2 passed, 0 failed',
      );
    });
  }
});
