import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { outcomeTable, percentOf } from '../../cli/bots/tables.js';
import { parseReplay, replayGame, unwrap, viewGame } from '../../shared/index.js';
import { botJson, nodeBot, nodeCommand } from '../support/bots.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE } from '../support/levels.js';
import { launchCli, runCli } from '../support/programs.js';
import { serve, until } from '../support/server.js';

const RANDOM = ['--strategy', 'random', '--max-turns', '200'];

describe("a bot's series", () => {
  it('gives 775 as the median of 150 and 1,400 turns', () => {
    const table = outcomeTable([150, 1400].map((turns) => ({ outcome: 'won', turns })));
    expect(table.split('\n')[1].split(/ +/).slice(3)).to.eql(['775.0', '775', '150', '1400']);
  });

  it('rounds no game away', () => {
    expect([0, 1e-5, 1 - 1e-5, 1].map(percentOf)).to.eql(['0.0%', '0.1%', '99.9%', '100.0%']);
  });

  it('reports 200 turns with --max-turns 200', async () => {
    const { games } = await botJson(['dungeon', ...RANDOM, '--seed', 'x']);
    expect(games[0]).to.include({ outcome: 'quit', turns: 200 });
    const watched = await runCli(['bot', 'dungeon', ...RANDOM, '--seed', 'x', '--pace', '0']);
    expect(watched.stdout).to.contain('The bot quit at turn 200.');
    expect(watched.stderr).to.contain('--max-turns');
  });

  for (const where of ['here', 'on a server']) {
    it(`keeps each game's seed and replay on several levels, ${where}`, async () => {
      const cwd = folderWith();
      const server = where === 'here' ? [] : ['--server', (await serve()).url];
      const args = ['first-maze', 'first-dungeon', ...RANDOM, '--games', '3', '--seed', 'demo'];
      const { games } = await botJson([...args, '--name', 'Ada', '-o', 'out', ...server], { cwd });
      expect(games.map(({ replay }) => replay)).to.eql(
        ['first-maze', 'first-dungeon'].flatMap((level) =>
          [1, 2, 3].map((number) => `out/replays/Ada/${level}-${number}.json`),
        ),
      );
      expect(games.map(({ outcome }) => outcome)).to.include.members(['lost', 'quit']);
      for (const { replay, seed, outcome, turns } of games) {
        const record = unwrap(parseReplay(readFileSync(join(cwd, replay), 'utf8')));
        expect(record).to.include({ name: 'Ada', seed });
        const end = viewGame(unwrap(replayGame(record)));
        expect(end).to.include({ status: outcome, turn: outcome === 'quit' ? 201 : turns });
      }
      const lines = readFileSync(join(cwd, 'out', 'games.csv'), 'utf8').split('\r\n');
      expect(lines[2]).to.contain(`Ada,first-maze,demo-2,${games[1].outcome},${games[1].turns},`);
    });
  }

  it('names the seeds that were lost, each of which plays the same alone', async () => {
    const args = ['first-maze', ...RANDOM];
    const series = [...args, '--games', '4', '--seed', 'demo'];
    const missed = (await botJson(series)).games.filter(({ outcome }) => outcome !== 'won');
    const { stderr } = await runCli(['bot', ...series]);
    expect(stderr).to.contain(`first-maze: ${missed.map(({ seed }) => seed).join(', ')}.`);
    expect((await botJson([...args, '--seed', missed[1].seed])).games).to.eql([missed[1]]);
  });

  it('exits with 1 below the minimum win rate on any level, and with 0 at it', async () => {
    const source = `const fs = require('fs');
      if (!fs.existsSync('ran')) { fs.writeFileSync('ran', ''); process.exit(); }
      ${nodeBot(`console.log('d')`)}`;
    const runWith = (rate) => {
      const cwd = folderWith({
        'a/maze.txt': SAFE_MAZE,
        'b/maze.txt': SAFE_MAZE,
        'bot.cjs': source,
      });
      const program = ['--program', nodeCommand('bot.cjs'), '--move-time', '10000'];
      return runCli(['bot', 'a', 'b', ...program, '--games', '2', '--min-win-rate', rate], { cwd });
    };
    expect((await runWith('50%')).status).to.equal(0);
    const { status, stderr } = await runWith('51%');
    expect([status, stderr.includes('won 1 of 2 games on a, which is 50.0%')]).to.eql([1, true]);
  });

  it('exits with 143 on SIGTERM, also where no program runs', async () => {
    const out = folderWith();
    const run = launchCli(['bot', 'classic', '--games', '100000', '--out', out]);
    await until(() => existsSync(join(out, 'replays')));
    expect(await run.stop('SIGTERM')).to.equal(143);
    expect(run.stderr).to.match(/Stopped after \d+ of 100000 games/);
  });

  it('joins a class under its name, also a second time', async () => {
    const server = await serve();
    const room = await openClass(server);
    const args = ['bot', 'safe', '--class', room.code, '--server', server.url, '--name', 'Ada'];
    const env = { XDG_STATE_HOME: folderWith() };
    for (let run = 0; run < 2; run++)
      expect(await runCli([...args, '--games', '1', '--pace', '0'], { env })).to.include({
        status: 0,
      });
    expect((await room.results()).map(({ student }) => student)).to.eql(['Ada']);
  });

  const refusals = {
    'as in 90%': ['--min-win-rate', '0.9'],
    'Each --name goes with one --program': ['--name', 'a', '--name', 'b'],
    'A --program or a --name must not be empty': ['--program', ' '],
    'a --name must not be empty': ['--name', ''],
    'Give a --name for each --program': ['--program', 'a', '--program', 'b', '--name', 'B'],
    'no control characters': ['--name', 'a\u001b[2J'],
    'only a contest takes several levels': ['classic', 'dungeon', '--class', 'K7MP4QD'],
    'give --class too': ['--program', 'a', '--program', 'b', '--server', 'http://127.0.0.1:1'],
  };
  for (const [cause, args] of Object.entries(refusals)) {
    it(`refuses with "${cause}"`, async () => {
      const { status, stderr } = await runCli(['bot', ...args], { cwd: folderWith() });
      expect([status, stderr.includes(cause)], stderr).to.eql([2, true]);
    });
  }
});
