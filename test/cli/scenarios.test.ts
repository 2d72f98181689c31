import { readFileSync, writeFileSync } from 'node:fs';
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

  const mistakes = {
    'level: classic\nsteps:\n  - keys: d\n    staus: won':
      'bad.yaml:3: "steps.0": Unrecognized key: "staus"',
    'steps: [{ keys: d }]': 'Give either "level" or "draw"',
    'level: classic\nsteps:\n  - board: #P#': 'bad.yaml:3: "steps.0.board": is empty',
    'level: [': 'bad.yaml:1:',
    '# nothing': 'no scenario',
  };
  for (const [text, cause] of Object.entries(mistakes)) {
    it(`refuses a file with "${cause}"`, async () => {
      const { status, stderr } = await runCli(['test', 'bad.yaml'], {
        cwd: folderWith({ 'bad.yaml': text }),
      });
      expect([status, stderr.includes(cause)], stderr).to.eql([1, true]);
    });
  }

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
