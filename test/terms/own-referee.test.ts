import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { withOwnGame } from '../../cli/game/loading.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { outcomesOf } from '../../shared/own/outcomes.js';
import { Rules } from '../../shared/own/rules.js';
import { startCast } from '../support/cast-programs.js';
import { folderWith } from '../support/cleanup.js';
import {
  mark,
  needsCompilers,
  referee,
  remarksOn,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { CAVE, caveWith, GEM_STAYS, refereeCave, SHORT, SOKOBAN } from '../support/own-games.js';
import { BIN, finish, runCli, serveProcess } from '../support/programs.js';

const HALL = '############\n#@         #\n#   *      #\n#         >#\n############\n';

describe('trying every draw', () => {
  const outcomesWith = (step) => {
    const tiles = [{ symbols: '@', name: 'me', kind: 'player' }];
    const rules = new Rules({ tiles, events: {}, start: () => 0, step, draw: () => ['@'] });
    return outcomesOf(rules, rules.start(['@'], {}), 'd');
  };

  it('gives each state with its probability, also where one draw decides on another', () => {
    const outcomes = outcomesWith((_state, _key, dice) => ({
      state: dice.below(2) && dice.below(4),
    }));
    expect(outcomes.map(({ held, chance }) => [held.state, chance])).to.eql([
      [0, 5 / 8],
      [1, 1 / 8],
      [2, 1 / 8],
      [3, 1 / 8],
    ]);
  });

  it('gives up where they are too many, or have no end', () => {
    expect(outcomesWith((_state, _key, dice) => ({ state: dice.below(5000) }))).to.equal(undefined);
    const again = (dice) => dice.below(6) || again(dice);
    expect(outcomesWith((_state, _key, dice) => ({ state: again(dice) }))).to.equal(undefined);
  });
});

describe("the referee that comes from a game's rules", () => {
  needsCompilers();

  it('has a rule for each event and refusal', async () => {
    const { rules } = (await withOwnGame(SHIPPED_GAMES, SOKOBAN)).findReferee('sokoban');
    expect(rules.map(({ id }) => id).join(' ')).to.equal(
      'board-shown moves unknown-key quit wall stuck heavy pushed stored unstored restarted solved',
    );
  });

  it('passes a correct program, and says that it knows one reading', async () => {
    const report = await refereeCave([]);
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(12);
    expect(report.assumed[0]).to.contain('one reading of the rules');
  });

  for (const [title, seed] of [
    ['never', '4'],
    ['with the clock', 'int(__import__("time").time())'],
  ])
    it(`passes one that seeds its generator ${title} @long`, async () => {
      const report = await refereeCave(['bats = []\n', `bats = []; random.seed(${seed})\n`]);
      expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(12);
    });

  it('passes "mazecast play" on Sokoban @long', async () => {
    const command = ['--', process.execPath, BIN, 'play', '{level}', '--game', '.'];
    const cwd = folderWith();
    cpSync(SOKOBAN, cwd, { recursive: true });
    const report = await referee('sokoban', cwd, [
      '--game',
      SOKOBAN,
      '--rule',
      'moves,heavy,unstored,solved',
      ...command,
    ]);
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(4);
  });

  it('shows the keys, the board that was drawn, and the nearest that was allowed', async () => {
    const game = caveWith([], { hall: '#######\n#@*  >#\n#######\n' });
    const cwd = solution('cave', [
      ...GEM_STAYS,
      "print('Lives:', lives, ' Gems left:', gems())",
      'pass',
    ]);
    const [{ evidence }] = (
      await referee('cave', cwd, ['--game', game, '--rule', 'gem,moves'])
    ).rules.filter(({ verdict }) => verdict === 'fail');
    expect(evidence.keys).to.match(/^f*df*[ad]$/);
    expect(evidence.after[1]).to.contain('*');
    expect(evidence.allowed[1]).to.equal(evidence.after[1].replace('*', ' '));
    expect(
      (await runCli(['referee', 'cave', '--game', game, '--rule', 'gem,moves'], { cwd })).stdout,
    ).to.contain('Nearest allowed');
  });

  it('knows nothing where the draws are too many, or no way was found', async () => {
    const crowded = caveWith([], { crowd: '###########\n#@ *      #\n#BBBBBBB >#\n###########\n' });
    const [gem] = (await refereeCave([], ['--rule', 'gem'], crowded)).rules;
    expect(gem.verdict).to.equal('unknown');
    expect(gem.message).to.contain('more than 4096 ways');
    const [bitten] = (
      await refereeCave(
        [],
        ['--rule', 'bitten'],
        caveWith([], { empty: '######\n#@  >#\n######\n' }),
      )
    ).rules;
    expect(bitten.verdict).to.equal('unknown');
    expect(bitten.message).to.contain('no way to it');
  });

  it('finds a refusal that is missing on one square alone', async () => {
    const bug = ["tile == '#' or", "(tile == '#' and to != (4, 9)) or"];
    const game = caveWith([], { hall: HALL });
    const report = await refereeCave(bug, ['--rule', 'wall'], game);
    expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql(['wall']);
  });

  it('charges a fault to the rarer event, and not to the move that it came with', async () => {
    const game = caveWith(
      [
        'const events = [];',
        "const events = ['walked'];",
        '  events: {',
        "  events: { walked: { text: 'On.' },",
      ],
      { hall: HALL },
    );
    const report = await refereeCave(GEM_STAYS, ['--rule', 'walked,gem'], game);
    expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql(['gem']);
  });

  it('does not pass chances that look wrong, where a fixed seed gives too few draws to be sure', async () => {
    const game = folderWith({
      'levels/table.txt': '######\n#@ #H#\n######\n',
      'game.js': `export default {
        id: 'coin', title: 'Coin', goal: 'Toss it 26 times.',
        tiles: [['@', 'player'], ['#', 'wall'], ['H', 'key'], ['T', 'door']].map(([symbols, kind]) => ({ symbols, kind, name: kind })),
        events: { done: { text: 'Done.' } },
        start: () => ({ left: 26, side: 'H' }),
        step: ({ left }, key, dice) => ({
          state: { left: left - 1, side: 'HT'[dice.below(2)] },
          ...(left === 1 && { events: ['done'], status: 'won' }),
        }),
        draw: ({ left, side }) => ['######', (left % 2 ? '# @#' : '#@ #') + side + '#', '######'],
      };`,
    });
    const heads = folderWith({
      'coin.py':
        "for n in range(26):\n    print('######', '# @#H#' if n % 2 else '#@ #H#', '######', sep='\\n')\n    input()",
    });
    const [chances] = (await referee('coin', heads, ['--game', game, '--rule', 'chances'])).rules;
    expect(chances.verdict, chances.message).to.equal('unknown');
    expect(chances.message).to.contain('too few draws to be sure');
  });

  it("marks by a course's options and letters", async () => {
    const cwd = folderWith({
      'mazecast-course.yaml': `${SHORT}\nrules: { lives: 5 }\nletters: { bat: V }`,
    });
    solution('cave', ["'B'", "'V'", 'lives = 2', 'lives = 5'], join(cwd, 'right'));
    solution('cave', ["'B'", "'V'"], join(cwd, 'last-term'));
    const reports = await mark('cave', cwd, ['right', 'last-term', '--game', CAVE]);
    expect(withVerdict(reports.right, 'pass'), remarksOn(reports.right)).to.have.length(4);
    expect(remarksOn(reports['last-term'])).to.contain(
      'it printed "Lives: 2", where the rules have 5.',
    );
  });

  it('judges a cast', async () => {
    const server = await serveProcess(['--game', CAVE]);
    const brokenIn = async (changes) => {
      const cwd = solution(
        'cave',
        changes,
        folderWith({ 'week-1.txt': '#######\n#@***>#\n#######\n' }),
      );
      const { program, spectator } = await startCast(server, cwd, {
        game: 'cave',
        args: ['--game', CAVE],
      });
      const { stderr } = await finish(program, 'd\nd\nd\nd\nq\n');
      return { stderr, status: (await spectator.untilOver()).status };
    };
    expect((await brokenIn([])).status).to.equal('won');
    expect((await brokenIn(GEM_STAYS)).stderr).to.contain(
      'The nearest board that the rules allow has a blank there.',
    );
  });
});
