import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import ts from 'typescript';
import { assertBoard } from '../../cli/testing/index.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { readDrawing } from '../../shared/levels/drawn.js';
import { readFiles } from '../../shared/levels/read-level.js';
import { useAddedGame } from '../support/added-game.js';
import {
  button,
  PHONE,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { rejection } from '../support/server.js';
import { sokoban } from './sokoban/ruleset.js';

const ONE_BOX = '######\n#@$ .#\n######\n';
const TWO_BOXES = '#######\n#@$$..#\n#######\n';
const levelFolder = () => folderWith({ 'one/warehouse.txt': ONE_BOX, 'two.txt': TWO_BOXES });

describe('telling three games apart', () => {
  const orders = [
    [sokoban, ...SHIPPED_GAMES.rulesets],
    [...SHIPPED_GAMES.rulesets, sokoban],
    [...SHIPPED_GAMES.rulesets, sokoban].reverse(),
  ];

  for (const [ruleset, drawing, errors] of [
    ['sokoban', ONE_BOX, []],
    ['sokoban', `LEVEL ONE\n${ONE_BOX}`, []],
    ['sokoban', '######\n# $ .#\n######', ['no-keeper']],
    ['wombat', '######\n#e wx#\n######', []],
    ['wombat', '######\n#PW@X#\n######', ['bad-character']],
    ['wombat', ['#E L#', '#E X#'], []],
    ['dragon', '|hP F|D|', []],
  ]) {
    it(`reads ${JSON.stringify(drawing)} as ${ruleset}, in any order of the list`, () => {
      for (const rulesets of orders) {
        const reading = readDrawing(rulesets, 'level', drawing);
        expect([reading.ruleset, reading.errors.map(({ code }) => code)]).to.eql([ruleset, errors]);
      }
    });
  }

  it('goes by the tiles where two games name their files alike', () => {
    const twin = { ...sokoban, format: { ...sokoban.format, fileStem: 'maze' } };
    for (const rulesets of [
      [twin, ...SHIPPED_GAMES.rulesets],
      [...SHIPPED_GAMES.rulesets, twin],
    ]) {
      const gameOf = (content) =>
        readFiles(rulesets, 'level', [{ name: 'maze.txt', content }]).level.ruleset;
      expect([ONE_BOX, '|hP F|D|'].map(gameOf)).to.eql(['sokoban', 'dragon']);
    }
  });

  it('says which it took of two levels in one folder', () => {
    const files = [
      { name: 'warehouse.txt', content: ONE_BOX },
      { name: 'maze.txt', content: '|hP F|D|' },
    ];
    for (const rulesets of orders) {
      const { ruleset, warnings } = readFiles(rulesets, 'level', files);
      expect([ruleset, warnings.map(({ code }) => code)]).to.eql(['dragon', ['two-games']]);
    }
  });
});

describe('a third game, added as a module', () => {
  const command = useAddedGame('test/third-game/sokoban/ruleset.ts', 'sokoban');
  const serve = () => command.serve(['--levels', levelFolder()]);

  it('passes the compiler with no stub', () => {
    const { config } = ts.readConfigFile('tsconfig.base.json', ts.sys.readFile);
    const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
    const program = ts.createProgram(['test/third-game/sokoban/ruleset.ts'], options);
    const faults = ts.getPreEmitDiagnostics(
      program,
      program.getSourceFile('test/third-game/sokoban/ruleset.ts'),
    );
    expect(faults.map(({ messageText }) => messageText)).to.eql([]);
  });

  it('is played and watched over the socket, and its replay holds', async () => {
    const { client } = await serve();
    const player = await client.start('one');
    const spectator = await client.watch(player.id);
    expect(await player.move('a')).to.include({ code: 'blocked', message: 'That does not budge.' });
    await player.play('dzd0dd');
    assertBoard(await spectator.untilOver(), '######\n#  @*#\n######');
    expect(spectator.board).to.include({ status: 'won', turn: 6 });

    const saved = folderWith({ 'game.json': JSON.stringify(await client.api.replay(player.id)) });
    expect((await command.runCli(['replay', join(saved, 'game.json')])).stdout).to.contain(
      'holds: won at turn 6',
    );
  });

  it('has its own option in messages and rounds, and no other game has it', async () => {
    const server = await serve();
    const { client } = server;
    expect(await (await client.start('two')).move('d')).to.include({ code: 'blocked' });
    const strong = await client.start({ level: 'two', pushTwo: true });
    expect(await strong.play('dd')).to.include({ status: 'won' });
    await strong.again();
    expect(strong.joined.options).to.eql({ floors: 1, diagonal: false, pushTwo: true });

    expect((await client.start('classic')).joined.options).to.eql({ floors: 1, diagonal: false });
    for (const [start, message] of [
      [{ level: 'two', diagonal: true }, 'Sokoban has no option "diagonal".'],
      [{ level: 'classic', pushTwo: true }, 'Dragon Maze has no option "pushTwo".'],
    ])
      expect(await rejection(client.start(start))).to.include({ code: 'bad-options', message });

    const room = await openClass(server);
    await room.control('start-round', { level: 'two', pushTwo: true });
    expect(await (await room.join('Ada')).play('dd')).to.include({ status: 'won' });
  });

  it('flags a student for its own setbacks', async () => {
    const server = await command.serve(['--levels', folderWith({ 'slip.txt': '#@$. $.#' })]);
    const room = await openClass(server);
    await (await room.join('Ada', { level: 'slip' })).play('dzdzdz');
    expect(await room.wall.untilStudent(({ help }) => help === 'caught')).to.include({
      name: 'Ada',
    });
  });

  it('is checked and uploaded with no search, and offers no random level', async () => {
    const { stdout, stderr, status } = await command.runCli([
      'check',
      join(levelFolder(), 'two.txt'),
    ]);
    expect({ stderr, status }).to.eql({ stderr: '', status: 0 });
    expect(stdout).to.contain('ok. Sokoban, 1 floor, unknown whether it can be won.');
    expect((await command.runCli(['new', 'sokoban'])).stderr).to.contain(
      'choices are dragon, wombat, bot.',
    );

    const { client } = await serve();
    const report = await client.api.upload({ files: [{ name: 'mine.txt', content: ONE_BOX }] });
    expect(report).to.deep.include({ ruleset: 'sokoban', winnable: null, warnings: [] });
    expect(await rejection(client.start('random-sokoban'))).to.include({ code: 'no-level' });
  });

  it('has its option as a flag and in scenarios, and a bot', async () => {
    const level = join(levelFolder(), 'two.txt');
    expect((await command.runCli(['play', level, '--push-two'], 'd\nd\n')).stdout).to.contain(
      'YOU WIN!',
    );
    const bot = await command.runCli(['bot', level, '--push-two', '--games', '5', '--seed', 'a']);
    expect(bot.stdout).to.match(/^won +5 +100.0%/m);
    expect((await command.runCli(['bot', level, '--strategy', 'careful'])).stderr).to.equal(
      'Sokoban has no strategy called "careful". It has: random.\n',
    );
    const scenario = "draw: '#@$$..#'\npushTwo: true\nsteps:\n  - keys: dd\n    status: won\n";
    expect((await command.runCli(['test', folderWith({ 'a.yaml': scenario })])).stdout).to.contain(
      '1 passed, 0 failed',
    );
  });

  describe('in the page', () => {
    const visit = useBrowser();

    it('is started with its option, played by keys and buttons, watched and replayed', async () => {
      const { url } = await serve();
      const page = await visit(url, PHONE);
      await page.getByLabel('Monsters catch diagonally').check();
      await page.getByLabel('Push two boxes at once').check();
      const spectator = await visit(`${url}/watch/${await playFromLobby(page, 'two')}`);
      await seeTurn(spectator, 0);

      const buttons = await page.locator('.pad button').all();
      const boxes = await Promise.all(buttons.map((each) => each.boundingBox()));
      expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).to.equal(6);
      for (const { x, y, width, height } of boxes) {
        expect(width).to.be.at.least(44);
        expect(x + width).to.be.at.most(PHONE.viewport.width);
        expect(y + height).to.be.at.most(PHONE.viewport.height);
      }

      await pressAll(page, 'd0d');
      await seeTurn(page, 3);
      await page.getByRole('button', { name: /undo/ }).click();
      await pressAll(page, 'dd');
      await seeText(spectator, 'The player wins!');
      expect(await rowsOn(spectator)).to.eql(['#######', '#  @**#', '#######']);

      await page.getByRole('link', { name: 'Replay' }).click();
      await button(page, 'Step forward').click();
      await seeTurn(page, 1);
      expect(await rowsOn(page)).to.eql(['#######', '# @$*.#', '#######']);

      const saving = page.waitForEvent('download');
      await button(page, 'Save as a page').click();
      const file = join(folderWith(), 'sokoban.html');
      await (await saving).saveAs(file);
      const saved = await visit(`${pathToFileURL(file)}?turn=1`, { offline: true });
      await seeTurn(saved, 1);
      expect(await rowsOn(saved)).to.eql(await rowsOn(page));
    });

    it('is recognised in the editor, and given to a class with its option', async () => {
      const { url, client } = await serve();
      const page = await visit(`${url}/level`);
      await page.getByLabel('Text of maze.txt').fill(TWO_BOXES);
      await page.getByLabel('Text of warehouse.txt').waitFor();
      await button(page, 'Share').click();
      const link = await page.locator('.share .link').textContent();

      const { code, key } = await client.api.createClass('Lab');
      await page.goto(`${url}/teach/${code}#${key}`);
      await button(page, 'Start a round').click();
      await page.getByLabel("or a shared level's link").fill(link);
      await page.getByLabel('Monsters catch diagonally').check();
      await page.getByLabel('Push two boxes at once').check();
      await button(page, 'Start the round').click();
      await seeText(page, 'Round 1: my-maze');
      expect((await client.start({ class: code, name: 'Ada' })).joined.options).to.include({
        pushTwo: true,
        diagonal: false,
      });
    });
  });
});
