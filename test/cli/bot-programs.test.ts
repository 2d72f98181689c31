import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { botJson, nodeBot, nodeCommand, pythonBot } from '../support/bots.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers } from '../support/hand-ins.js';
import { SAFE_MAZE } from '../support/levels.js';
import { launchCli, runCli } from '../support/programs.js';
import { serve, until } from '../support/server.js';

const PLAY = ['maze.txt', '--program', nodeCommand('bot.cjs'), '--move-time', '10000'];
const withBot = (source) => ({ cwd: folderWith({ 'maze.txt': SAFE_MAZE, 'bot.cjs': source }) });

describe("a bot's own program", () => {
  it('may answer with a bare key, in either case and with any line end', async () => {
    const source = nodeBot(`process.stdout.write(board.turn % 2 ? 'd\\n' : ' D \\r\\n')`);
    const { games } = await botJson(PLAY, withBot(source));
    expect(games[0]).to.include({ outcome: 'won', turns: 4 });
  });

  it('gets plain text when it asks, exactly as the docs show it', async () => {
    const source = `let count = 0;
      require('readline').createInterface(process.stdin).on('line', (line) => {
        if (count++ === 0) return console.log('text');
        console.error(line);
        if (line.endsWith('q')) console.log('d');
      });`;
    const { games, stderr } = await botJson(PLAY, withBot(source));
    const [, shown] = /```text\n(3\n[^`]+)```/.exec(readFileSync('docs/reference/bots.md', 'utf8'));
    expect(stderr.slice(0, shown.length)).to.equal(shown);
    expect(stderr.trimEnd().split('\n').slice(-3)).to.eql(['1 4 1 5', '1 1', 'adfq']);
    expect(games[0]).to.include({ outcome: 'won' });
  });

  it('gets the same boards offline as from a server, with game and seq', async () => {
    const options = withBot(nodeBot(`console.error(line); console.log('d')`));
    const boardsWith = async (...flags) => {
      const { stderr } = await botJson([...PLAY, '--seed', 's', ...flags], options);
      return stderr.trimEnd().split('\n').map(JSON.parse);
    };
    const [here, there] = [await boardsWith(), await boardsWith('--server', (await serve()).url)];
    expect(here.map(({ seq }) => seq)).to.eql([0, 1, 2, 3, 4]);
    expect(here[0].game).to.match(/^\w{6}$/);
    expect(here).to.eql(there.map((board) => ({ ...board, game: here[0].game })));
  });

  it('loses one game to a stray print, is told of standard error, and plays on', async () => {
    const source = `const fs = require('fs');
      if (!fs.existsSync('ran')) { fs.writeFileSync('ran', ''); console.log('thinking'); }
      ${nodeBot(`console.log('d')`)}`;
    const { status, stderr, games } = await botJson([...PLAY, '--games', '3'], withBot(source));
    expect(games.map(({ outcome }) => outcome)).to.eql(['failed', 'won', 'won']);
    expect(stderr).to.match(/answered "thinking" at turn 0.*standard error/);
    expect([status, stderr.includes('forfeited 1 of 3 games')]).to.eql([1, true]);
  });

  const slips = {
    'There is no file, folder or command called "jav-bot".': ['--program', 'jav-bot'],
    'mine is a program, and no level.': ['mine'],
    'mine/bot.py is a program, and no level.': ['--program', 'python3', 'mine/bot.py'],
    'Cannot write to maze.txt: it is a file': ['--games', '2', '--out', 'maze.txt'],
    'There is no princess.': ['broken'],
  };
  for (const [cause, args] of Object.entries(slips)) {
    it(`is not started after the slip behind "${cause}"`, async () => {
      const cwd = folderWith({
        'maze.txt': SAFE_MAZE,
        'mine/bot.py': pythonBot('print("d")'),
        'broken/game.py': '',
        'broken/maze.txt': SAFE_MAZE.replace('P', ' '),
      });
      const { status, stdout, stderr } = await runCli(['bot', ...args], { cwd });
      expect([status, stdout, stderr.includes(cause)], stderr).to.eql([1, '', true]);
    });
  }

  it('keeps the games that a stopped run has played', async () => {
    const source = `const fs = require('fs');
      if (fs.existsSync('played')) { console.error('stuck'); for (;;); }
      fs.writeFileSync('played', '');`;
    const options = withBot(source);
    const run = launchCli(['bot', ...PLAY, '--games', '9', '--out', 'results'], options);
    await run.says(/stuck/, 'stderr');
    await run.stop('SIGINT');
    expect(run.stderr).to.contain(
      'Stopped after 1 of 9 games. They are in results, with a ranking',
    );
    for (const name of ['games.csv', 'ranking.csv'])
      expect(
        readFileSync(join(options.cwd, 'results', name), 'utf8')
          .trim()
          .split('\n'),
      ).to.have.length(2);
  });

  it('is not started again after five games without a first move @long', async () => {
    const source = `require('fs').appendFileSync('starts', 'x'); setInterval(() => {}, 1000);`;
    const options = withBot(source);
    const { games } = await botJson([...PLAY, '--move-time', '1', '--games', '100'], options);
    expect(readFileSync(join(options.cwd, 'starts'), 'utf8')).to.equal('xxxxx');
    expect([games.length, games[99].outcome]).to.eql([100, 'failed']);
    expect(games[0].fault).to.contain('flush');
  });

  for (const [signal, status] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
    it(`is not left spinning after ${signal}, which ends the run with ${status}`, async () => {
      const source = 'console.error(`pid ${process.pid}`); for (;;);';
      const run = launchCli(['bot', ...PLAY, '--games', '100000'], withBot(source));
      const [, pid] = await run.says(/pid (\d+)\n/, 'stderr');
      // The program shares standard error, so the run does not close while it lives.
      expect(await run.stop(signal)).to.equal(status);
      await until(() => !isRunning(pid));
      expect(run.stderr).to.contain('Stopped after 0 of 100000 games.');
    });
  }
});

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('mazecast new bot', () => {
  needsCompilers();

  it('writes three starters that build, win both games, and play alike', async () => {
    const cwd = folderWith();
    const played = [];
    for (const language of ['java', 'cpp', 'python']) {
      const { stdout } = await runCli(['new', 'bot', '--language', language], { cwd });
      const [level, ...flags] = /Watch it play with: mazecast bot (.*)/.exec(stdout)[1].split(' ');
      const args = [level, 'first-dungeon', ...flags, '--games', '2', '--seed', 'starter'];
      const { games } = await botJson([...args, '--move-time', '10000'], { cwd });
      expect(games.map(({ outcome }) => outcome)).to.eql(['won', 'won', 'won', 'won']);
      played.push(games.map(({ turns }) => turns));
    }
    expect(played).to.eql([played[0], played[0], played[0]]);
  });

  it("writes a Java starter that plays when it is handed in under a student's name", async () => {
    const source = readFileSync('examples/starters/java/Bot.java', 'utf8');
    const cwd = folderWith({
      'maze.txt': SAFE_MAZE,
      'in/Ada (1).java': source,
      'in/Grace.java': source.replace('public class', 'class'),
    });
    const args = ['maze.txt', '--entrants', 'in', '--games', '1', '--move-time', '10000'];
    const { games } = await botJson(args, { cwd });
    expect(games.map(({ name, outcome }) => `${name} ${outcome}`)).to.eql([
      'Ada (1) won',
      'Grace won',
    ]);
  });

  it('writes a starter that climbs a ladder', async () => {
    const cwd = folderWith({ 'tower/floor_1': '#E L#', 'tower/floor_2': '#EKDX#' });
    await runCli(['new', 'bot', '--language', 'python', '--out', 'mine'], { cwd });
    const { games } = await botJson(['tower', '--program', 'mine', '--move-time', '10000'], {
      cwd,
    });
    expect(games[0]).to.include({ name: 'mine', outcome: 'won', turns: 6 });
  });

  it("never writes over a student's bot", async () => {
    const cwd = folderWith({ 'java-bot/Bot.java': 'mine' });
    const { status, stderr } = await runCli(['new', 'bot', '--language', 'java'], { cwd });
    expect([status, stderr.includes('is there already')]).to.eql([1, true]);
    expect(readFileSync(join(cwd, 'java-bot', 'Bot.java'), 'utf8')).to.equal('mine');
  });

  it('shows why a source does not build, or where it crashed', async () => {
    const cwd = folderWith({
      'Bot.java': 'class Bot { public static void main(String[] a) { x } }',
      'bot.py': pythonBot('1 / 0'),
    });
    const unbuilt = await runCli(['bot', '--program', 'Bot.java'], { cwd });
    expect(unbuilt.status).to.equal(1);
    expect(unbuilt.stderr).to.match(/Bot cannot play[^]*Bot\.java:1: error/);
    const { stderr } = await botJson(['--program', 'bot.py', '--move-time', '10000'], { cwd });
    expect(stderr).to.match(/File "bot\.py", line 7[^]*ZeroDivisionError/);
  });
});
