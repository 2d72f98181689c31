import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { drawLevel, playKey, startGame, unwrap, viewGame } from '../../shared/index.js';
import {
  button,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { startCast } from '../support/cast-programs.js';
import { brokenOn } from '../support/casts.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers, referee, remarksOn, solution, withVerdict } from '../support/hand-ins.js';
import { finish, runCli, serveProcess } from '../support/programs.js';
import { rejection, serve } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

const COURSE = 'rules: { keyLimit: 5, wombatEvery: 20 }\nletters: { wombat: S }\n';
/** There is no way down again, so all five keys must be held at once. */
const FIVE_KEYS = ['#EKKKKKL#W#', '#EDDDDDX#W#'];
const floorOf = (row) => `3 11\n###########\n${row}\n###########\n`;
const FILES = Object.fromEntries(
  FIVE_KEYS.map((row, at) => [`vault/floor_${at + 1}`, floorOf(row.replace('W', 'S'))]),
);
const term = (files = {}) => folderWith({ 'mazecast-course.yaml': COURSE, ...FILES, ...files });
const WIN = 'ddddddudddddd';

const played = (drawing, options, keys) =>
  viewGame(
    [...keys].reduce(
      (game, key) => unwrap(playKey(game, key)),
      unwrap(startGame(drawLevel(drawing), { seed: 'a', ...options })),
    ),
  );

describe('options that are numbers', () => {
  it('change how many keys are held, and when a wombat comes', () => {
    const keysAfter = (options) => played(FIVE_KEYS, options, 'ddddd').inventory.keys;
    expect([{}, { keyLimit: 1 }, { keyLimit: 5 }].map(keysAfter)).to.eql([3, 1, 5]);
    expect(played(FIVE_KEYS, { keyLimit: 1 }, 'dd').events[0].text).to.equal(
      'You cannot carry more than 1 key.',
    );
    const wombatsAfter = (steps) =>
      played('#E        X#', { wombatEvery: 4 }, 'w'.repeat(steps)).monsters.length;
    expect([3, 4, 7, 8].map(wombatsAfter)).to.eql([0, 1, 1, 2]);
  });

  it('are stored with a game, and left out where they are the usual ones', async () => {
    const server = await serve({ levels: { vault: FIVE_KEYS } });
    const game = await server.start({ level: 'vault', keyLimit: 5, wombatEvery: 30 });
    expect(await game.play(WIN)).to.include({ status: 'won' });
    const replay = await server.client.api.replay(game.id);
    expect(replay.options).to.eql({ floors: 2, diagonal: false, keyLimit: 5 });
    const file = join(folderWith({ 'game.json': JSON.stringify(replay) }), 'game.json');
    expect((await runCli(['replay', file])).stdout).to.contain('holds: won');
  });

  for (const [start, message] of [
    [{ level: 'tower', keylimit: 5 }, 'There is no option "keylimit". Did you mean "keyLimit"?'],
    [
      { level: 'tower', wombatsEvery: 5 },
      'There is no option "wombatsEvery". Did you mean "wombatEvery"?',
    ],
    [{ level: 'safe', diagonl: true }, 'There is no option "diagonl". Did you mean "diagonal"?'],
    [{ level: 'tower', keyLimit: 0 }, '"keyLimit" must be a whole number from 1 to 99.'],
    [{ level: 'safe', keyLimit: 5 }, 'Dragon Maze has no option "keyLimit".'],
    [{ level: 'tower', letters: { W: '#' } }, '"letters": "#" would stand for two things.'],
  ])
    it(`refuses ${JSON.stringify(start)}, in the kit and in the engine`, async () => {
      expect(await rejection((await serve()).start(start))).to.include({
        code: 'bad-options',
        message,
      });
      const { level, ...options } = start;
      const drawn = drawLevel(level === 'safe' ? '|hP F|D|' : '#EX#');
      expect(startGame(drawn, { seed: '', ...options })).to.include({ message });
    });

  it('are fields of a scenario', async () => {
    const scenario =
      "draw: '#EKKKKX#W#'\nkeyLimit: 4\nletters: { W: S }\nsteps:\n  - keys: dddd\n    inventory: { keys: 4 }\n    board: '#E   PX#S#'\n";
    expect((await runCli(['test', folderWith({ 'a.yaml': scenario })])).stdout).to.contain(
      '1 passed, 0 failed',
    );
  });
});

describe("a course's rules and letters", () => {
  it("hold in check's proof, which has no warning for its letters", async () => {
    const checked = await runCli(['check', 'vault', '--handout'], { cwd: term() });
    expect(checked).to.include({
      status: 0,
      stderr: 'Using the course file mazecast-course.yaml.\n',
    });
    expect(checked.stdout).to.contain(
      'can be won in 13 moves (a teleport or a key from below is needed on floor 2)',
    );
    const fewer = await runCli(['check', 'vault', '--key-limit', '4'], { cwd: term() });
    expect(fewer.stdout).to.contain('cannot be won');
  });

  it("name the course's letters in warnings", async () => {
    const cwd = folderWith({
      'mazecast-course.yaml': 'letters: { wombat: Z, exit: O }',
      floor_1: floorOf('#E     #W##'),
    });
    const { stdout, stderr } = await runCli(['check', 'floor_1'], { cwd });
    expect(stdout + stderr)
      .to.contain('"W" is read as this course\'s "Z".')
      .and.contain('"O"')
      .and.not.contain('"X"');
  });

  it('hold in play, show and the bots', async () => {
    const cwd = term();
    const { stdout } = await runCli(['play', 'vault', '--floors', '2'], {
      cwd,
      input: [...WIN].join('\n'),
    });
    expect(stdout).to.contain('#S#').and.contain('YOU WIN!').and.not.contain('#W#');
    expect((await runCli(['show', 'first-dungeon'], { cwd })).stdout)
      .to.match(/#.*S.*#/)
      .and.not.contain('W');
    expect(
      (await runCli(['bot', 'vault', '--games', '5', '--seed', 'a'], { cwd })).stdout,
    ).to.match(/^won +5 /m);
  });

  it('hold in the generator', async () => {
    const cwd = folderWith({
      'mazecast-course.yaml': 'rules: { keyLimit: 1 }\nletters: { wombat: S }',
    });
    for (const seed of 'abc') {
      await runCli(['new', 'wombat', '--seed', seed, '--difficulty', 'hard', '--out', seed], {
        cwd,
      });
      expect(readFileSync(join(cwd, seed, 'floor_1'), 'utf8'))
        .to.contain('S')
        .and.not.contain('W');
      expect((await runCli(['check', seed, '--strict'], { cwd })).stdout).to.contain('can be won');
    }
  });

  it('are named when they are wrong', async () => {
    for (const [text, error] of [
      [
        'rules: { keylimit: 5 }',
        '"keylimit" is no option of Wombat Dungeon. They are: diagonal, keyLimit, wombatEvery.',
      ],
      ['rules: { keyLimit: "5" }', 'from 1 to 99, with no quotes.'],
      ['letters: { swan: S }', 'wombat, start'],
      ['rules: { wombatEvery: soon }', '"wombatEvery" must be a whole number from 1 to 1000.'],
    ]) {
      const refused = await runCli(['show', 'dungeon'], {
        cwd: folderWith({ 'mazecast-course.yaml': text }),
      });
      expect(refused.status).to.equal(1);
      expect(refused.stderr).to.contain(error);
    }
  });

  it("hold in a class's games and rounds, and leave a begun game as it is", async () => {
    const server = await serve({ levels: { vault: FIVE_KEYS } });
    const room = await openClass(server);
    const early = await room.join('Early', { level: 'vault' });
    await room.control('course', { ruleset: 'wombat', text: COURSE });
    expect((await early.play('ddddd')).inventory).to.include({ keys: 3 });
    const ada = await room.join('Ada', { level: 'vault' });
    expect(ada.board.rows).to.eql(['#PKKKKKL#S#']);
    expect(await ada.play(WIN)).to.include({ status: 'won' });

    await room.control('start-round', { level: 'vault', wombatEvery: 7 });
    expect((await room.join('Bob')).joined.options).to.deep.include({
      keyLimit: 5,
      wombatEvery: 7,
      letters: { W: 'S' },
    });
    expect((await server.start('vault')).joined.options).to.eql({ floors: 2, diagonal: false });
  });

  it('hold on a server and in its new classes, and a stored game keeps them after the file has gone', async () => {
    const cwd = term();
    const first = await serveProcess(['--levels', '.'], { cwd });
    const game = await first.client.start('vault');
    await game.play('ddddd');
    const { code, key } = await first.client.api.createClass('Lab');
    expect((await first.client.api.classFacts(code, { key })).courses).to.eql({ wombat: COURSE });
    await first.stop('SIGTERM');

    const { client } = await serveProcess([], { data: first.data });
    const resumed = await client.resume(game.id, game.token);
    expect(resumed.board).to.eql(game.board);
    expect(await resumed.play(WIN.slice(5))).to.include({ status: 'won' });
  });

  describe('in a terminal', () => {
    needsTmux();

    it("has a game's own commands in the footer", async () => {
      const terminal = openTerminal(['play', 'vault', '--floors', '1'], { cwd: term() });
      await terminal.shows(/Arrows move too\. u: climb\. q quits\./);
    });
  });

  describe('in the page', () => {
    const visit = useBrowser();

    it("name each option's game, and hold in the lobby, the editor and the replay", async () => {
      const { url } = await serveProcess(['--levels', '.'], { cwd: term() });
      const page = await visit(url);
      const limit = page.getByLabel('Keys that can be held (Wombat Dungeon)');
      expect(await limit.getAttribute('placeholder')).to.equal('5');
      await limit.fill('6');
      await playFromLobby(page, 'vault');
      await seeText(page, 'Keys that can be held: 6');
      await pressAll(page, WIN);
      await page.getByRole('link', { name: 'Replay' }).click();
      await button(page, 'Step forward').waitFor();
      expect((await rowsOn(page))[1]).to.contain('#S#');

      await page.goto(`${url}/level/vault`);
      await seeText(page, /can be won in 13 moves/i);
      expect(await page.locator('textarea').inputValue()).to.contain('#S#');
      await button(page, 'Play').click();
      await seeTurn(page, 0);
      expect((await rowsOn(page))[1]).to.equal('#PKKKKKL#S#');
    });

    it('are led to their game, when they are pasted for another', async () => {
      const server = await serve();
      const { code, key } = await openClass(server);
      const page = await visit(`${server.url}/teach/${code}#${key}`);
      await button(page, 'Checklists').click();
      await button(page, 'Course file').click();
      await page.getByLabel('Text of the course file').fill(COURSE);
      await button(page, 'Save').click();
      await seeText(page, 'It fits Wombat Dungeon, so choose that game.');
      await page.getByRole('dialog').getByLabel('Game').selectOption('wombat');
      await button(page, 'Save').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      expect((await server.client.api.classFacts(code, { key })).courses).to.eql({
        wombat: COURSE,
      });
    });

    it("hold in the editor of a class's student", async () => {
      const server = await serve({ levels: { vault: FIVE_KEYS } });
      const room = await openClass(server);
      await room.control('course', { ruleset: 'wombat', text: COURSE });
      const page = await visit(`${server.url}/join/${room.code}`);
      await page.getByLabel('Your name', { exact: true }).fill('Ada');
      await page.keyboard.press('Enter');
      await seeTurn(page, 0);
      await page.goto(`${server.url}/level/vault`);
      await seeText(page, 'The editor has the rules and letters of');
      await seeText(page, /can be won in 13 moves/i);
      expect(await page.locator('textarea').inputValue()).to.contain('#S#');
    });
  });
});

describe('the referee in another term', () => {
  needsCompilers();
  const TERM = ['keys < 3', 'keys < 5', 'steps % 30', 'steps % 20'];
  const CORNERS = ['down + across <= 1', 'down <= 1 && across <= 1'];
  const inTerm = (rules, changes) =>
    solution('wombat', changes, folderWith({ 'mazecast-course.yaml': `rules: { ${rules} }` }));
  const messageOf = ({ rules }, wanted) => rules.find(({ id }) => id === wanted).message;

  it("passes that term's solution on all 19 rules, and gives the course's numbers", async () => {
    const report = await referee('wombat', inTerm('keyLimit: 5, wombatEvery: 20', TERM));
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(19);
    expect(messageOf(report, 'key-limit')).to.contain('holds 5 keys');
    expect(messageOf(report, 'wombat-appears')).to.contain('every 20 steps');
  });

  for (const [rules, changes, failed] of [
    ['keyLimit: 5, wombatEvery: 20', [], ['key-limit', 'wombat-appears']],
    ['keyLimit: 4, wombatEvery: 45', TERM, ['key-limit', 'wombat-appears']],
    ['keyLimit: 1, wombatEvery: 10', ['keys < 3', 'keys < 1', 'steps % 30', 'steps % 10'], []],
    ['keyLimit: 15, wombatEvery: 100', ['keys < 3', 'keys < 15', 'steps % 30', 'steps % 100'], []],
    ['wombatEvery: 5', ['steps % 30', 'steps % 5'], []],
    ['diagonal: true', CORNERS, []],
    ['diagonal: true', [], ['wombat-catches']],
  ])
    it(`fails [${failed}] under ${rules}, with the changes [${changes}] @long`, async () => {
      const report = await referee('wombat', inTerm(rules, ['time(nullptr)', '7', ...changes]));
      expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql(failed);
      expect(withVerdict(report, 'variant')).to.eql([]);
    });

  it('wants a dragon to kill at a corner, where the course says so @long', async () => {
    const folder = solution(
      'python',
      [],
      folderWith({ 'mazecast-course.yaml': 'rules: { diagonal: true }' }),
    );
    const report = await referee('dragon', folder, ['--rule', 'dragon-kills']);
    expect(report.rules[0]).to.include({ verdict: 'fail' });
    expect(report.rules[0].message).to.contain('at a corner');
  });

  it("judges a cast by the course's numbers", async () => {
    const brokenIn = async (rules) => {
      const files = { 'mazecast-course.yaml': `rules: { ${rules} }` };
      const cwd = solution('wombat', TERM, folderWith(files));
      rmSync(join(cwd, 'floor_2'));
      writeFileSync(join(cwd, 'floor_1'), '3 14\n##############\n#EKKKKKK X#W##\n##############\n');
      const { program, spectator } = await startCast(await serve(), cwd, {
        game: 'wombat',
        args: [],
      });
      const broken = [];
      spectator.on('board', (board) => broken.push(...brokenOn(board)));
      await finish(program, `1\n${'d\n'.repeat(8)}`);
      await spectator.untilOver();
      return [...new Set(broken)];
    };
    expect(await brokenIn('keyLimit: 5')).to.eql([]);
    expect(await brokenIn('keyLimit: 4')).to.eql(['key-limit']);
  });
});
