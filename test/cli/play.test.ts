import { expect } from 'chai';
import { createProgram } from '../../cli/program.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { folderWith } from '../support/cleanup.js';
import { CLASSIC_ROUTE, SAFE_ROUTE, seedThat, shipped, TWO_FLOORS } from '../support/levels.js';
import { finish, launchCli, runCli } from '../support/programs.js';
import { serve } from '../support/server.js';

const PROMPT = 'Make your move! Valid moves are w, a, s, d, f (to wait)';
const asLines = (keys) => [...keys, ''].join('\n');

describe('mazecast play, with piped input', () => {
  it("prints each turn in the handout's form, and asks again after a refusal", async () => {
    const cwd = folderWith({ 'maze.txt': '|hPF|D|' });
    const { status, stdout } = await runCli(['play', 'maze.txt'], {
      cwd,
      input: 'a\r\nD\r\n\r\nd\r\nd\r\n',
    });
    expect(status).to.equal(0);
    expect(stdout.split('\n')).to.eql([
      ...['|hPF|D|', 'Hero: 0, 1', 'Dragon: 0, 5', 'Princess: 0, 2', PROMPT],
      ...['There is a wall that way.', PROMPT],
      ...[
        'You found the princess. Now get to the exit!',
        '| HF|D|',
        'Hero: 0, 2',
        'Dragon: 0, 5',
        'Princess: rescued',
        PROMPT,
      ],
      ...[
        'You escaped with the princess.',
        '|  H|D|',
        'Hero: 0, 3',
        'Dragon: 0, 5',
        'Princess: rescued',
        'YOU WIN!',
        '',
      ],
    ]);
  });

  it('plays a shipped level by name, the same for the same seed', async () => {
    const seed = seedThat('lost', await shipped('classic'), CLASSIC_ROUTE);
    const play = () =>
      runCli(['play', 'classic', '--seed', seed], { input: asLines(CLASSIC_ROUTE) });
    const first = await play();
    expect(first.stdout).to.match(/GAME OVER\n$/);
    expect(await play()).to.eql(first);
  });

  const floorCases = {
    'asks for the number of floors until it fits': [
      [],
      '7\n1\nd\nd\n',
      /How many floors\?[^]*has 2 floors[^]*Floor: 1 of 1[^]*YOU WIN/,
    ],
    'plays all floors when the input begins with a command': [
      [],
      asLines('ddudd'),
      /Floor: 2 of 2[^]*YOU WIN/,
    ],
    'does not ask when --floors is given': [
      ['--floors', '1'],
      asLines('dd'),
      /^#######[^]*YOU WIN/,
    ],
  };
  for (const [title, [flags, input, expected]] of Object.entries(floorCases)) {
    it(title, async () => {
      const folder = folderWith({ floor_1: TWO_FLOORS[0], floor_2: TWO_FLOORS[1] });
      expect((await runCli(['play', folder, ...flags], { input })).stdout).to.match(expected);
    });
  }

  it('plays on a server while another terminal watches', async () => {
    const server = await serve();
    const player = launchCli(['play', 'safe', '--server', server.url, '--name', 'Ada']);
    const [link] = await player.says(/http\S+(?=\n)/);
    const watcher = launchCli(['watch', link]);
    await watcher.says(/played by Ada/);
    const [played, watched] = await Promise.all([
      finish(player, asLines(SAFE_ROUTE)),
      finish(watcher),
    ]);
    expect([played.status, watched.status]).to.eql([0, 0]);
    expect(watched.stdout).to.match(/YOU WIN!\n$/);
    expect(watched.stdout.split('\n').slice(1)).to.eql(played.stdout.split('\n').slice(1));
  });

  it('follows an old link on to the current game', async () => {
    const player = await (await serve()).start('safe');
    const { link } = player.joined;
    await player.move('q');
    await player.again();
    const watcher = launchCli(['watch', link]);
    await watcher.says(/You quit[^]*Make your move/);
    await player.play(SAFE_ROUTE);
    expect((await finish(watcher)).stdout).to.match(/YOU WIN!\n$/);
  });
});

describe('the command line', () => {
  it('has --help with an example for every command', () => {
    for (const command of createProgram(SHIPPED_GAMES).commands) {
      let help = '';
      command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
      expect(help).to.contain(`Examples:\n  mazecast ${command.name()}`);
    }
  });

  const failures = [
    [['dance'], 2, 'unknown command'],
    [['play', '--floors', 'many'], 2, 'whole number'],
    [['serve', '--port', '70000'], 2, '0 to 65535'],
    [['watch', 'not a link'], 2, "not a game's link"],
    [['play', 'nowhere'], 1, 'The levels are: classic'],
    [['play', 'dungeon', '--floors', '9'], 1, 'has 3 floors'],
    [['play', 'bad.txt'], 1, 'bad.txt:1:3: error: The invisible character U+001B'],
    [['replay', 'bad.txt'], 1, 'not valid JSON'],
    [['replay', 'newer.json'], 1, 'format version 3'],
    [['serve', '--levels', 'nowhere'], 1, 'needs a folder'],
  ];
  for (const [args, status, cause] of failures) {
    it(`exits with ${status} on "${args.join(' ')}", without a stack trace`, async () => {
      const cwd = folderWith({
        'bad.txt': '|h\x1bPF|D|',
        'newer.json': '{"format":"mazecast-replay","version":3}',
      });
      const result = await runCli(args, { cwd });
      expect(result).to.include({ status, stdout: '' });
      expect(result.stderr).to.contain(cause).and.not.contain('    at ').and.not.contain('\x1b');
    });
  }

  it('says when the server cannot be reached', async () => {
    const server = await serve();
    await server.close();
    const result = await runCli(['watch', `${server.url}/watch/ABCDEF`]);
    expect(result.status).to.equal(1);
    expect(result.stderr).to.contain('ECONNREFUSED');
  });
});
