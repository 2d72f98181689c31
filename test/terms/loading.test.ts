import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { withOwnGame } from '../../cli/game/loading.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { readDrawing } from '../../shared/levels/drawn.js';
import { readFiles } from '../../shared/levels/read-level.js';
import { folderWith } from '../support/cleanup.js';
import { CAVE, caveWith, SOKOBAN } from '../support/own-games.js';
import { runCli } from '../support/programs.js';
import { rejection } from '../support/server.js';

const STEP = 'const direction = directionOf(key);';
const lineOf = (text) => readFileSync(`${CAVE}/game.js`, 'utf8').split(text)[0].split('\n').length;

describe('mazecast new game', () => {
  it('writes a short game that runs where nothing is installed, and writes over none', async () => {
    const cwd = folderWith();
    const out = 'Übung 3/my game';
    expect((await runCli(['new', 'game', '--out', out], { cwd })).stdout).to.contain(
      `--game "${out}"`,
    );
    expect(readFileSync(join(cwd, out, 'game.js'), 'utf8').split('\n').length).to.be.below(150);
    const { stdout } = await runCli(['play', '--game', out, '--lives', '7'], {
      cwd,
      input: 'w\nd\n',
    });
    expect(stdout)
      .to.contain('A wall is in the way.')
      .and.contain('# @   #')
      .and.contain('Lives: 7');
    const checked = await runCli(['check', 'first-cave'], { cwd, env: { MAZECAST_GAME: out } });
    expect(checked.stdout).to.contain('Gem Cave, 1 floor, can be won');

    expect((await runCli(['check', out, '--game', out], { cwd })).stdout).to.contain(
      'first-cave: ok.',
    );
    for (const args of [
      ['play', out],
      ['check', out],
      ['referee', 'cave'],
    ])
      expect((await runCli(args, { cwd })).stderr).to.contain('--game');

    writeFileSync(join(cwd, out, 'game.js'), 'mine');
    expect(await runCli(['new', 'game', '--out', out], { cwd })).to.include({ status: 1 });
    expect(readFileSync(join(cwd, out, 'game.js'), 'utf8')).to.equal('mine');
  });
});

describe("loading a game of one's own", () => {
  for (const [changes, error, levels] of [
    [['export default', 'const game ='], 'It has no "export default { … }".'],
    [['  draw({', '  drwa({'], 'The part "draw" is missing.'],
    [['refusals:', 'refusal:'], '"refusal" is no part of a game. Did you mean "refusals"?'],
    [[STEP, `${STEP} {`], /It cannot be loaded, on line \d+: /],
    [[STEP, `${STEP} state.lives--;`], `"step" changes its input, on line ${lineOf(STEP)}.`],
    [['[...before]', 'before'], '"step" changes its input'],
    [
      [STEP, `${STEP} if (state.lives === 99) Math.random();`],
      `It uses Math.random, on line ${lineOf(STEP)}.`,
    ],
    [['lives: options.lives', 'lives: options.lives, seen: new Set()'], 'this one holds a Set'],
    [
      [
        'export default',
        'let turn = 0; export default',
        '{ cave, miner, bats, lives }',
        '{ cave, miner, bats, lives, turn: turn++ }',
      ],
      '"step" has given two results for the same input.',
    ],
    [["id: 'cave'", "id: 'dragon'"], 'The id "dragon" is taken by Dragon Maze.'],
    [['    bat: {', '    gem: {'], 'The id "gem" is taken'],
    [["symbols: '*'", "symbols: 'B'"], 'Two tiles have the symbol "B".'],
    [["key: 'f'", "key: 'q'"], 'The key "q" is taken.'],
    [["name: 'lives'", "name: 'seed'"], 'The option\'s name "seed" is taken.'],
    [
      ["refused: 'wall'", "refused: 'rock'"],
      '"step" names "rock", which is not among the "refusals".',
    ],
    [["[miner], '@')", "[miner], '!')"], '"draw" has drawn "!", which is not among the "tiles".'],
    [['options.lives', 'options.lifes'], '"info" has no value for "Lives".'],
    [['pick }', 'pick, shuffle }'], '"mazecast/game" has no "shuffle".'],
    [
      ['export default', "import fs from 'node:fs';\nexport default"],
      'imports only from "mazecast/game"',
    ],
    [[STEP, `${STEP} while (dice.below(2) < 2);`], 'It has drawn 10000 times in one turn.'],
    [[], 'Another game has a level called "classic".', { classic: '#@>#' }],
    [[], 'There is no exit, ">".', { shut: '#@*#' }],
    [[], 'has no level.', {}],
  ])
    it(`names the mistake: ${error}`, async () => {
      const { message } = await rejection(withOwnGame(SHIPPED_GAMES, caveWith(changes, levels)));
      if (typeof error === 'string') expect(message).to.contain(error);
      else expect(message).to.match(error);
    });

  for (const [part, place] of [
    ['step', STEP],
    ['check', 'check(rows) {'],
  ])
    it(`gives up on an endless loop in "${part}" @long`, async () => {
      const game = caveWith([place, `${place} for (;;);`]);
      const { message } = await rejection(withOwnGame(SHIPPED_GAMES, game));
      expect(message).to.contain('Look for a loop that never ends.');
    });

  it('stops a command with that message alone', async () => {
    const game = caveWith([STEP, `${STEP} state.lives--;`]);
    const { status, stdout, stderr } = await runCli(['serve', '--port', '0', '--game', game]);
    expect({ status, stdout }).to.eql({ status: 1, stdout: '' });
    expect(stderr).to.match(/^\S+game\.js: "step" changes its input.*\n$/);
  });

  it('gives a file that Windows has saved the same version, and an edited one another', async () => {
    const versionIn = async (folder) =>
      (await withOwnGame(SHIPPED_GAMES, folder)).findRuleset('cave').version;
    const saved = caveWith();
    writeFileSync(
      join(saved, 'game.js'),
      `\uFEFF${readFileSync(`${CAVE}/game.js`, 'utf8').replaceAll('\n', '\r\n')}`,
    );
    expect(await versionIn(saved)).to.equal(await versionIn(CAVE));
    expect(await versionIn(caveWith(['usual: 2', 'usual: 3']))).to.not.equal(await versionIn(CAVE));
  });
});

describe('telling games apart', () => {
  const ONE_BOX = '######\n#@$ .#\n######\n';
  let orders;
  before(async () => {
    const { rulesets } = await withOwnGame(await withOwnGame(SHIPPED_GAMES, SOKOBAN), CAVE);
    orders = [rulesets, rulesets.toReversed(), [...rulesets.slice(2), ...rulesets.slice(0, 2)]];
  });

  for (const [ruleset, drawing, errors] of [
    ['sokoban', ONE_BOX, []],
    ['sokoban', `LEVEL ONE\n${ONE_BOX}`, []],
    ['sokoban', '######\n# $ .#\n######', ['no-player']],
    ['cave', '######\n#@* >#\n######', []],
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
    for (const rulesets of orders) {
      const gameOf = (content) =>
        readFiles(rulesets, 'level', [{ name: 'level.txt', content }]).level.ruleset;
      expect([ONE_BOX, '#@* >#'].map(gameOf)).to.eql(['sokoban', 'cave']);
    }
  });

  it('says which it took of two levels in one folder', () => {
    const files = [
      { name: 'level.txt', content: ONE_BOX },
      { name: 'maze.txt', content: '|hP F|D|' },
    ];
    for (const rulesets of orders) {
      const { ruleset, warnings } = readFiles(rulesets, 'level', files);
      expect([ruleset, warnings.map(({ code }) => code)]).to.eql(['dragon', ['two-games']]);
    }
  });
});
