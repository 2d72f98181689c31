import { expect } from 'chai';
import { readLevel } from '../../shared/index.js';
import { range } from '../support/server.js';

const ROWS = ['#########', '#E   W  #', '#  K D X#', '#########'];
const MAZE = ['+-+-+-+', '|h  D |', '+ +-+ +', '|P    F', '+-+-+-+'];
const floor = (header, rows = ROWS) => [header, ...rows].join('\n');
const upper = floor('4 9').replace('X', 'L');
const read = (files) =>
  readLevel(
    'level',
    Object.entries(files).map(([name, content]) => ({ name, content })),
  );
const places = (problems) =>
  problems.map(({ file, line, column, code }) => `${file}:${line}:${column} ${code}`);

describe('reading a level', () => {
  describe('as the clean file', () => {
    for (const header of ['4   9', '4\t9', '4,9', '4, 9', '4x9', '4 X 9', '4\n9']) {
      it(`takes the header ${JSON.stringify(header)}`, () => {
        expect(read({ floor_1: floor(header) })).to.deep.nested.include({
          'level.floors': [ROWS],
          warnings: [],
        });
      });
    }

    it('pads rows that an editor has trimmed', () => {
      const { level, warnings } = read({ floor_1: '4 7\n#####\n#E  ###\nW    X\n#######' });
      expect([level.floors[0], warnings]).to.eql([
        ['#####  ', '#E  ###', 'W    X ', '#######'],
        [],
      ]);
    });

    it('puts floor_10 after floor_9', () => {
      const files = range(11, 1).map((number) => [
        `floor_${number}`,
        `1 ${number + 4}\n#EW${'A'.repeat(number)}${number === 11 ? 'X' : 'L'}`,
      ]);
      const { level } = read(Object.fromEntries(files.toSorted()));
      expect(level.floors.map(([row]) => row.length - 4)).to.eql(range(11, 1));
    });

    it('ignores other files, and a maze beside floors', () => {
      const others = {
        'README.md': 'Hi',
        '.DS_Store': '\0',
        'floor_1~': '?',
        'floor_2.bak': '?',
        '._floor_2': '?',
        'maze.txt': '?',
      };
      expect(read({ ...others, floor_1: floor('4 9') })).to.deep.nested.include({
        'level.floors': [ROWS],
        warnings: [],
      });
    });

    it('knows the game of a lone file by its walls', () => {
      expect(
        [MAZE.join('\n'), floor('4 9')].map((text) => read({ 'mine.txt': text }).ruleset),
      ).to.eql(['dragon', 'wombat']);
    });
  });

  describe('with a warning', () => {
    const square = ['####', '#EW#', '# X#', '####'];
    const cases = {
      'no header': [ROWS.join('\n'), '1:1 header-missing'],
      'a swapped header': [floor('9 4'), '1:1 header-swapped'],
      'a swapped header that counts the newline': [floor('10 4'), '1:1 header-swapped'],
      'a width that counts the newline': [floor('4 10'), '1:1 header-size'],
      'such a width, equal to the height': [
        floor('5 5', [...square, '####']),
        '1:1 header-size',
        [...square, '####'],
      ],
      'too few rows counted': [floor('3 9'), '1:1 header-size'],
      'a title': [`Floor one\n${floor('4 9')}`, '1:1 title'],
      'a tab that is one square': [floor('4 9').replace('E   W ', 'E   W\t'), '3:7 tab'],
      'a tab to a stop of 4': [floor('4 9').replace('E  ', 'E\t'), '3:3 tab'],
      'a tab in a board that was indented afterwards': [
        floor('4 9').replace('E  ', 'E\t').replace(/^/gm, '  '),
        '3:5 tab',
      ],
      'an underlined title': [`Floor one\n=========\n${floor('4 9')}`, '1:1 title'],
      'one row that sticks out': [
        floor('4 9').replace('W ', 'W  '),
        '3:10 header-size',
        ROWS.map((row) => row.replace('W ', 'W  ').padEnd(10)),
      ],
      'a bottom wall that stops short': [
        floor('4 9').slice(0, -5),
        '5:5 short-wall',
        ROWS.with(3, '####     '),
      ],
      'rows whose blanks have collapsed': [
        floor('4 9').replace(/ +/g, ' '),
        '3:1 spacing-lost',
        ROWS.map((row) => row.replace(/ +/g, ' ').padEnd(9)),
      ],
      'a swan': [floor('4 9').replace('W', 's'), '3:6 alias'],
      'no wombat': [
        floor('4 9').replace('W', ' '),
        '2:1 no-wombat',
        ROWS.map((row) => row.replace('W', ' ')),
      ],
      'a ladder for an exit': [
        upper,
        '4:8 ladder-as-exit',
        ROWS.map((row) => row.replace('X', 'L')),
      ],
    };
    for (const [quirk, [text, warning, rows = ROWS]] of Object.entries(cases)) {
      it(`reads ${quirk}`, () => {
        const { level, warnings } = read({ floor_1: text });
        expect([level?.floors, places(warnings)]).to.eql([[rows], [`floor_1:${warning}`]]);
      });
    }
  });

  it("skips a maze's underlined title, so that no row shifts", () => {
    expect(read({ 'maze.txt': ['My mazes', '--------', ...MAZE].join('\n') }).level.floors).to.eql([
      MAZE,
    ]);
  });

  describe('refuses', () => {
    const maze = (from, to) => ({ 'maze.txt': MAZE.join('\n').replace(from, to) });
    const cases = {
      'another character': [maze('D ', 'D?'), 'maze.txt:2:6 bad-character'],
      'a character beyond the basic plane, counted as one column': [
        maze('  D ', '🐉 D?'),
        'maze.txt:2:3 bad-character',
        'maze.txt:2:6 bad-character',
      ],
      'a top wall with a typo, which is no title': [
        maze('+-+-', '+-=-'),
        'maze.txt:1:3 bad-character',
      ],
      'a tab that fits no reading': [
        { floor_1: floor('4 9').replace('E   W', 'E\t\t\t\tW') },
        'floor_1:3:3 bad-tab',
      ],
      'tabs with no width to go by': [
        { 'maze.txt': '|h\tP|\n|D\tF|' },
        'maze.txt:1:3 bad-tab',
        'maze.txt:2:3 bad-tab',
      ],
      'a file that is cut off': [
        { floor_1: floor('4 9', ROWS.slice(0, 3)) },
        'floor_1:1:1 cut-off',
      ],
      'a header of one number': [{ floor_1: floor('4') }, 'floor_1:1:1 bad-header'],
      'a footer, even one spelt in tiles': [
        { floor_1: `${floor('4 9')}\n\nTest` },
        'floor_1:7:1 after-board',
      ],
      'a second last floor, and nothing else about the first': [
        { floor_01: floor('4 9'), floor_1: floor('4 9') },
        'floor_1:1:1 duplicate-floor',
      ],
      'no hero': [maze('h', ' '), 'maze.txt:1:1 no-hero'],
      'two dragons': [maze('P ', 'PD'), 'maze.txt:4:3 extra-dragon'],
      'no princess and no exit, both at once': [
        maze(/[PF]/g, '|'),
        'maze.txt:1:1 no-princess',
        'maze.txt:1:1 no-exit',
      ],
      'two starts': [{ floor_1: floor('4 9').replace('K', 'E') }, 'floor_1:4:4 extra-start'],
      'an exit and no ladder before the last floor': [
        { floor_1: floor('4 9'), floor_2: floor('4 9') },
        'floor_1:2:1 no-ladder',
        'floor_1:4:8 early-exit',
      ],
      'a last floor with no way out': [
        { floor_1: floor('4 9').replace('X', ' ') },
        'floor_1:2:1 no-exit',
      ],
      'a gap in the floors': [{ floor_1: upper, floor_3: floor('4 9') }, 'floor_3:1:1 floor-gap'],
      'an empty file': [{ 'maze.txt': ' \n' }, 'maze.txt:1:1 empty'],
      'a binary file': [
        { 'maze.txt': Buffer.from([137, 80, 78, 71, 0, 0, 1]) },
        'maze.txt:1:1 binary',
      ],
      RTF: [{ 'maze.txt': '{\\rtf1\\ansi +-+}' }, 'maze.txt:1:1 word-processor'],
      '.docx': [{ 'mine.docx': Buffer.from('PK\x03\x04\0\0') }, 'mine.docx:1:1 word-processor'],
      'a maze on one line': [
        { 'maze.txt': MAZE.join(' ').replace(/ +/g, ' ') },
        'maze.txt:1:1 one-line',
      ],
      '201 rows': [{ 'maze.txt': '|\n'.repeat(201) }, 'maze.txt:201:1 too-large'],
      '201 columns': [{ 'maze.txt': `|h|\n${'-'.repeat(201)}` }, 'maze.txt:2:201 too-large'],
      '51 floors': [
        Object.fromEntries(range(51, 1).map((number) => [`floor_${number}`, upper])),
        'floor_51:1:1 too-large',
      ],
      'more than 1 MiB': [{ 'maze.txt': ' '.repeat(2 ** 20 + 1) }, 'maze.txt:1:1 too-large'],
    };
    for (const [fault, [files, ...expected]] of Object.entries(cases)) {
      it(fault, () => {
        const { level, errors } = read(files);
        expect([level, places(errors)]).to.eql([undefined, expected]);
      });
    }

    it('two files for one floor, naming both', () => {
      const [error] = read({ floor_1: upper, 'Floor_1.txt': upper }).errors;
      expect(error.message).to.contain('"Floor_1.txt" and "floor_1"');
    });
  });
});
