import { spawnSync } from 'node:child_process';
import { expect } from 'chai';
import { nodeBot, nodeCommand } from '../support/bots.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE } from '../support/levels.js';
import { finish, launch, launchCli, needs, runCli } from '../support/programs.js';
import { serve } from '../support/server.js';

async function tableOf(args, options) {
  const { status, stdout, stderr } = await runCli(['bot', ...args], options);
  expect(status, stderr).to.equal(0);
  const rows = stdout
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(/ +/));
  return {
    ...Object.fromEntries(
      rows.map(([outcome, games, , turns]) => [
        outcome,
        { games: Number(games), turns: Number(turns) },
      ]),
    ),
    stderr,
  };
}

describe('mazecast bot', () => {
  it('wins at least 90% of 1,000 games on classic when careful, with a progress bar @long', async () => {
    const { won, all, stderr } = await tableOf(['classic', '--games', '1000', '--seed', 'careful']);
    expect([all.games, won.games >= 900]).to.eql([1000, true]);
    expect(stderr).to.contain('] 500/1000');
  });

  it('wins at least 99% of 2,000 games on classic when perfect, in under 400 turns on average @long', async () => {
    const { won, all } = await tableOf([
      'classic',
      '--strategy',
      'perfect',
      '--games',
      '2000',
      '--seed',
      'perfect',
    ]);
    expect([all.games, won.games >= 1980, all.turns < 400]).to.eql([2000, true, true]);
  });

  it('finishes dungeon when careful', async () => {
    expect((await tableOf(['dungeon', '--games', '50', '--seed', 'careful'])).won.games).to.equal(
      50,
    );
  });

  it('spends no key on a door that leads nowhere', async () => {
    const cwd = folderWith({ floor_1: '#ADKE    DX#' });
    expect((await tableOf(['.', '--games', '3', '--seed', 'x'], { cwd })).won.games).to.equal(3);
  });

  for (const level of ['classic', 'dungeon']) {
    it(`plays ${level} at random, the same here as on a server`, async () => {
      const args = [
        level,
        '--strategy',
        'random',
        '--games',
        '6',
        '--max-turns',
        '60',
        '--seed',
        'r',
      ];
      const here = await tableOf(args);
      expect(here.all.games).to.equal(6);
      expect(await tableOf([...args, '--server', (await serve()).url])).to.eql(here);
    });
  }

  it('prints the link of one game, which can be watched', async () => {
    const server = await serve();
    const bot = launchCli(['bot', 'safe', '--server', server.url]);
    const [, id] = await bot.says(/\/watch\/(\w+)\n/);
    expect(await (await server.watch(id)).untilOver()).to.include({ status: 'won' });
    expect((await finish(bot)).stdout).to.contain('The bot won at turn 4.');
  });

  it('fills a wall, follows the class into a round, and leaves when it is deleted', async () => {
    const server = await serve({ rateLimit: true });
    const room = await openClass(server);
    await room.join('Bot 2');
    const bots = launchCli([
      'bot',
      '--class',
      room.code,
      '--count',
      '30',
      '--server',
      server.url,
      '--pace',
      '50',
    ]);
    await room.wall.untilStudent(({ name }, board) => name === 'Bot 31' && board?.turn > 0);
    await room.control('start-round', { level: 'safe' });
    await room.wall.waitFor(
      'leaderboard',
      ({ rows }) => rows.filter(({ status }) => status === 'won').length === 30,
    );
    const ada = await room.join('Ada');
    await room.control('spotlight', { student: await room.idOf('Ada') });
    await room.control('ask');
    await ada.waitFor('audience', ({ hall }) => hall?.answers === 30);
    await server.client.api.deleteClass(room.code, room.key);
    expect(await finish(bots)).to.include({ status: 0, stderr: '' });
  });

  describe("with the user's own program", () => {
    const withProgram = (body, ...flags) => {
      const cwd = folderWith({
        'maze.txt': SAFE_MAZE,
        'bot.cjs': nodeBot(body),
      });
      return runCli(
        ['bot', 'maze.txt', '--program', nodeCommand('bot.cjs'), '--pace', '0', ...flags],
        { cwd },
      );
    };

    it('plays by JSON lines, and hears of a refusal', async () => {
      const { status, stdout } = await withProgram(
        `console.log(JSON.stringify({ key: board.error?.code === 'blocked' ? 'd' : 'w' }))`,
        '--games',
        '2',
      );
      expect([status, /won +2 +100.0% +4.0/.test(stdout)]).to.eql([0, true]);
    });

    const faults = {
      'took more than 50 ms at turn 1': `if (board.turn === 0) console.log('{"key":"d"}'); else for (;;);`,
      'answered "left"': `console.log('left')`,
      'stopped at turn 0, with no answer. It exited with status 3.': 'process.exit(3)',
      'It crashed with a segmentation fault.': `process.kill(process.pid, 'SIGSEGV')`,
      '20 keys in a row were refused at turn 0. The last was "w"': `console.log('{"key":"w"}')`,
    };
    for (const [cause, body] of Object.entries(faults)) {
      it(`forfeits with "${cause}"`, async () => {
        const { status, stderr } = await withProgram(
          body,
          '--move-time',
          cause.startsWith('took') ? '50' : '10000',
        );
        expect([status, stderr.includes(cause)], stderr).to.eql([1, true]);
      });
    }
  });
});

describe('the Python example', () => {
  const python = ['/usr/bin/python3', 'python3'].find(
    (program) => spawnSync(program, ['-c', 'import websockets']).status === 0,
  );
  needs(python, 'This test needs Python with websockets: "apt install python3-websockets".');

  it('wins over the socket', async () => {
    const { url } = await serve({ rateLimit: true });
    const { stdout } = await finish(
      launch(python, ['examples/bot.py', `${url.replace('http', 'ws')}/ws`, 'pen']),
    );
    expect(stdout).to.match(/^Watch at http.*\nwon at turn 4\n$/);
  });
});
