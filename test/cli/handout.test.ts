import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { runCli } from '../support/programs.js';

const MAZE = readFileSync('levels/classic/maze.txt', 'utf8');

describe('mazecast check --handout', () => {
  const FLOOR = '3 9\n#########\n#E  W  X#\n#########\n';
  const CASES = {
    'extra-wombat': { floor_1: FLOOR.replace('  W  ', ' WWW ') },
    'extra-ladder': { floor_1: FLOOR.replace(' X', 'LL'), floor_2: FLOOR },
    'letter-case': { floor_1: FLOOR.replace('W', 'w') },
    'no-start': { floor_1: FLOOR.replace('E', 'P') },
    'header-form': { floor_1: FLOOR.replace('3 9', '3x9') },
    'extra-exit': { 'maze.txt': MAZE.replace('|h  ', '|h F') },
  };
  const check = async (files, flag) =>
    JSON.parse((await runCli(['check', folderWith(files), '--json', flag])).stdout);

  for (const [code, files] of Object.entries(CASES)) {
    it(`refuses what --strict passes: ${code} @long`, async () => {
      const [strict, handout] = await Promise.all([
        check(files, '--strict'),
        check(files, '--handout'),
      ]);
      expect([strict.ok, handout.ok]).to.eql([true, false]);
      expect([...new Set(handout.errors.map((error) => error.code))]).to.eql([code]);
    });
  }

  it('passes the levels of the handouts, also with Windows line ends, and refuses any warning', async () => {
    expect((await check({ 'maze.txt': MAZE.replaceAll('\n', '\r\n') }, '--handout')).ok).to.equal(
      true,
    );
    expect((await check({ floor_1: FLOOR }, '--handout')).ok).to.equal(true);
    expect(
      (await check({ floor_1: FLOOR.replace('W', 'S') }, '--handout')).errors[0].code,
    ).to.equal('alias');
  });
});
