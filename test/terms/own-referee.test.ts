import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { withOwnGame } from '../../cli/game/loading.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { outcomesOf } from '../../shared/own/outcomes.js';
import { Rules } from '../../shared/own/rules.js';
import { button, seeText, useBrowser } from '../support/browser.js';
import { startCast } from '../support/cast-programs.js';
import { folderWith } from '../support/cleanup.js';
import { paperOf } from '../support/downloads.js';
import {
  mark,
  needsCompilers,
  referee,
  remarksOn,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { CAVE, caveWith, SOKOBAN } from '../support/own-games.js';
import { BIN, finish, launchCli, runCli, serveProcess } from '../support/programs.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { filesIn, openLab, printed, STAFF_KEY } from '../support/runners.js';
import { until } from '../support/server.js';

const SEEDED = ['bats = []\n', 'bats = []; random.seed(7)\n'];
const WAYS = 'list(WAYS.values())';
const INTO_BATS = ['or to in bats or (tile', 'or (tile'];
const GEM_STAYS = ["    rows[me[0]][me[1]] = ' '\n", ''];
const SHORT = 'skip: [chances, unknown-key, wall, bat, locked, bitten, died, escaped]';

const bugs = {
  'wall: upwards there are none': [
    "tile == '#' or",
    "(tile == '#' and (key != 'w' or to[0] == 0)) or",
  ],
  'bat: it is no obstacle': INTO_BATS,
  'locked: it opens with one gem left': ['gems() > 0', 'gems() > 1'],
  'gem: it stays': GEM_STAYS,
  'bitten: it costs nothing': ['lives -= 1', 'pass'],
  'died: it takes one bite more': ['lives <= 0', 'lives < 0'],
  'escaped: the game goes on': ["print('You are out!'); break", 'continue'],
  'moves: bats fly onto gems': ["rows[to[0]][to[1]] == ' ' and", "rows[to[0]][to[1]] in ' *' and"],
  'unknown-key: it is a wait': ["print('What?'); continue", "key = 'f'"],
  'quit: q does nothing': ["if key == 'q': break", 'pass'],
  'escaped: a bat moves on the last board': [
    "show(); print('You are out!')",
    "bats = [(1, 1)]; show(); print('You are out!')",
  ],
  'chances: bats rest while the miner waits': [
    'enumerate(bats):',
    "enumerate(bats if key != 'f' or random.random() < 0.2 else []):",
  ],
  'chances: no bat flies up': [WAYS, `${WAYS}[1:]`],
  'chances: bats favour the right': [WAYS, `${WAYS} + [(0, 1)]`],
};

const refereeCave = (changes, args = [], game = CAVE) =>
  referee('cave', solution('cave', changes), ['--game', game, ...args]);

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

  for (const [title, changes] of Object.entries(bugs))
    it(`fails only ${title} @long`, async () => {
      const report = await refereeCave([...SEEDED, ...changes]);
      expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql([title.split(':')[0]]);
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
        folderWith({ 'level.txt': '#######\n#@*  >#\n#######\n' }),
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

  describe('for hand-ins', () => {
    needsRedis();
    const visit = useBrowser();
    const FLAGS = ['--hand-ins', '--staff-key', STAFF_KEY, '--game', CAVE];

    it('takes one in the page, shows its evidence, and plays it', async () => {
      const server = await serveProcess(FLAGS);
      const lab = await openLab(server);
      await lab.control('course', {
        ruleset: 'cave',
        text: 'skip: [chances, unknown-key, locked, bitten, died, escaped]',
      });
      const page = await visit(`${server.url}/join/${lab.code}`);
      await page.getByLabel('Your name', { exact: true }).fill('Ada');
      await button(page, 'Hand in my program').click();
      await page
        .getByLabel('Choose a zip or files')
        .setInputFiles(join(solution('cave', INTO_BATS), 'cave.py'));
      await seeText(page, 'Nearest allowed');
      await button(page, 'Play it').click();
      await page.locator('.xterm-rows').getByText('Gems left: 3').waitFor();
    });

    it('is marked at the desk', async () => {
      const server = await serveProcess(FLAGS);
      const { code, key, control } = await openLab(server);
      const { api } = server.client;
      await control('course', { ruleset: 'cave', text: SHORT });
      await api.addPaper(code, key, {
        ...paperOf('ann', 1, filesIn(solution('cave'))),
        ruleset: 'cave',
      });
      await until(async () => !(await api.papers(code, key, 'cave')).papers[0].isWaiting);
      const { zip } = await api.exportMarks(code, key, { ruleset: 'cave' });
      const files = unzipSync(Buffer.from(zip, 'base64'));
      expect(Buffer.from(files['feedback/ann_1.html']).toString()).to.contain('Mark: 4 of 4.');
    });

    it('waits for a runner that has the same rules', async () => {
      const { url } = await startRedis({ args: ['--appendfsync', 'no'] });
      const server = await serveProcess([...FLAGS, '--redis', url]);
      const runnerWith = async (game) => {
        const program = launchCli(['runner', '--redis', url, '--game', game]);
        await program.says(/^The runner is ready/);
        return program;
      };
      const lab = await openLab(server);
      await lab.control('course', { ruleset: 'cave', text: SHORT });
      const other = await runnerWith(caveWith(['usual: 2', 'usual: 3']));
      const ada = await lab.enrol('Ada');
      const id = await ada.handIn(filesIn(solution('cave')), 'cave');
      await other.says(/has other rules of "cave" than the server/, 'stderr');
      await other.stop('SIGTERM');

      await runnerWith(CAVE);
      expect((await lab.untilState(id, 'done')).report).to.include({ ok: true, ruleset: 'cave' });
      await printed(await ada.run(id), 'Gems left: 3');
    });
  });
});
