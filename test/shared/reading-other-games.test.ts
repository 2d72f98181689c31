import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { holdToHandout } from '../../shared/games/levels.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { readLevel, writeLevel } from '../../shared/index.js';
import { OTHER_GAME } from '../support/level-folders.js';
import { SAFE_MAZE, shipped, TWO_FLOORS } from '../support/levels.js';

const CLASSIC = readFileSync('levels/classic/maze.txt', 'utf8');
const read = (name, content) => readLevel('level', [{ name, content }]);
const codes = ({ errors }) => errors.map(({ code }) => code);

describe("a file that is neither game's", () => {
  const FILES = {
    'a cave with other tiles': OTHER_GAME,
    'a large hall with a few other pieces': [
      '#'.repeat(40),
      ...Array(6).fill(`#  C  ${'#'.repeat(28)}  %  #`),
      `#X${'#'.repeat(38)}`,
    ].join('\n'),
    'a small warehouse': '#####\n#@$.#\n#####',
    'a maze with other walls': CLASSIC.replace(/[-+|]/g, '*').replace(/[DPF]/g, ' '),
    'a maze of crosses': CLASSIC.replace(/[-+|]/g, 'X').replace(/[hP]/g, ' '),
    'a maze with other pieces': CLASSIC.replace(/[DP]/g, ' ').replace('h', '@').replace('F', '$'),
    'a maze of digits': '1 1 1 1 1\n1 0 0 2 1\n1 0 1 0 1\n1 1 1 3 1',
    'a maze of box lines': '┌───┐\n│ ☺ │\n└─ ─┘',
    'source code': readFileSync('test/solutions/dragon/src/maze/DragonMaze.java', 'utf8'),
    'a long text': 'The hero should find the princess, and flee.\n'.repeat(300),
  };
  for (const [kind, text] of Object.entries(FILES)) {
    it(`gets one error for ${kind}, under any name`, () => {
      for (const name of ['maze.txt', 'floor_1', 'mine.txt']) {
        const reading = holdToHandout(SHIPPED_GAMES, read(name, text));
        expect([codes(reading), reading.ruleset], name).to.eql([['not-a-level'], null]);
      }
    });
  }

  it('is told why', () => {
    expect(read('floor_1', '#####\n#@$.#\n#####').errors[0].message).to.equal(
      'This is a level of neither Dragon Maze nor Wombat Dungeon. Read as Wombat Dungeon, it has 3 of 15 characters that are no tiles ("@", "$", "."), and none of the pieces (E W P K D T A L X).',
    );
  });

  it("leaves the other floors' errors as they are", () => {
    const files = [TWO_FLOORS[0].replace('K', '?'), OTHER_GAME].map((content, index) => ({
      name: `floor_${index + 1}`,
      content,
    }));
    expect(codes(readLevel('level', files))).to.eql(['bad-character', 'not-a-level']);
  });
});

describe('a level of ours with mistakes', () => {
  it("is told to take its own game's name", () => {
    for (const [name, text, fix] of [
      ['maze.txt', TWO_FLOORS[1], 'Rename it to floor_1.'],
      ['floor_1', SAFE_MAZE, 'Rename it to maze.txt.'],
      [
        'maze.txt',
        '#########\n#S  #   #\n# # # # #\n# #   # E\n#########',
        'Rename it to floor_1. It has mistakes under that name too, so it may be from another game.',
      ],
    ])
      expect(read(name, text).errors.map((error) => [error.code, error.fix])).to.eql([
        ['wrong-name', fix],
      ]);
  });

  it('gets one error for dots all over its floor', () => {
    const { errors } = read('maze.txt', CLASSIC.replaceAll(' ', '.'));
    expect(errors).to.have.length(1);
    expect(errors[0]).to.include({ line: 2, column: 3, fix: 'Write floor as an ordinary blank.' });
    expect(errors[0].message).to.match(/^"\." is not a tile.* the first of \d\d such places\.$/);
  });

  it('hears of a missing piece beside the dots', () => {
    const text = CLASSIC.replace('P', ' ').replaceAll(' ', '.');
    expect(codes(read('maze.txt', text))).to.eql(['no-princess', 'bad-character']);
  });

  it('is still one with a legend under it, or with no pieces yet', () => {
    const legend = 'h is the hero, D the dragon\nP is the princess, F the way out';
    expect(codes(read('maze.txt', `${SAFE_MAZE}\n${legend}`))).to.include('bad-character');
    expect(codes(read('maze.txt', `${SAFE_MAZE}\n\n${legend}`))).to.eql(['after-board']);
    expect(codes(read('maze.txt', CLASSIC.replace(/[hDPF]/g, ' ')))).to.include('no-hero');
  });

  for (const name of ['classic', 'dungeon', 'first-maze', 'first-dungeon']) {
    it(`has each of up to six typos in ${name} pointed at`, async () => {
      const level = await shipped(name);
      const [rows] = level.floors;
      const typo = fc.tuple(
        fc.integer({ min: 1, max: rows.length - 2 }),
        fc.nat(rows[0].length - 1),
      );
      const typos = fc.uniqueArray(typo, { minLength: 1, maxLength: 6, selector: String });
      const property = fc.property(typos, (squares) => {
        const grid = rows.map((row) => Array.from(row));
        squares.forEach(([row, col], index) => (grid[row][col] = '?*o.=1'[index]));
        const floors = level.floors.with(
          0,
          grid.map((row) => row.join('')),
        );
        const found = codes(readLevel(name, writeLevel({ ...level, floors })));
        expect(found.filter((code) => code === 'bad-character')).to.have.length(squares.length);
      });
      fc.assert(property, { seed: 6, numRuns: 500 });
    });
  }
});
