// How programs are found, built, given their level and read. A rule or two shows that the referee can play them.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/cleanup.js';
import { needsSmallDisk } from '../support/disk.js';
import {
  holds,
  needsCompilers,
  referee,
  remarksOn,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { BIN, finish, launch, runCli } from '../support/programs.js';

const PATH = 'path = "maze.txt"';
const ROW = 'print("".join(cells))';
const SHOW = '    def show():\n';
const drawnAs = (letters) => [
  ROW,
  `print("".join(${JSON.stringify(letters)}.get(cell, cell) for cell in cells))`,
];

/** Each has its changes to the Python solution, and what the referee must say that it assumed. */
const HABITS = {
  'takes its maze as an argument': [[PATH, 'path = sys.argv[1]'], /given as an argument/],
  'asks for its maze': [[PATH, 'path = input("Which file? ")'], /asks for the level's file/],
  'asks for it in silence': [[PATH, 'path = input()'], /asks for the level's file/],
  'reads from another folder': [[PATH, 'path = "../data/my_maze.txt"'], /my_maze.txt/],
  'has a menu, and asks for a name and for Enter': [
    [
      PATH,
      `${PATH}; input("Your name: "); assert input("1) Play\\n2) Leave\\n") == "1"; input("Press Enter")`,
    ],
    /a name, and then for a choice.*Enter/,
  ],
  'wants a whole "yes", and has the game second in its menu': [
    [
      PATH,
      `${PATH}; assert input("Ready? (yes/no) ") == "yes"; assert input("1. Help\\n2. Play\\n") == "2"`,
    ],
    /a yes or no.*a choice/,
  ],
  'asks a question that the referee does not know': [
    [PATH, `${PATH}; input("What should I call you? ")`],
    /first asks for any key/,
  ],
  'draws in colour on a cleared screen': [
    [
      ROW,
      'print("".join("\\033[3%dm%s\\033[0m" % (ord(cell) % 8, cell) for cell in cells))',
      SHOW,
      `${SHOW}        print("\\033[2J\\033[H", end="")\n`,
    ],
    /Python/,
  ],
  'puts blanks between its squares, and numbers its rows': [
    [ROW, 'print("%3d " % row, " ".join(cells))'],
    /2 columns wide/,
  ],
  'prints a debug dump and the maze twice': [
    ['        show()\n', '        print("\\n" * 60, tiles); show(); show()\n'],
    /Python/,
  ],
  'draws other letters': [
    drawnAs({ '+': '#', '-': '#', '|': '#', ' ': '.', h: '@', H: '&', D: '%' }),
    /empty square as "\.".*"@" is the hero.*"%" is the dragon/s,
  ],
  'draws emoji': [
    drawnAs({
      '+': '🧱',
      '-': '🧱',
      '|': '🧱',
      ' ': '  ',
      h: '🙂',
      H: '😍',
      D: '🐉',
      P: '👸',
      F: '🚪',
    }),
    /"🐉" is the dragon/,
  ],
  'takes keys without Enter': [
    ['input("Your move: ")', 'sys.stdin.read(1)', PATH, `${PATH}; import tty; tty.setcbreak(0)`],
    /without Enter/,
  ],
  'edits its input with readline': [[PATH, `${PATH}; import readline`], /Python/],
  'pauses half way through a board': [
    [ROW, `${ROW}; row == 5 and __import__("time").sleep(0.03)`],
    /Python/,
  ],
  'offers another game': [
    ['    print("The end")', '    while input("Again? ") != "n": pass'],
    /Python/,
  ],
};

describe('the referee plays a program that', () => {
  needsCompilers();

  for (const [habit, [changes, assumption]] of Object.entries(HABITS)) {
    it(`${habit} @long`, async () => {
      expect(await holds('dragon', solution('python', changes), 'maze-shown,rescue,win')).to.match(
        assumption,
      );
    });
  }

  it('prints its coordinates beside the board, where the evidence shows them', async () => {
    const beside = (text) => [
      ROW,
      `print("".join(cells), ["  Hero: %d, %d" % hero, "  Dragon: %d, %d" % ${text}, ""][min(row, 2)])`,
      '        print("Hero',
      '        ("Hero',
    ];
    await holds('dragon', solution('python', beside('dragon')), 'positions-shown');
    const cwd = solution('python', beside('(40, 41)'));
    const { stdout } = await runCli(['referee', 'dragon', '--rule', 'positions-shown'], { cwd });
    expect(stdout).to.match(/^fail[^]*With that board, it printed:[^]*\| Dragon: 40, 41/m);
  });

  for (const question of ['Quantos níveis? ', '请输入层数：', 'How deep is the dungeon? '])
    it(`asks for the number of floors with "${question}" @long`, async () => {
      const folder = solution('wombat', ['How many floors are there? ', question]);
      expect(await holds('wombat', folder, 'floor-count,ladder')).to.contain(
        'the number of floors',
      );
    });

  it('is started by a wrapper script, through a pipeline', async () => {
    const folder = solution('python');
    writeFileSync(join(folder, 'run.sh'), 'echo Starting\npython3 -u game.py | cat\n');
    await holds('dragon', folder, 'hero-moves,dragon-steps', ['--', 'sh', 'run.sh']);
  });

  it('keeps swans in ../maps, with a P beside the E, as its own files show @long', async () => {
    const folder = solution(
      'wombat',
      [
        '"floor_%d"',
        '"../maps/floor_%d.txt"',
        "'W'",
        "'S'",
        'EWKD',
        'EPSKD',
        'player = start = {row, col};',
        "start = {row, col}; if (tile == 'P') player = {row, col}, tile = ' ';",
      ],
      join(folderWith(), 'source'),
    );
    mkdirSync(join(folder, '../maps'));
    for (const floor of ['floor_1', 'floor_2']) {
      renameSync(join(folder, floor), join(folder, `../maps/${floor}.txt`));
      const path = join(folder, `../maps/${floor}.txt`);
      writeFileSync(path, readFileSync(path, 'utf8').replace('E ', 'EP').replace('W', 'S'));
    }
    const report = await referee('wombat', join(folder, '..'));
    expect(
      [...withVerdict(report, 'fail'), ...withVerdict(report, 'unknown')],
      remarksOn(report),
    ).to.eql([]);
    expect(report.assumed.join('\n')).to.match(
      /\.\.\/maps\/floor_N.txt.*P beside the E.*"S" is the wombat/s,
    );
  });

  describe('runs on a system', () => {
    needsSmallDisk();
    const inNamespace = async (flags, script, folder, rules) => {
      const args = [
        ...flags,
        'sh',
        '-c',
        `${script} exec "$@"`,
        'sh',
        process.execPath,
        BIN,
        'referee',
        'wombat',
        '--json',
        '--rule',
        rules,
      ];
      const { stdout, stderr } = await finish(launch('unshare', args, { cwd: folder }));
      return { stderr, ...JSON.parse(stdout) };
    };

    it('without /proc, by waiting for quiet @long', async () => {
      const folder = solution('wombat', ["keys--, tile = ' ';", "tile = ' ';"]);
      const report = await inNamespace(
        ['-rm'],
        'mount -t tmpfs tmpfs /proc &&',
        folder,
        'keys,doors,quit',
      );
      expect(
        report.rules.map(({ verdict }) => verdict),
        remarksOn(report),
      ).to.eql(['pass', 'pass', 'fail']);
      expect(report.waited.ms / report.waited.keys).to.be.above(8);
      expect(report.stderr).to.contain('with your own rights');
    });

    it('without /proc, when a start is slow @long', async () => {
      const folder = solution('wombat', ['srand(', 'system("sleep 3"); srand(']);
      const hidden = 'mount -t tmpfs tmpfs /proc &&';
      const report = await inNamespace(['-rm'], hidden, folder, 'floor-count');
      expect(withVerdict(report, 'pass'), remarksOn(report)).to.eql(['floor-count']);
      expect(report.assumed).to.include('It first asks for the number of floors.');
    });

    it('as an ordinary user', async () => {
      const report = await inNamespace(
        ['--map-user=1234', '--map-group=1234'],
        '',
        solution('wombat'),
        'doors',
      );
      expect(withVerdict(report, 'pass'), remarksOn(report)).to.eql(['doors']);
    });
  });
});

describe('the referee, where it cannot play a program,', () => {
  needsCompilers();

  it('shows what it printed, and says what to set', async () => {
    const report = await referee('dragon', folderWith({ 'main.py': 'print("Hello, maze")' }));
    expect(report).to.include({ status: 1, ok: false, output: 'Hello, maze' });
    expect(report.problem).to.match(/No board was seen.*after "--".*"run"/);
    expect(withVerdict(report, 'unknown')).to.have.length(11);
  });

  it('says that a command or a program is missing', async () => {
    expect((await referee('dragon', folderWith(), ['--', './nothing'])).problem).to.contain(
      '"./nothing" was not found',
    );
    expect((await referee('dragon', folderWith())).problem).to.contain(
      'No Java, C++ or Python program',
    );
  });

  it('points to the folder above, when a build needs a file from there', async () => {
    const folder = folderWith({ 'main.cpp': '#include "../headers/game.h"\nint main() {}' });
    expect((await referee('wombat', folder)).problem).to.contain('check the folder above');
  });

  it('fails a maze that is written into the program', async () => {
    const classic = JSON.stringify(readFileSync('levels/classic/maze.txt', 'utf8'));
    const report = await referee(
      'dragon',
      solution('python', ['open(path)', `__import__("io").StringIO(${classic})`]),
    );
    expect(withVerdict(report, 'fail')).to.eql(['maze-shown']);
    expect(report.rules[0].message).to.contain('does not come from the file');
  });

  it("fails a floor that is read at its own size, and not at the header's @long", async () => {
    const report = await referee(
      'wombat',
      solution('wombat', ['    steps = 0;\n', 'steps = 0; rows = 5; cols = 11;']),
    );
    expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql(['floor-shown']);
  });
});
