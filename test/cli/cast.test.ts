import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { castWith, handIn, keysOf, PYTHON, startCast, WALKS_UP } from '../support/cast-programs.js';
import { brokenOn, IN_THE_WALL } from '../support/casts.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers, solution } from '../support/hand-ins.js';
import { finish, launchCli, runCli, serveProcess } from '../support/programs.js';
import { serve } from '../support/server.js';

const PATH = 'path = "maze.txt"';
const ON_F = (code) => [
  '        hero = moved(',
  `        if key == "f": ${code}\n        hero = moved(`,
];

describe('mazecast cast', () => {
  needsCompilers();

  it('passes the output on, and sends each board with its key and nothing else', async () => {
    const asks = [PATH, `${PATH}; print("Hello,", input("Your name: "))`];
    const { status, stdout, stderr, last, replay } = await castWith(
      asks,
      'Secret\nd\nw\nd\nd\nd\n',
    );
    expect(stdout).to.match(
      /^Your name: Secret\nHello, Secret\n\+-----\+---\+\n\|h P F\| D \|\n[^]*The end\n$/,
    );
    expect(stderr).to.contain('broke no rule in 5 turns');
    expect([status, last.status, keysOf(replay)]).to.eql([0, 'won', 'dwddd']);
    expect(JSON.stringify(replay)).not.to.match(/Secret|Hero|Your/);
  });

  it('tells spectators and the student which rule broke, and stops when the input ends', async () => {
    const { status, stderr, spectator, last, replay } = await castWith(WALKS_UP, 'd\n');
    const board = await spectator.untilTurn(1);
    expect([board.rows, brokenOn(board)]).to.eql([IN_THE_WALL, ['dragon-walls']]);
    expect(stderr).to.match(
      /broke 1 rule in 1 turn:\n {2}dragon-walls: .*\n +Turn 1: The dragon walked into the wall at 0, 8/,
    );
    expect([status, last.status, last.info.at(-1)]).to.eql([0, 'quit', 'The program was stopped.']);

    const file = join(folderWith({ 'cast.json': JSON.stringify(replay) }), 'cast.json');
    expect((await runCli(['replay', file])).stdout)
      .to.contain('Rule dragon-walls broken.')
      .and.contain(IN_THE_WALL[0]);
    expect((await runCli(['replay', file, '--scenario'])).stderr).to.contain('makes no scenario');
  });

  for (const [reason, code, words] of [
    ['crash', '1 / 0', 'crashed with ZeroDivisionError'],
    ['hang', 'exec("while True: pass")', 'hung in what looks like an endless loop'],
  ]) {
    it(`ends the cast with a ${reason} @long`, async () => {
      const { status, stderr, last } = await castWith(ON_F(code), 'd\nf\nd\n');
      expect(last).to.include({ status: 'ended', reason, turn: 2 });
      expect([status, stderr.includes(words)]).to.eql([1, true]);
    });
  }

  it('exits as a shell would when a signal kills the program', async () => {
    const { status, stderr } = await castWith(ON_F('import os; os.kill(os.getpid(), 11)'), 'f\n');
    expect([status, stderr.includes('a segmentation fault')]).to.eql([139, true]);
  });

  it('asks whether the other game was meant', async () => {
    const server = await serve();
    for (const args of [
      ['cast', 'wombat', '--server', server.url],
      ['referee', 'wombat', '--rule', 'quit'],
    ]) {
      const program = launchCli([...args, ...PYTHON], { cwd: handIn() });
      await program.says(/a level of Dragon Maze\. Did you mean "dragon"\?/, 'stderr');
      program.child.kill();
      await program.exited;
    }
  });

  const HABITS = {
    'reads several keys from one line': [
      [
        'input("Your move: ")',
        'next(KEYS)',
        'def main',
        'KEYS = (key for line in sys.stdin for key in line.strip())\ndef main',
      ],
      'dd\ndd\n',
      'dddd',
    ],
    'takes only the first key of a line': [
      ['input("Your move: ")', 'input()[0]'],
      'd\ndown\nd\nd\n',
      'd?dd',
    ],
    'draws nothing before its first key': [
      ['        show()\n', '        "key" in locals() and show()\n'],
      'd\nd\nd\nd\n',
      'dddd',
    ],
    'clears its screen, and draws in colour': [
      [
        'print("".join(cells))',
        'print("\\033[2J\\033[H" * (row == 0) + "\\033[31m" + " ".join(cells))',
      ],
      'd\nd\nd\nd\n',
      'dddd',
    ],
  };
  for (const [habit, [changes, input, keys]] of Object.entries(HABITS)) {
    it(`accuses a program of nothing that ${habit} @long`, async () => {
      const { last, replay } = await castWith(changes, input);
      expect([last.status, last.broken, keysOf(replay)]).to.eql(['won', [], keys]);
    });
  }

  describe('with several keys on a line', () => {
    const ONE_AT_A_TIME = [
      'input("Your move: ")',
      '(print("Your move: ", end="", flush=True), sys.stdin.read(1))[1]',
    ];
    const CLEARS = ['    def show():', '    def show():\n        print("\\033[2J\\033[H", end="")'];

    for (const prompt of ['Your command (w, a, s, d, u or q): ', '> ']) {
      it(`reads and judges a board that begins on the line of the prompt "${prompt}"`, async () => {
        const server = await serve();
        const cwd = solution('wombat', ['Your command (w, a, s, d, u or q): ', prompt]);
        execFileSync('g++', ['-o', 'dungeon', 'main.cpp'], { cwd });
        const args = ['--', './dungeon'];
        const { program, id } = await startCast(server, cwd, { game: 'wombat', args });
        const { stderr } = await finish(program, '2\ndd\ns\nw a\naq\n');
        expect(stderr).to.contain('broke no rule in 7 turns').and.not.contain('not be judged');
        expect(keysOf(await server.client.api.replay(id))).to.equal('ddswaaq');
      });
    }

    const CASES = {
      'draws again for the Enter': [ONE_AT_A_TIME, 'dd\na\nd\nd\nd\n'],
      'takes the letter of an arrow key': [ONE_AT_A_TIME, 'd\n\x1b[A\nd\nd\nd\nd\n'],
      'leaves only its last board on the screen': [[...ONE_AT_A_TIME, ...CLEARS], 'ddd\nf\nf\nd\n'],
      'takes the first key, and draws twice': [
        [
          'input("Your move: ")',
          'input()[0]',
          '        step = ',
          '        show()\n        step = ',
        ],
        'dd\nd\nd\nd\n',
      ],
      'takes keys from the line of its first answer': [
        [...ONE_AT_A_TIME, PATH, `${PATH}; print("Level? ", flush=True); sys.stdin.read(1)`],
        '1dd\nf\nd\nd\n',
      ],
    };
    for (const [habit, [changes, input]] of Object.entries(CASES)) {
      it(`accuses a program of nothing that ${habit} @long`, async () => {
        const { last } = await castWith(changes, input);
        expect([last.status, last.broken]).to.eql(['won', []]);
      });
    }
  });

  it('judges neither a board that it cannot read nor the turns after it, and then goes on judging', async () => {
    const changes = [
      'print("".join(cells))',
      'print(" " * (row * (hero == (1, 2))) + "".join(cells))',
      ...ON_F('dragon = (0, 8); continue'),
    ];
    const { last, stderr } = await castWith(changes, 'd\nd\nd\nw\nf\n');
    expect(last.broken, stderr).to.contain('dragon-walls').and.not.contain('hero-moves');
    expect(stderr)
      .to.contain('2 turns could not be judged')
      .and.not.match(/Turn [123]:/);
  });

  it("takes the audience along to the program's own next game, and to the next run", async () => {
    const server = await serve();
    const cwd = handIn([
      '    print("The end")',
      '    if input("YOU WIN! Play again? ") == "y": main()',
    ]);
    const env = { XDG_STATE_HOME: folderWith() };
    const first = await startCast(server, cwd, { env });
    await finish(first.program, 'd\nd\nd\nd\ny\nd\n');
    expect((await server.client.api.game(first.id)).board).to.include({ status: 'won' });
    const second = await first.spectator.waitFor(
      'board',
      ({ game, status }) => game !== first.id && status === 'quit',
    );
    expect(second).to.deep.include({ turn: 1, broken: [] });
    const third = await startCast(server, cwd, { env });
    await first.spectator.waitFor('board', ({ game }) => game === third.id);
  });

  it('finds out by itself that the program takes its maze as an argument @long', async () => {
    const { last, stderr } = await castWith([PATH, 'path = sys.argv[1]'], 'd\nd\nd\nd\n', {
      args: [],
    });
    expect(last).to.deep.include({ status: 'won', broken: [] });
    expect(stderr).to.contain('runs in a temporary copy');
  });

  it('judges by the maze in an archive, where the folder holds only that @long', async () => {
    const [server, cwd] = [await serve(), folderWith()];
    execFileSync('tar', ['-czf', join(cwd, 'game.tar.gz'), '-C', handIn([]), '.']);
    const { program } = await startCast(server, cwd, { args: [] });
    expect((await finish(program, 'd\nd\n')).stderr).to.contain('broke no rule in 2 turns');
  });

  it('finds out which of several mazes the program has drawn @long', async () => {
    const server = await serve();
    const cwd = handIn([PATH, 'path = input("Which file? ")']);
    writeFileSync(join(cwd, 'other.txt'), '+---+\n|hPF|\n+---+\n| D |\n+---+\n');
    const { program, spectator } = await startCast(server, cwd);
    await finish(program, 'other.txt\nd\nd\n');
    expect(await spectator.waitFor('board', ({ status }) => status === 'won')).to.deep.include({
      turn: 2,
      broken: [],
    });
  });

  it('does not wait for a server that is killed, and catches up when it is back', async () => {
    const server = await serveProcess();
    const { program, id } = await startCast(server, handIn());
    program.child.stdin.write('d\nf\n');
    await (await server.client.watch(id)).untilTurn(2);
    await server.stop();
    program.child.stdin.end('f\nd\nd\nd\n');
    await program.says(/The end/);
    await program.says(/Waiting for the server, which lacks 4 turns/, 'stderr');
    const again = await server.restart();
    expect(await program.exited).to.equal(0);
    expect(keysOf(await again.client.api.replay(id))).to.equal('dffddd');
  });

  it('builds a C++ dungeon, and accuses it of nothing in a long game on one of its floors @long', async () => {
    const server = await serve();
    const { program, id } = await startCast(server, solution('wombat'), {
      args: [],
      game: 'wombat',
    });
    const keys = Array.from(
      { length: 400 },
      (_, index) => 'wasdadux'[(index * index + (index >> 3)) % 8],
    );
    const { stderr } = await finish(program, `1\n${keys.join('\n')}\n`);
    expect((await server.client.api.game(id)).board, stderr).to.deep.include({
      floors: 1,
      broken: [],
    });
    expect(stderr).to.match(/broke no rule in \d\d+ turns/);
  });

  it('says what is wrong before it runs anything @long', async () => {
    const server = await serve();
    const cause = async (game, args, cwd = handIn()) => {
      const { status, stdout, stderr } = await runCli(['cast', game, ...args], { cwd });
      expect(status).not.to.equal(0);
      return `${stderr}${stdout.includes('Hero') ? 'It ran.' : ''}`;
    };
    const on = ['--server', server.url];
    expect(
      await cause('dragon', [...on, '--class', 'XXXXXXX', '--name', 'Ada', ...PYTHON]),
    ).to.equal('There is no class with that code.\n');
    expect(await cause('dragon', [...on, '--class', 'XXXXXXX', ...PYTHON])).to.equal(
      '--class needs --name too.\n',
    );
    expect(await cause('wombat', [...on, ...PYTHON])).to.contain('no level of Wombat Dungeon');
    expect(await cause('dragon', [...on, '--', './nothing'])).to.contain(
      '"./nothing" could not be run',
    );
    expect(await cause('dragon', [...on, '--', 'echo', 'Hello'])).to.contain('No board was seen');
    await server.close();
    expect(await cause('dragon', [...on, ...PYTHON])).to.match(/^Cannot reach [^\n]*\n$/);
  });
});
