import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { unzipSync } from 'fflate';
import { folderWith } from '../support/cleanup.js';
import { gameWith, PICTURE, RUBRIC_COURSE, zipOf } from '../support/downloads.js';
import { needsCompilers, NO_RESCUE, SHORT_COURSE } from '../support/hand-ins.js';
import { launchCli, runCli } from '../support/programs.js';

const CANVAS = {
  'doejane_101_1_game.py': 'an earlier upload',
  'doejane_101_5_game-1.py': gameWith(),
  'doejane_101_2_screen.png': PICTURE,
  'roerick_LATE_102_3_work.zip': zipOf({
    'inner.zip': zipOf({ 'a/game.py': gameWith(...NO_RESCUE) }),
  }),
  '=poe<b>_103_4_copy.py': gameWith().replaceAll('\n', '\r\n'),
  'lowlu_104_6_work.zip': 'PK broken',
  'notes.txt': '',
};
const GRADES = 'Student,ID,Section,Dragon Maze (5)\n"Doe, Jane",101,A,\n"Roe, Rick",102,A,\n';

function folderOfMarks(files) {
  const cwd = folderWith({ 'mazecast-course.yaml': RUBRIC_COURSE, ...files });
  const text = (name) => readFileSync(join(cwd, 'marks', name), 'utf8');
  const mark = async (...args) => {
    const { status, stdout, stderr } = await runCli(['mark', 'dragon', ...args], { cwd });
    expect(status, stderr).to.equal(0);
    return stdout + stderr;
  };
  const lines = (name = 'marks.csv') => parse(text(name), { bom: true, columns: true });
  return { cwd, text, mark, lines };
}

describe('marking a download', () => {
  needsCompilers();

  it('goes from the zip to the gradebook, and lets no open mark in', async () => {
    const { cwd, text, mark, lines } = folderOfMarks({
      'all.zip': zipOf(CANVAS),
      'grades.csv': GRADES,
    });
    expect(await mark('all.zip', '--gradebook', 'grades.csv'))
      .to.contain(
        'from Canvas, with 4 students, of whom 1 handed in late. Of its 7 files, 5 will be marked.',
      )
      .and.contain('These have the same source: =poe<b>, doejane.')
      .and.contain('roerick: 3 of 6 so far, with 2 left to judge.');
    expect(
      lines().map((line) =>
        ['name', 'late', 'points', 'final mark', 'total'].map((column) => line[column]).join(),
      ),
    ).to.eql(["'=poe<b>,,4,,6", 'doejane,,4,,6', 'lowlu,,0,,6', 'roerick,late,3,,6']);
    expect(lines('pile.csv').map(({ file }) => file.replace(/^'/, ''))).to.have.members(
      Object.keys(CANVAS),
    );
    expect(text('gradebook.csv')).to.equal(GRADES);
    expect(text('index.html'))
      .to.contain('<th scope="row">Worth</th><td>6</td><td></td><td>1</td>')
      .and.not.contain('=poe<b>');
    expect(text('sources/roerick_102/work/inner/a/game.py')).to.equal(gameWith(...NO_RESCUE));

    // As a German Excel saves it.
    const decided = lines('decisions.csv').map((line) =>
      line.student === 'roerick (102)'
        ? { ...line, 'Style (2)': '１,5', comment: 'Tidy\r\nand\tshort' }
        : line,
    );
    writeFileSync(
      join(cwd, 'marks/decisions.csv'),
      stringify(decided, { header: true, delimiter: ';' }),
    );
    expect(await mark('all.zip', '--gradebook', 'grades.csv')).to.contain(
      'of which 4 were unchanged',
    );
    expect(text('gradebook.csv')).to.equal(GRADES.replace('102,A,', '102,A,4.5'));
    const feedback = unzipSync(readFileSync(join(cwd, 'marks/feedback.zip')));
    expect(Object.keys(feedback)).to.eql(['roerick_LATE_102_3_feedback.html']);
    expect(text('feedback/roerick_102.html')).to.contain('Mark: 4.5 of 6.').and.contain('Tidy');
    expect(lines('decisions.csv').at(-1).comment).to.equal('Tidy\nand short');
    expect(text('feedback/doejane_101.html'))
      .to.contain('Not final')
      .and.not.match(/poe|roerick/);

    writeFileSync(join(cwd, 'roerick_102_9_game.py'), gameWith());
    expect(await mark('roerick_102_9_game.py'))
      .to.contain('keeps 3 hand-ins from earlier runs')
      .and.contain('changed since you judged them: roerick.');
    expect(lines().map((line) => [line.points, line['final mark']].join())).to.eql([
      '4,',
      '4,',
      '0,',
      '5.5,',
    ]);
  });

  it('takes a folder that is named after a student as their appeal, which the first download does not undo', async () => {
    const { cwd, text, mark, lines } = folderOfMarks({
      'mazecast-course.yaml': SHORT_COURSE,
      'all.zip': zipOf({
        'roerick_101_1_a.txt': '',
        'roerick_102_2_game.py': gameWith(...NO_RESCUE),
      }),
      'grades.csv': GRADES,
      'appeals/102/game.py': gameWith(),
      'appeals/Roe, Rick/a.txt': '',
      'appeals/nobody/a.txt': '',
    });
    const markInto = (...args) => mark(...args, '--gradebook', 'grades.csv');
    const gradeOfRick = () => /102,A,(.*)/.exec(text('gradebook.csv'))[1];
    await markInto('all.zip');
    expect(gradeOfRick()).to.equal('3');
    await markInto('appeals/102');
    expect([gradeOfRick(), lines().length]).to.eql(['4', 2]);
    expect(await markInto('all.zip'))
      .to.contain('roerick keeps the newer files from appeals/102.')
      .and.contain('2 were unchanged');
    expect(gradeOfRick()).to.equal('4');
    await markInto('all.zip', '--again', '102');
    expect(gradeOfRick()).to.equal('3');

    expect((await runCli(['mark', 'dragon', 'appeals/Roe, Rick'], { cwd })).stderr).to.match(
      /fits several students.*(101 or 102|102 or 101)/,
    );
    expect(await markInto('appeals/nobody')).to.contain('is named after no student');
  });

  it('gives the same students zipped, unzipped and listed by the shell', async () => {
    const files = {
      'Ann Lee_12_assignsubmission_file/a.txt': '',
      'Zoë_13_assignsubmission_file_b.txt': '',
    };
    const inFolder = Object.entries(files).map(([name, content]) => [`in/${name}`, content]);
    const { cwd } = folderOfMarks({ 'all.zip': zipOf(files), ...Object.fromEntries(inFolder) });
    for (const given of [
      ['all.zip'],
      ['in'],
      readdirSync(join(cwd, 'in')).map((name) => `in/${name}`),
    ]) {
      const { stdout } = await runCli(['mark', 'dragon', '--json', ...given], { cwd });
      expect(
        JSON.parse(stdout).map(({ student }) => student),
        given[0],
      ).to.eql([
        { name: 'Ann Lee', id: '12', late: false },
        { name: 'Zoë', id: '13', late: false },
      ]);
    }
  });

  it('keeps what it has marked at Ctrl-C, goes on from there, and runs again only when asked', async () => {
    const { cwd, mark, lines } = folderOfMarks({
      'in/a/notes.txt': '',
      'in/b/game.py': 'import time\ntime.sleep(600)',
    });
    const run = launchCli(['mark', 'dragon', 'in/a', 'in/b', '--jobs', '1'], { cwd });
    await run.says(/in\/a: /);
    await run.stop('SIGINT');
    expect(run.stderr).to.contain('Stopped after 1 of 2 hand-ins. They are saved');
    expect(lines().map(({ path }) => path)).to.eql(['in/a']);
    writeFileSync(join(cwd, 'in/b/game.py'), 'oops(');
    expect(await mark('in/a', 'in/b'))
      .to.contain('in/b: ')
      .and.not.contain('in/a: ');
    expect(await mark('in/a', 'in/b', '--again', 'in/a'))
      .to.contain('in/a: ')
      .and.not.contain('in/b: ');
    expect(lines()).to.have.length(2);
  });

  it('stops at a gradebook or a decision that it cannot read, before it has marked or changed anything', async () => {
    const { cwd, mark, text } = folderOfMarks({ 'ann_1_2_notes.txt': '', 'grades.csv': GRADES });
    const failure = async (...args) =>
      (await runCli(['mark', 'dragon', 'ann_1_2_notes.txt', ...args], { cwd })).stderr;
    expect(await failure('--gradebook', 'grades.csv')).to.contain('has none of these students');
    await mark('ann_1_2_notes.txt');
    const typed = text('decisions.csv').replace(',,,,,', ',x,3,,,');
    writeFileSync(join(cwd, 'marks/decisions.csv'), typed);
    expect(await failure())
      .to.contain('in the line of ann (1): "Style" has "3". Give a number from 0 to 2')
      .and.contain('"Playing" has "x"');
    expect(text('decisions.csv')).to.equal(typed);
  });
});
