import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { parseCourse } from '../../shared/referee/course.js';
import { folderWith } from '../support/cleanup.js';
import { runCli } from '../support/programs.js';

const COURSE =
  '# For the café\nrun: ./game {floors}\nletters: { wombat: S }\nskip:\n  - teleport\n  - quit\npoints: { doors: 3 }\n';
const REFEREE = SHIPPED_GAMES.findReferee('wombat');

/** The command names the rules that are left, and runs nothing. */
async function complaintAbout(course) {
  const cwd = folderWith({ 'mazecast-course.yaml': course });
  return (await runCli(['referee', 'wombat', '--rule', 'quit'], { cwd })).stderr;
}

describe('a course file', () => {
  it('says the same with any line ends, and with no-break spaces', () => {
    const clean = parseCourse(COURSE, REFEREE, 'course');
    expect(clean.value).to.deep.include({ run: './game {floors}', skip: ['teleport', 'quit'] });
    for (const lineEnd of ['\n', '\r\n', '\r', '\r\r\n'])
      for (const blank of [' ', '\u00a0', '\u202f', ' \u200b'])
        expect(
          parseCourse(COURSE.replaceAll('\n', lineEnd).replaceAll(' ', blank), REFEREE, 'course'),
        ).to.eql(clean);
  });

  const ENCODINGS = {
    'UTF-8 with a byte-order mark': Buffer.from(`\ufeff${COURSE}`),
    'UTF-16, with CR line ends': Buffer.from(`\ufeff${COURSE.replaceAll('\n', '\r')}`, 'utf16le'),
    'UTF-16, big end first': Buffer.from(`\ufeff${COURSE}`, 'utf16le').swap16(),
    'Windows-1252, with an accent in a comment': Buffer.from(COURSE, 'latin1'),
  };
  for (const [encoding, bytes] of Object.entries(ENCODINGS))
    it(`is read in ${encoding}`, async () => {
      expect(await complaintAbout(bytes)).to.contain('The course file skips rule "quit"');
    });

  it('is found under the names that Windows gives it', async () => {
    for (const name of ['mazecast-course.yaml.txt', 'mazecast-course.txt', 'Mazecast-Course.YML']) {
      const cwd = folderWith({ [name]: COURSE });
      const { stderr } = await runCli(['referee', 'wombat', '--rule', 'quit'], { cwd });
      expect(stderr).to.contain(`Using the course file ${name}.`);
    }
  });

  it('is refused where an editor has curled its quotes', () => {
    for (const course of ['run: “./game”', 'letters: { wombat: ‘S’ }', 'skip: [„quit“]'])
      expect(parseCourse(course, REFEREE, 'course').message).to.contain('has curly quotes');
  });

  it("is refused if it gives a piece a wall's letter, or skips every rule", () => {
    const dragon = SHIPPED_GAMES.findReferee('dragon');
    const all = dragon.rules.map(({ id }) => id);
    const outcomes = ['letters: { dragon: "+" }', `skip: [${all}]`, `skip: [${all.slice(1)}]`].map(
      (course) => parseCourse(course, dragon, 'course').message,
    );
    expect(outcomes).to.eql([
      'course: letters: "+" would stand for two things.',
      'course: skip: That is every rule. Leave at least one to check.',
      undefined,
    ]);
  });

  it('is refused where a colon or a comma is full-width', () => {
    for (const course of ['run：./game', 'run: x\nskip：[quit]', 'skip: [quit，doors]'])
      expect(parseCourse(course, REFEREE, 'course').message).to.contain('full-width');
  });

  it('is refused, and not guessed at, where a setting is not UTF-8', async () => {
    for (const course of ['run: ./caf\xe9', 'skip:\xa0[quit]', 'skip:\n\xa0\xa0- quit\nrun: x'])
      expect(await complaintAbout(Buffer.from(course, 'latin1'))).to.match(
        /not saved as UTF-8.*no-break space/,
      );
  });
});

describe('a scenario', () => {
  it('may have no-break spaces', async () => {
    const text = 'level: classic\nsteps:\n  - keys: d\n    turn: 1\n'.replaceAll(' ', '\u00a0');
    const { stdout } = await runCli(['test', 'a.yaml'], { cwd: folderWith({ 'a.yaml': text }) });
    expect(stdout).to.contain('1 passed, 0 failed');
  });
});
