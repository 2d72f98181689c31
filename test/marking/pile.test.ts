import { expect } from 'chai';
import { describePile, isDownload, readPile } from '../../shared/marking/pile.js';

/** Each student, with the names under which their files are marked. */
function read(paths, notes = {}) {
  expect(isDownload(paths)).to.equal(true);
  const pile = readPile(paths, new Map(Object.entries(notes)));
  const accounted = [...pile.strays, ...pile.bundles.flatMap(({ files }) => files)];
  expect(accounted.map(({ path }) => path)).to.have.members(
    paths.filter((path) => !path.endsWith('/')),
  );
  return pile.bundles.map(({ student: { name, id, late }, files, feedback }) => [
    `${name} ${id}${late ? ' late' : ''}`,
    files.flatMap((file) => file.name ?? []).join(),
    feedback,
  ]);
}

describe("a course site's download", () => {
  it('is read as Canvas names it, with the last upload of each file', () => {
    expect(
      read([
        'doejane_101_9001_Project2.java',
        'doejane_101_9007_Project2-1.java',
        'doejane_101_9002_my_maze_2_1.txt',
        'de_la_cruz李_LATE_102_9003_work.zip',
        'roerick_103_9004_floor-1.txt',
        'roerick_103_9005_floor-2.txt',
        'LATE_anon_104_9006_Main-2.java',
        '__MACOSX/._doejane_101_9001_Project2.java',
      ]),
    ).to.eql([
      ['104 104 late', 'Main.java', 'LATE_anon_104_9006_feedback.html'],
      ['de_la_cruz李 102 late', 'work.zip', 'de_la_cruz李_LATE_102_9003_feedback.html'],
      ['doejane 101', 'Project2.java,my_maze_2_1.txt', 'doejane_101_9007_feedback.html'],
      ['roerick 103', 'floor-1.txt,floor-2.txt', 'roerick_103_9005_feedback.html'],
    ]);
  });

  it('is read as Moodle names it, in folders or flat, and keeps a student with no file', () => {
    expect(
      read([
        'Lab/Zoë O_Neil_11_assignsubmission_file/src/Main.java',
        'Lab/Zoë O_Neil_11_assignsubmission_onlinetext/onlinetext.html',
        'Lab/Ann Lee_12_assignsubmission_file_/a.zip',
        'Lab/Ann Lee_13_assignsubmission_file_game_1.py',
        'Lab/Bo Ek_14_assignsubmission_file/',
      ]),
    ).to.eql([
      ['Ann Lee 12', 'a.zip', 'Ann Lee_12_assignsubmission_file_/feedback.html'],
      ['Ann Lee 13', 'game_1.py', 'Ann Lee_13_assignsubmission_file_feedback.html'],
      ['Bo Ek 14', '', 'Bo Ek_14_assignsubmission_file/feedback.html'],
      [
        'Zoë O_Neil 11',
        'src/Main.java,onlinetext.html',
        'Zoë O_Neil_11_assignsubmission_file/feedback.html',
      ],
    ]);
  });

  it("is read as Blackboard names it, with the last attempt and the note's name", () => {
    const [early, late] = [
      'Lab_2_j_doe_attempt_2026-03-01-10-00-00',
      'Lab_2_j_doe_attempt_2026-03-02-09-00-00',
    ];
    const paths = [
      `${late}_new.py`,
      `${late}.txt`,
      `${early}_old.py`,
      `${early}.txt`,
      'Lab_2_rroe_attempt_2026-03-01-11-00-00_a.zip',
    ];
    expect(
      read(paths, { [`${late}.txt`]: 'Name: Jane Doe (j_doe)\r\nAssignment: Lab 2' }).map((each) =>
        each.slice(0, 2),
      ),
    ).to.eql([
      ['Jane Doe j_doe', 'new.py'],
      ['rroe rroe', 'a.zip'],
    ]);
  });

  it("is read as Brightspace names it, by the locale's dates, and doubts those that it cannot read", () => {
    const paths = [
      '13394-80551 - Jane Doe - Apr 2, 2018 905 AM - new - final.zip',
      '13394-80551 - Jane Doe - Mar 29, 2018 1205 PM - old.zip',
      '13395-80551 - Luc Roy - 2 avril 2018 0905 - neuf.zip',
      '13395-80551 - Luc Roy - 29 mars 2018 1205 - vieux.zip',
      '13396-80551 - Al Ek - 03-04-2018 1205 - a.zip',
      '13396-80551 - Al Ek - 04-03-2018 1205 - b.zip',
      'index.html',
    ];
    expect(
      read(paths)
        .map((each) => each.slice(0, 2))
        .slice(1),
    ).to.eql([
      ['Jane Doe 13394', 'new - final.zip'],
      ['Luc Roy 13395', 'neuf.zip'],
    ]);
    expect(describePile(readPile(paths, new Map())).join('\n'))
      .to.contain('from Brightspace, with 3 students. Of its 7 files, 3 will be marked.')
      .and.contain("Left out, as the site's own list: index.html")
      .and.contain('Al Ek: The dates of their attempts could not be read');
  });

  it("is not seen in one student's project, or in a marker's own folders", () => {
    for (const paths of [
      ['src/Main.java', 'floor_1_2_old.txt', 'maze.txt'],
      ['lab_2_1_ann/a.py', 'lab_2_1_bob/a.py'],
      [],
    ])
      expect(isDownload(paths), paths.join()).to.equal(false);
  });
});
