import { expect } from 'chai';
import { dungeonReferee } from '../../shared/games/wombat/referee/referee.js';
import { folderWith } from '../support/cleanup.js';
import {
  needsCompilers,
  plantedTests,
  referee,
  remarksOn,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { BIN } from '../support/programs.js';

const ASK = 'printf("How many floors are there? ");\n  if (scanf("%d", &floors) != 1) return 1;';
const STEP = 'if (strchr("wasdu", key)) dungeon.step(key);';
const CATCH = 'if (isCaught()) player = start;';
const NEAR = 'down + across <= 1';
const DUE = '++steps % 30 == 0';
const WALK = "if (key != 'u') walk(player.moved(key));";
const WOMBAT_STEP = 'if (isOpenToWombat(next)) wombat = next;';
const BOARD = '    dungeon.print();\n    printf("Your';

const bugs = {
  'floor-count: it never asks': [ASK, 'floors = 3;'],
  'floor-shown: keys are not drawn': [
    "'W' : tileAt(at);",
    "'W' : at.row == 2 && tileAt(at) == 'K' ? ' ' : tileAt(at);",
  ],
  'floor-shown: a crash on the fifth step': [CATCH, `${CATCH} if (steps == 5) abort();`],
  'floor-shown: a trail where the floor is wider than it is high': [
    '    player = next;',
    "    if (player.col >= rows) tiles[player.row][player.col] = 'f'; player = next;",
  ],
  'bad-file: any character is loaded': ['if (!strchr("# EWKDTALX", tile))', 'if (false)'],
  'bad-file: the user is not told': ['printf("The file %s %s.\\n", name, why);', ''],
  'player-moves: left goes two squares': [WALK, `${WALK} if (key == 'a') walk(player.moved(key));`],
  'player-walls: downwards there are none': [
    "if (tileAt(next) == '#') return;",
    "if (tileAt(next) == '#' && (next.row <= player.row || next.row >= rows)) return;",
  ],
  'refused-key: an unknown key is a step': [STEP, 'dungeon.step(key);'],
  'quit: q does nothing': ["if (key == 'q') return 0;", ''],
  'keys: a key stays': ["keys++, tile = ' ';", 'keys++;'],
  'key-limit: there is none': ['keys < 3', 'keys < 9'],
  'key-limit: a fourth key bars the way': [
    "while (tileAt(next) == 'T')",
    "if (tileAt(next) == 'K' && keys == 3) return; while (tileAt(next) == 'T')",
  ],
  'doors: the key is not spent': ["keys--, tile = ' ';", "tile = ' ';"],
  'doors: the door stays': ["keys--, tile = ' ';", 'keys--;'],
  'doors: it hangs at one': [
    "if (tile == 'D')",
    "for (volatile bool stuck = tile == 'D'; stuck;); if (tile == 'D')",
  ],
  'apples: an apple stays': ["apples++, tile = ' ';", 'apples++;'],
  'start-stays: the E is lost': [
    "tile == 'W' ? ' ' : tile",
    "tile == 'W' || tile == 'E' ? ' ' : tile",
  ],
  'ladder: u climbs anywhere': [" && tileAt(player) == 'L'", ''],
  'ladder: the player keeps the old square': [
    'player = start = {row, col};',
    '{ start = {row, col}; if (floor == 1) player = start; }',
  ],
  'ladder: it is erased by walking over it': [
    '    player = next;',
    "    if (tileAt(player) == 'L') tiles[player.row][player.col] = ' '; player = next;",
  ],
  'exit: not straight after a bump': [
    "if (tileAt(next) == '#') return;",
    "if (tileAt(next) == '#') { bumpedAt = steps; return; }",
    "if (tileAt(player) == 'X')",
    "if (tileAt(player) == 'X' && bumpedAt != steps - 1)",
    'int steps = 0,',
    'int bumpedAt = -9, steps = 0,',
  ],
  'exit: it needs a u': ["if (tileAt(player) == 'X')", "if (key == 'u' && tileAt(player) == 'X')"],
  'teleport: it may land in a door': ['randomSquare("#D")', 'randomSquare("#")'],
  'teleport: it does nothing': ["while (tileAt(next) == 'T')", 'while (false)'],
  'teleport: it is used up': [
    "while (tileAt(next) == 'T')",
    "if (tileAt(next) == 'T') tiles[next.row][next.col] = ' ', next = randomSquare(\"#DT\"); while (false)",
  ],
  'wombat-steps: two squares a step': [
    'moveWombat(wombats[index]);',
    'moveWombat(wombats[index]), moveWombat(wombats[index]);',
  ],
  'wombat-steps: it never goes right': ['rand() % 4', 'rand() % 3'],
  'wombat-walls: it walks through doors': ['"#DE"', '"#E"'],
  'wombat-walls: it erases keys': [
    WOMBAT_STEP,
    `${WOMBAT_STEP} if (tileAt(wombat) == 'K') tiles[wombat.row][wombat.col] = ' ';`,
  ],
  'wombat-walls: one erases another': [
    ' && !hasWombat(at); }',
    '; }',
    CATCH,
    `for (int a = 0; a < wombatCount; a++) for (int b = 0; b < a; b++) if (wombats[a] == wombats[b]) wombats[a] = wombats[--wombatCount]; ${CATCH}`,
  ],
  'wombat-catches: only on the same square': [NEAR, 'down + across == 0'],
  'wombat-catches: upstairs it sends the player to the first floor': [
    CATCH,
    'if (isCaught()) { if (floor > 1) { floor = 0; enterFloor(); } player = start; }',
  ],
  'wombat-catches: not from above': [NEAR, `${NEAR} && wombats[index].row >= player.row`],
  'wombat-catches: from two squares away': [NEAR, 'down + across <= 2'],
  'wombat-catches: only the first one does': [NEAR, `${NEAR} && index == 0`],
  'wombat-appears: every 31 steps': [DUE, '++steps % 31 == 0'],
  'wombat-appears: every 20 steps': [DUE, '++steps % 20 == 0'],
  'wombat-appears: a bump sets the count back': [
    "if (tileAt(next) == '#') return;",
    "if (tileAt(next) == '#') { steps = 0; return; }",
  ],
  'wombat-appears: only once': [DUE, '++steps == 30'],
  'wombat-appears: the count runs on upstairs': ['    steps = 0;\n', ''],
};

const variants = {
  'count-as-argument, start-closed, quit-asks, apples-refused, keys-dropped, draws-again, corners, one-step-off':
    [
      ASK,
      'if (argc < 2) return 1; floors = atoi(argv[1]);',
      "if (tileAt(next) == '#') return;",
      "if (tileAt(next) == '#' || tileAt(next) == 'E') return;",
      "if (key == 'q') return 0;",
      'if (key == \'q\' && puts("Sure?") && scanf(" %c", &key) && key == \'y\') return 0;',
      '"# EWKDTALX"',
      '"# EWKDTLX"',
      '    steps = 0;\n',
      'steps = keys = 0;',
      WOMBAT_STEP,
      `${WOMBAT_STEP} else if (rand() % 10000) moveWombat(wombat);`,
      NEAR,
      'down <= 1 && across <= 1',
      DUE,
      '++steps % 30 == 29',
    ],
  'txt-ending, header-counts-newline, no-first-board, no-board-after-refusal, bump-is-no-step, bumps-not-counted, capital-q, capital-u':
    [
      '"floor_%d"',
      '"floor_%d.txt"',
      '    steps = 0;\n',
      'steps = 0; cols--;',
      BOARD,
      '    if (dungeon.hasStepped) dungeon.print();\n dungeon.hasStepped = false;   printf("Your',
      'bool isWon = false;',
      'bool isWon = false, hasStepped = false;',
      WALK,
      `if (tileAt(player.moved(key)) == '#') return; hasStepped = true; ${WALK}`,
      'key = tolower(key);',
      "key = key == 'Q' || key == 'U' ? tolower(key) : key == 'q' || key == 'u' ? '?' : key;",
    ],
  'door-opens-first, enters-start, shares-square, checked-before': [
    "while (tileAt(next) == 'T')",
    "if (tileAt(next) == 'D') { keys--; tiles[next.row][next.col] = ' '; return; } while (tileAt(next) == 'T')",
    'bool isOpenToWombat(Square at) { return !strchr("#DE", tileAt(at)) && !hasWombat(at); }',
    'bool isOpenToWombat(Square at) { return !strchr("#D", tileAt(at)); }',
    'if (isWon) return;',
    `if (isWon) return; ${CATCH}`,
  ],
  'shown-late': [CATCH, '', WALK, `${CATCH} ${WALK}`],
  // It insists on three floors and on the word "yes", offers another game, and scatters its wombats after a catch.
  'quit-asks': [
    ASK,
    `while (floors < 3) { ${ASK} }`,
    "if (key == 'q') return 0;",
    `char word[9]; if (key == 'q' && puts("Sure?") && scanf("%8s", word) && !strcmp(word, "yes") && puts("Play again?") && scanf("%8s", word) && *word == 'n') return 0;`,
    CATCH,
    'if (isCaught()) { puts("You died!"); player = start; for (int index = 0; index < wombatCount; index++) wombats[index] = randomSquare("#DEKALXT"); }',
  ],
};

describe('refereeing Wombat Dungeon', () => {
  needsCompilers();

  it('passes the model solution on every rule', async () => {
    const report = await referee('wombat', solution('wombat'));
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(19);
    expect(report).to.include({ status: 0, ok: true, ruleset: 'wombat' });
  });

  it('does not tell a program that never takes keys that it drops them upstairs @long', async () => {
    const folder = solution('wombat', ["if (tile == 'K' && keys < 3)", 'if (false)']);
    const report = await referee('wombat', folder, ['--rule', 'keys,ladder']);
    expect(report.rules.map(({ verdict }) => verdict)).to.eql(['fail', 'pass']);
  });

  it('lets a new wombat wait a step before it catches @long', async () => {
    const beside = `${CATCH} if (${DUE}) { addWombat(); for (char way : "wasd") if (way && isOpenToWombat(player.moved(way))) wombats[wombatCount - 1] = player.moved(way); }`;
    const folder = solution('wombat', [`if (${DUE}) addWombat();`, '', CATCH, beside]);
    const report = await referee('wombat', folder);
    expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql([]);
  });

  // In parts, because Node is slow to start, and each trial starts it anew.
  const ids = dungeonReferee.rules.map(({ id }) => id);
  for (const part of [ids.slice(0, -3), ids.slice(-3)]) {
    it(`fails "mazecast play" on nothing from ${part[0]} to ${part.at(-1)} @long`, async () => {
      const command = ['--', process.execPath, BIN, 'play', '.'];
      const report = await referee('wombat', folderWith(), ['--rule', part.join(), ...command]);
      expect(
        report.rules.map(({ id, verdict }) => `${id} ${verdict}`),
        remarksOn(report),
      ).to.eql(part.map((id) => `${id} ${id === 'quit' ? 'variant' : 'pass'}`));
    });
  }

  it('has a planted bug for every rule, and a solution for every variant', () => {
    expect([...new Set(Object.keys(bugs).map((title) => title.split(':')[0]))]).to.eql(
      dungeonReferee.rules.map(({ id }) => id),
    );
    expect([...new Set(Object.keys(variants).join(', ').split(', '))]).to.have.members(
      Object.keys(dungeonReferee.variants),
    );
  });

  plantedTests('wombat', { bugs, variants });
});
