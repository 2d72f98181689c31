import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import {
  button,
  playFromLobby,
  pressAll,
  rowsOn,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { runCli, serveProcess } from '../support/programs.js';
import { serve } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';
import { FIVE_KEYS, WIN } from '../support/five-keys.js';

const COURSE = 'rules: { keyLimit: 5, wombatEvery: 20 }\nletters: { wombat: S }\n';
const floorOf = (row) => `3 11\n###########\n${row}\n###########\n`;
const FILES = Object.fromEntries(
  FIVE_KEYS.map((row, at) => [`vault/floor_${at + 1}`, floorOf(row.replace('W', 'S'))]),
);
const term = (files = {}) => folderWith({ 'mazecast-course.yaml': COURSE, ...FILES, ...files });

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

    it("are offered in a round for the chosen level's game alone", async () => {
      const server = await serve();
      const { code, key, control } = await openClass(server);
      await control('course', { ruleset: 'wombat', text: 'rules: { diagonal: true }' });
      const page = await visit(`${server.url}/teach/${code}#${key}`);
      await button(page, 'Start a round').click();
      const [level, limit] = [page.getByRole('combobox'), page.getByLabel('Keys that can be held')];
      await level.selectOption('dungeon');
      await limit.fill('6');
      await level.selectOption('classic');
      await limit.waitFor({ state: 'detached' });
      expect(await page.getByLabel('Floors').count()).to.equal(0);
      expect(await page.getByLabel('diagonally').isChecked()).to.equal(false);
      await page.getByLabel("or a shared level's link").fill(`${server.url}/level/classic`);
      await level.selectOption('dungeon');
      expect(await page.getByLabel('diagonally').isChecked()).to.equal(true);
      expect(await limit.inputValue()).to.equal('6');
      await button(page, 'Start the round').click();
      await seeText(page, 'Round 1: dungeon');
      const { joined } = await server.client.start({ class: code, name: 'Ada' });
      expect(joined.options.keyLimit).to.equal(6);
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
