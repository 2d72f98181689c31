import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { parseCourse } from '../../shared/referee/course.js';
import { itemsOf, scoreOf } from '../../shared/referee/rubric.js';
import { folderWith } from '../support/cleanup.js';
import { TEXTBOOK } from '../support/downloads.js';
import { needsCompilers, referee, remarksOn, solution, withVerdict } from '../support/hand-ins.js';
import { runCli } from '../support/programs.js';

const parse = (text, game = 'dragon') =>
  parseCourse(text, SHIPPED_GAMES.findReferee(game), 'c.yaml');
const byHandout = (changes, name = TEXTBOOK) =>
  solution(name, changes, folderWith({ 'mazecast-course.yaml': 'rubric: handout' }));
const SOURCE_CHECKS = SHIPPED_GAMES.findReferee('dragon')
  .checks.filter(({ needs }) => !needs)
  .map(({ id }) => id)
  .join();

describe('a rubric', () => {
  it('has the same total whatever is skipped or unknown', () => {
    const { value } = parse('rubric: handout\nskip: [dragon-random, win]');
    const items = itemsOf(SHIPPED_GAMES.findReferee('dragon'), value);
    expect(scoreOf(items, () => 'pass')).to.include({ earned: 25, setAside: 5, total: 30 });
    expect(scoreOf(items, () => undefined)).to.include({ earned: 0, setAside: 30, total: 30 });
    expect(scoreOf(items, (id) => (id === 'rescue' ? 'fail' : 'variant')).earned).to.equal(24);
  });

  it('names its mistakes', () => {
    for (const [text, cause, game] of [
      ['rubric: handout', 'has no table', 'wombat'],
      ['rubric: handout\npoints: { win: 2 }', 'The rubric gives the points'],
      ['rubric: [{ name: A, points: 1, rules: [wim] }]', '"wim" is no rule'],
      ['rubric: [{ name: A }]', "Give each item's points"],
      ['rubric: [{ name: A, points: 1 }, { name: a, points: 1 }]', 'a name of its own'],
    ])
      expect(parse(text, game).message, text).to.contain(cause);
  });
});

describe("the handout's table", () => {
  needsCompilers();

  it('gives a correct program 25, sets 5 aside, and has facts about its style', async () => {
    const report = await referee('dragon', byHandout([]));
    expect(report.points, remarksOn(report)).to.eql({ earned: 25, outOf: 25, setAside: 5 });
    expect(report.style.join('\n')).to.match(
      /Methods without a header comment: \d+ of \d+, namely .*GamePiece \(GamePiece.java:8\)/,
    );
  });

  it('says in the checklist what the source lacks and where, though it does not build', async () => {
    const cwd = byHandout([
      ...[
        'private int col;',
        'int col;',
        'public void moveLeft() { col--; }',
        '// public void moveLeft() { col--; }',
      ],
      ...['public int getRow()', 'public void setRow(int to) { row = to; } public int getRow()'],
      ...['dead = maze.moveDragon();', 'String dead = "maze.moveDragon()";'],
    ]);
    const report = await referee('dragon', cwd);
    expect(withVerdict(report, 'fail')).to.eql([
      'piece-fields',
      'piece-moves',
      'piece-accessors',
      'turn-order',
    ]);
    const { stdout } = await runCli(['referee', 'dragon'], { cwd });
    expect(stdout.replace(/\s+/g, ' '))
      .to.contain('GamePiece, at GamePiece.java:3, does not make col private, on line 5.')
      .and.contain('has no method moveLeft')
      .and.contain('lets setRow set the row or the column');
  });

  it('leaves the source of another language to the marker', async () => {
    const report = await referee('dragon', byHandout([], 'python'), ['--rule', 'piece-fields,win']);
    expect([withVerdict(report, 'unknown'), withVerdict(report, 'pass')]).to.eql([
      ['piece-fields'],
      ['win'],
    ]);
  });

  it('fails the telling of the endings where they are swapped @long', async () => {
    const report = await referee('dragon', byHandout(['won ? "YOU', '!won ? "YOU']));
    expect(withVerdict(report, 'fail'), remarksOn(report)).to.include('endings-told');
  });

  for (const set of ['first', 'fresh']) {
    const top = join('test/trial', set, 'dragon/correct');
    for (const name of readdirSync(top).filter((each) =>
      existsSync(join(top, each, 'GamePiece.java')),
    ))
      it(`finds the prescribed structure in ${name} @long`, async () => {
        expect(readFileSync(join(top, name, 'GamePiece.java'), 'utf8')).to.contain('adjacentTo');
        const report = await referee('dragon', byHandout([], join('../..', top, name)), [
          '--rule',
          SOURCE_CHECKS,
        ]);
        expect(withVerdict(report, 'pass').join(), remarksOn(report)).to.equal(SOURCE_CHECKS);
      });
  }
});
