import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { assertBoard, startTestServer } from '../../cli/testing/index.js';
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
import { afterTest, folderWith } from '../support/cleanup.js';
import { openLecture } from '../support/lecture.js';
import { CAVE, caveWith, SOKOBAN } from '../support/own-games.js';
import { runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { http, rejection } from '../support/server.js';

const ONE_BOX = '######\n#@$ .#\n######\n';
const TWO_BOXES = '#######\n#@$$..#\n#######\n';
const levelFolder = () => folderWith({ 'one/level.txt': ONE_BOX, 'two.txt': TWO_BOXES });
const serve = () => serveProcess(['--game', SOKOBAN, '--levels', levelFolder()]);
const command = (args, input) => runCli([...args, '--game', SOKOBAN], { input });

describe("a game of one's own", () => {
  it('is played and watched over the socket, and its replay holds', async () => {
    const { client } = await serve();
    const player = await client.start('one');
    const spectator = await client.watch(player.id);
    expect(await player.move('a')).to.include({
      code: 'blocked',
      message: 'A wall is in the way.',
    });
    await player.play('d0dd');
    assertBoard(await spectator.untilOver(), '######\n#  @*#\n######');
    expect(spectator.board).to.include({ status: 'won', turn: 4 });
    const { boards } = await client.api.boards(player.id, 1, 2);
    expect(boards.map(({ rows }) => rows[1])).to.eql(['# @$.#', '#@$ .#']);

    const file = join(
      folderWith({ 'game.json': JSON.stringify(await client.api.replay(player.id)) }),
      'game.json',
    );
    expect((await command(['replay', file])).stdout).to.contain('holds: won at turn 4');
    expect((await runCli(['replay', file])).stderr).to.contain('lacks the game "sokoban"');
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
    expect((await room.results())[0]).to.include({ student: 'Ada', status: 'won' });
  });

  it('flags a student for its own setbacks', async () => {
    const server = await serveProcess([
      '--game',
      SOKOBAN,
      '--levels',
      folderWith({ 'slip.txt': '#@* $.#' }),
    ]);
    const room = await openClass(server);
    await (await room.join('Ada', { level: 'slip' })).play('d0d0d');
    expect(await room.wall.untilStudent(({ help }) => help === 'caught')).to.include({
      name: 'Ada',
    });
  });

  it('is taught: the hall is asked, and the game is rewound', async () => {
    const lecture = await openLecture(await serveProcess(['--game', CAVE]), {
      level: 'first-cave',
    });
    await lecture.ada.play('dd');
    await lecture.control('ask');
    const { question } = await lecture.seen((news) => news.question);
    expect(question.choices).to.include.members(['a', 'f']);
    await lecture.control('rewind', { turn: 1 });
    expect((await lecture.seen((news) => news.rewound)).rewound.player).to.eql({ row: 1, col: 2 });
  });

  it('is checked on a worker thread, and offers no random level', async () => {
    const { client } = await serve();
    const report = await client.api.upload({ files: [{ name: 'mine.txt', content: ONE_BOX }] });
    expect(report).to.deep.include({ ruleset: 'sokoban', winnable: true, warnings: [] });
    expect(await rejection(client.start('random-sokoban'))).to.include({ code: 'no-level' });
    const { stdout } = await command(['check', join(levelFolder(), 'two.txt')]);
    expect(stdout).to.contain('ok. Sokoban, 1 floor, unknown whether it can be won.');
  });

  it('has its option as a flag and in scenarios, and a bot', async () => {
    const level = join(levelFolder(), 'two.txt');
    expect((await command(['play', level, '--push-two'], 'd\nd\n')).stdout).to.contain('YOU WIN!');
    const bot = await command(['bot', level, '--push-two', '--games', '5', '--seed', 'a']);
    expect(bot.stdout).to.match(/^won +5 +100.0%/m);
    expect((await command(['bot', level, '--strategy', 'careful'])).stderr).to.equal(
      'Sokoban has no strategy called "careful". It has: random.\n',
    );
    const scenario = "draw: '#@$$..#'\npushTwo: true\nsteps:\n  - keys: dd\n    status: won\n";
    expect((await command(['test', folderWith({ 'a.yaml': scenario })])).stdout).to.contain(
      '1 passed, 0 failed',
    );
  });

  it('is in the test kit', async () => {
    const server = await startTestServer({ game: SOKOBAN, levels: { one: ONE_BOX } });
    afterTest(() => server.close());
    expect(await (await server.start('one')).play('dd')).to.include({ status: 'won' });
    expect(await (await server.start('two-boxes')).play('dddaasdd')).to.include({ status: 'won' });
  });

  it('stops only itself when it throws, and is so after a restart', async () => {
    const game = caveWith([
      'const direction =',
      "if (state.lives === 7 && key === 'd') state.nothing.here;\n const direction =",
    ]);
    const first = await serveProcess(['--game', game]);
    const [doomed, other] = [
      await first.client.start({ level: 'first-cave', lives: 7 }),
      await first.client.start('first-cave'),
    ];
    const last = await doomed.play('fd');
    expect(last.status).to.equal('ended');
    expect(last.events[0].text).to.match(
      /a fault in its rules. "step" has thrown an error, on line \d+: .*'here'/,
    );
    expect(await other.play('d')).to.include({ status: 'playing', turn: 1 });
    expect(await runCli(['play', '--game', game, '--lives', '7'], { input: 'd' })).to.include({
      status: 1,
    });
    await first.stop();
    const { client } = await first.restart();
    expect((await client.watch(doomed.id)).board).to.deep.include({
      status: 'ended',
      events: last.events,
    });
    expect((await client.api.replay(doomed.id)).keys).to.equal('fd');
  });

  it('is refused while its rules are absent or changed, and comes back with them', async () => {
    const first = await serveProcess(['--game', CAVE]);
    const { code, key } = await first.client.api.createClass('Lab');
    const game = await first.client.start({ class: code, name: 'Ada' });
    expect((await first.client.api.levels()).levels[0].id).to.equal('first-cave');
    const { id: level } = await first.client.api.upload({
      files: [{ name: 'a.txt', content: '#@*>#' }],
    });
    await game.play('ddf');
    await (await first.client.start({ class: code, name: 'Bob', level })).play('dd');
    await first.stop('SIGTERM');

    for (const [args, why] of [
      [[], 'This Mazecast lacks the game "cave".'],
      [['--game', caveWith(['usual: 2', 'usual: 3'])], 'The rules of "cave" have changed'],
    ]) {
      const other = await serveProcess(args, { data: first.data });
      const refusal = await rejection(other.client.resume(game.id, game.token));
      expect(refusal.code).to.equal('no-ruleset');
      expect(refusal.message).to.contain(why);
      if (args.length === 0)
        expect((await rejection(other.client.start(level))).message).to.contain(why);
      const wall = await other.client.monitor(code, key);
      await wall.waitFor('attendees', ({ students }) =>
        students.some(({ name, damaged }) => name === 'Ada' && damaged),
      );
      expect(
        (await other.client.api.results(code, key)).results.map(({ student }) => student),
      ).to.eql(['Bob']);
      const { text } = await http(`${other.url}/api/classes/${code}/results.csv`, { key });
      expect(text).to.match(/^Ada,.*,unreadable,.*lacks the rules/m);
      await other.stop();
    }

    const { client } = await serveProcess(['--game', caveWith()], { data: first.data });
    expect((await client.resume(game.id, game.token)).board).to.eql(game.board);
    expect(await (await client.start(level)).play('dd')).to.include({ status: 'won' });
  });

  describe('on several nodes', () => {
    needsRedis();

    it('is played on one, and watched on another', async () => {
      const args = ['--redis', (await startRedis()).url, '--game', CAVE];
      const [one, two] = [await serveProcess(args), await serveProcess(args)];
      const player = await one.client.start('first-cave');
      const spectator = await two.client.watch(player.id);
      const { rows } = await player.play('dff');
      expect((await spectator.boardAt(3)).rows).to.eql(rows);
    });
  });

  describe('in the page', () => {
    const visit = useBrowser();

    it('is started with its option, played by keys and buttons, watched and replayed', async () => {
      const { url } = await serve();
      const page = await visit(url, PHONE);
      await page.getByLabel('Monsters catch diagonally').check();
      await page.getByLabel('Push two boxes at once (Sokoban)').check();
      expect(
        await page
          .getByRole('button', { name: /^Play / })
          .first()
          .getAttribute('aria-label'),
      ).to.equal('Play two-boxes');
      const spectator = await visit(`${url}/watch/${await playFromLobby(page, 'two')}`);
      await seeTurn(spectator, 0);

      const buttons = await page.locator('.pad button').all();
      const boxes = await Promise.all(buttons.map((each) => each.boundingBox()));
      expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).to.equal(5);
      for (const { x, y, width, height } of boxes) {
        expect(width).to.be.at.least(44);
        expect(x + width).to.be.at.most(PHONE.viewport.width);
        expect(y + height).to.be.at.most(PHONE.viewport.height);
      }

      await pressAll(page, 'd0d');
      await seeTurn(page, 3);
      await page.getByRole('button', { name: /restart/ }).click();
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
      await page.getByLabel('Text of level.txt').waitFor();
      await button(page, 'Share').click();
      const link = await page.locator('.share .link').textContent();

      const { code, key } = await client.api.createClass('Lab');
      await page.goto(`${url}/teach/${code}#${key}`);
      await button(page, 'Start a round').click();
      await page.getByLabel("or a shared level's link").fill(link);
      await page.getByLabel('Push two boxes at once').check();
      expect(await page.getByLabel('Monsters catch diagonally').count()).to.equal(0);
      expect(await page.locator('dialog option:checked').textContent()).to.equal('my-maze');
      await button(page, 'Start the round').click();
      await seeText(page, 'Round 1: my-maze');
      expect((await client.start({ class: code, name: 'Ada' })).joined.options).to.include({
        pushTwo: true,
        diagonal: false,
      });
    });
  });
});
