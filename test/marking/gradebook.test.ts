import { expect } from 'chai';
import { fillGradebook } from '../../server/marks/gradebook.js';

const graded = (site, name, id, earned, isFinal = true) => ({
  path: name,
  bundle: { site, student: { name, id, late: false } },
  mark: { earned, total: 30, isFinal },
});
const fill = (content, all, column) =>
  fillGradebook({ name: 'grades.csv', content: Buffer.from(content), column }, 'Dragon Maze', all);

function expectFilled(template, values, all, encode = (text) => Buffer.from(text)) {
  const withValues = (index) => encode(template.replace(/<(\d)>/g, (_, at) => values[at][index]));
  const { value, message } = fill(withValues(0), all);
  expect(Buffer.from(value?.content ?? '').toString('latin1'), message).to.equal(
    withValues(1).toString('latin1'),
  );
  return value.notes.join('\n');
}

describe('a gradebook', () => {
  const CANVAS = [
    'Student,ID,SIS User ID,Section,Quiz (51),Dragon Maze (52),Current Score',
    '    Points Possible,,,,10.00,30.00,(read only)',
    '"Doe, Jane",101,102,A,9.00,<0>,90',
    '"Roe, Rick",102,101,A,,<1>,',
    '"Poe, Pat",103,7,A,,EX,',
    '"Low, Lu",104,8,A,,,',
    '"Absent, Al",105,9,A,,,',
    '',
  ].join('\r\n');
  const inCanvas = [
    graded('Canvas', 'doejane', '101', 27.5),
    graded('Canvas', 'roerick', '102', 0),
    graded('Canvas', 'poepat', '103', 30),
    graded('Canvas', 'lowlu', '104', 25, false),
    graded('Canvas', 'gone', '199', 30),
  ];

  it("of Canvas's gets the final marks and nothing else, and whoever is unmatched is named", () => {
    expect(
      expectFilled(
        CANVAS,
        [
          ['', '27.5'],
          ['12.00', '0'],
        ],
        inCanvas,
      ),
    )
      .to.contain('2 final marks in its column "Dragon Maze (52)"')
      .and.contain('not final: lowlu.')
      .and.contain('excused or their line is cut short: poepat.')
      .and.contain('roerick had 12.00')
      .and.contain('no line of their own in the gradebook: gone.')
      .and.contain('have no hand-in: Absent, Al 105.');
  });

  for (const [encoding, encode] of Object.entries({
    'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
    'Windows-1252': (text) => Buffer.from(text, 'latin1'),
    'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  }))
    it(`of Moodle's is filled in German, with semicolons, in ${encoding}, and scaled to its maximum`, () => {
      const sheet = [
        'ID;"Vollständiger Name";Status;Bewertung;Bestwertung;"Bewertung kann geändert werden";Kommentar',
        '"Teilnehmer/in 11";"Zoë Müller";"Abgegeben; spät";<0>;100,00;Ja;"zwei\nZeilen"',
        '"Teilnehmer/in 12";"Zoë Müller";;<1>;100,00;Ja;',
      ].join('\n');
      const all = [
        graded('Moodle', 'Zoë Müller', '12', 10),
        graded('Moodle', 'Zoë Müller', '11', 30),
      ];
      expect(
        expectFilled(
          sheet,
          [
            ['', '100'],
            ['""', '"33,33"'],
          ],
          all,
          encode,
        ),
      ).to.contain('out of 100, and the marks are out of 30');
    });

  it("of Blackboard's is matched by user name, and Brightspace's by name unless two share it", () => {
    const blackboard =
      '"Last Name"\t"First Name"\t"Username"\t"Project 2 [Total Pts: 30 Score] |4711"\r\n"Doe"\t"Jane"\t"j_doe"\t<0>\r\n';
    expectFilled(
      blackboard,
      [['"Needs Grading"', '"29"']],
      [graded('Blackboard', 'Jane Doe', 'j_doe', 29)],
    );
    const brightspace =
      'OrgDefinedId,Last Name,First Name,Maze Points Grade <Numeric MaxPoints:30>,End-of-Line Indicator\n#1,Doe,Jane,<0>,#\n#2,Ek,Al,,#\n#3,Ek,Al,,#\n';
    const all = [
      graded('Brightspace', 'Jane Doe', '77', 20),
      graded('Brightspace', 'Al Ek', '78', 9),
    ];
    expect(expectFilled(brightspace, [['', '20']], all)).to.contain('in the gradebook: Al Ek.');
  });

  it('is refused with the cause where its column or its students are in doubt', () => {
    const unclear = CANVAS.replace('Dragon Maze', 'Project 2');
    expect(fill(unclear, inCanvas).message).to.contain('"Quiz (51)"; "Project 2 (52)"');
    expect(fill(unclear, inCanvas, 'project').ok).to.equal(true);
    expect(fill(unclear, inCanvas, 'exam').message).to.contain('no single column called "exam"');
    expect(fill(CANVAS, inCanvas.slice(-1)).message).to.contain('has none of these students');
    expect(fill('PK\x03\x04', inCanvas).message).to.contain('is a workbook');
    expect(fill(CANVAS, inCanvas, 'Student').message).to.contain('holds words');
    expect(fill('\x89PNG\0a,b', inCanvas).message).to.contain('is no text file');
    expect(fill('', inCanvas).message).to.contain('has no columns');
  });
});
