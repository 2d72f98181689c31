import { expect } from 'chai';
import { mazeReferee } from '../../shared/games/dragon/referee/referee.js';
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

const LOOP_BOARD = '      game.print();\n      System.out.println("Make';
const DRAW = 'random.nextInt(4)';
const NEAR = 'return rows + cols == 1;';

const bugs = {
  'maze-shown: no board after waiting': [
    LOOP_BOARD,
    LOOP_BOARD.replace('game', "if (last != 'f') game"),
    'String ending = null;',
    'String ending = null; char last = 0;',
    'char key = Character',
    'char key = last = Character',
  ],
  'maze-shown: the last row is missing': [
    'row < board.length; row++) {\n      for (int col',
    'row < board.length - 1; row++) {\n      for (int col',
  ],
  'positions-shown: the dragon is said to be where the hero is': [
    'append(dragon.position())',
    'append(hero.position())',
  ],
  'hero-moves: up and down are swapped': [
    'hero.moved(key)',
    "hero.moved(key == 'w' ? 's' : key == 's' ? 'w' : key)",
  ],
  'hero-walls: corners are no walls': ['"+-|".indexOf', '"-|".indexOf'],
  'refused-key: the dragon moves on a refused key': [
    'if (!game.moveHero(key)) continue;',
    'game.moveHero(key);',
  ],
  'refused-key: it crashes on an empty line': [
    'input.next()',
    'input.nextLine()',
    'if (!input.hasNext()) return;',
    '',
  ],
  'rescue: the hero stays an h': ["rescued ? 'H' : 'h'", "'h'"],
  'rescue: it crashes on the move after': [
    '    hero = next;',
    '    if (rescued) throw new NullPointerException(); hero = next;',
  ],
  'win: the winning square is fixed': [
    "tileAt(hero) == 'F'",
    'hero.row() == 9 && hero.col() == 20',
  ],
  'win: it is announced as GAME OVER': ['"YOU WIN!"', '"GAME OVER"'],
  'win: the exit is erased by walking over it': [
    '    hero = next;',
    "if (!next.isAt(hero)) board[hero.row()][hero.col()] = ' '; hero = next;",
  ],
  'win: not after a bump': [
    '|| next.isAt(dragon)) return false;',
    '|| next.isAt(dragon)) return !(bumped = true);',
    'return rescued && tileAt',
    'return !bumped && rescued && tileAt',
    'private boolean rescued;',
    'private boolean rescued, bumped;',
  ],
  'dragon-steps: two steps a turn': [
    'game.moveDragon();',
    'game.moveDragon(); if (!game.isLost()) game.moveDragon();',
  ],
  'dragon-walls: it walks through one kind of wall': [
    "tileAt(next) == ' ' &&",
    "(tileAt(next) == ' ' || tileAt(next) == '-') &&",
  ],
  'dragon-walls: it walks onto the hero': [' && !next.isAt(hero)', ''],
  'dragon-random: it draws again when blocked': [
    'if (isOpenToDragon(next)) dragon = next;',
    'if (isOpenToDragon(next)) dragon = next; else if (random.nextInt(50) > 0) moveDragon();',
  ],
  'dragon-random: it never goes right': [DRAW, 'random.nextInt(3)'],
  'dragon-random: it favours one direction': [DRAW, 'Math.min(3, random.nextInt(5))'],
  'dragon-random: it seeds from the clock at every move': [
    DRAW,
    '(int) (System.currentTimeMillis() / 1000 % 4)',
  ],
  'dragon-kills: a death is announced as a win': ['"GAME OVER"', '"YOU WIN!"'],
  'dragon-kills: it says GAME OVER, and goes on': [
    'ending = "GAME OVER"',
    'System.out.println("GAME OVER")',
  ],
  'dragon-kills: not from below': [NEAR, 'return rows + cols == 1 && row <= other.row;'],
  'dragon-kills: not after the rescue': [
    'return dragon.adjacentTo',
    'return !rescued && dragon.adjacentTo',
  ],
  'dragon-kills: from two squares away': [NEAR, 'return rows + cols <= 2;'],
};

const variants = {
  'no-board-after-refusal, no-last-board, other-wording, counted-from-1, capitals-refused, exit-refused, same-sequence':
    [
      'if (!game.moveHero(key)) continue;',
      'while (!game.moveHero(key)) key = input.next().charAt(0);',
      '    game.print();\n    System.out.println(ending);',
      'System.out.println(ending);',
      'row + ", " + col',
      '"x=" + (col + 1) + " y=" + (row + 1)',
      'Character.toLowerCase(input.next().charAt(0))',
      'input.next().charAt(0)',
      '|| next.isAt(dragon))',
      "|| next.isAt(dragon) || (tileAt(next) == 'F' && !rescued))",
    ],
  'exit-ends, corners, no-princess-position': [
    "return rescued && tileAt(hero) == 'F';",
    "return tileAt(hero) == 'F';",
    NEAR,
    'return Math.max(rows, cols) == 1;',
    'rescued ? "rescued" : princess.position()',
    '""',
  ],
  'corners, checked-before': [
    NEAR,
    'return Math.max(rows, cols) == 1;',
    'game.moveDragon();',
    'if (!game.isLost()) game.moveDragon();',
  ],
  'checked-before, exit-erased, no-first-board, ignores-argument': [
    'args.length > 0 ? args[0] : "maze.txt"',
    '"maze.txt"',
    "return rescued && tileAt(hero) == 'F';",
    'return rescued && hero.isAt(exit);',
    "    princess = lift('P');",
    "    princess = lift('P'); exit = lift('F'); board[exit.row()][exit.col()] = 'F';",
    'private final GamePiece princess;',
    'private final GamePiece princess, exit;',
    'game.moveDragon();',
    'if (!game.isLost()) game.moveDragon();',
    '    hero = next;',
    "if (!next.isAt(hero)) board[hero.row()][hero.col()] = ' '; hero = next;",
    LOOP_BOARD,
    LOOP_BOARD.replace('game', 'if (turns++ > 0) game'),
    'String ending = null;',
    'String ending = null; int turns = 0;',
  ],
};

describe('refereeing Dragon Maze', () => {
  needsCompilers();

  it('passes the model solution on every rule @long', async () => {
    const report = await referee('dragon', solution('dragon'));
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(11);
    expect(report).to.include({ status: 0, ok: true, ruleset: 'dragon' });
  });

  it('fails "mazecast play" on nothing @long', async () => {
    const report = await referee('dragon', folderWith(), ['--', process.execPath, BIN, 'play']);
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(11);
  });

  it('charges each of three faults that do not depend on one another @long', async () => {
    const folder = solution('dragon', [
      ...['append(hero.position())', 'append("here")'],
      ...['System.out.println(ending);', 'System.out.println(ending.substring(99));'],
      ...[DRAW, '(int) (System.currentTimeMillis() / 1000 % 4)'],
    ]);
    const report = await referee('dragon', folder);
    const failed = report.rules.filter(({ verdict }) => verdict === 'fail');
    expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql([
      'positions-shown',
      'win',
      'dragon-random',
    ]);
    expect(failed[2].message).to.contain('Seed the generator once');
  });

  it('has a planted bug for every rule, and a solution for every variant', () => {
    expect([...new Set(Object.keys(bugs).map((title) => title.split(':')[0]))]).to.eql(
      mazeReferee.rules.map(({ id }) => id),
    );
    expect([...new Set(Object.keys(variants).join(', ').split(', '))]).to.have.members(
      Object.keys(mazeReferee.variants),
    );
  });

  plantedTests('dragon', { bugs, variants });
});
