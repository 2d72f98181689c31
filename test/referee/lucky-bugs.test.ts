import { expect } from 'chai';
import { DIRECTIONS } from '../../shared/engine/grid.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { runChecklist } from '../../shared/referee/checklist.js';
import { distance } from '../../shared/referee/judge.js';
import { buggyProgram } from '../support/model-programs.js';
import { range } from '../support/server.js';

/** `MAZECAST_READINGS=2000`, with mocha's `--timeout 0`, makes a longer search for a bug that gets away. */
const SEEDS = Number(process.env.MAZECAST_READINGS ?? 30);

const neverRight = { ways: DIRECTIONS.filter(({ col }) => col <= 0) };
const neverUp = { ways: DIRECTIONS.filter(({ row }) => row >= 0) };
const twoAway = { reaches: (player, monster) => distance(player, monster) <= 2 };
const notFromAbove = {
  reaches: (player, monster) => distance(player, monster) <= 1 && monster.row >= player.row,
};

const bugs = {
  dragon: {
    'dragon-steps: two steps a turn': { steps: 2 },
    'dragon-walls: it walks through one kind of wall': { crosses: '-' },
    'dragon-walls: it walks onto the hero': {
      tramples: true,
      reaches: (a, b) => distance(a, b) === 1,
    },
    'dragon-random: it never goes right': neverRight,
    'dragon-kills: from two squares away': twoAway,
    'dragon-kills: not from above': notFromAbove,
  },
  wombat: {
    'teleport: it may land in a door': { barred: 'T' },
    'wombat-steps: two squares a step': { steps: 2 },
    'wombat-steps: it never goes right': neverRight,
    'wombat-steps: it never goes up': neverUp,
    'wombat-walls: it walks through doors': { crosses: 'D' },
    'wombat-walls: it erases keys': { erases: 'K' },
    'wombat-catches: only on the same square': { reaches: (a, b) => distance(a, b) === 0 },
    'wombat-catches: from two squares away': twoAway,
    'wombat-catches: not from above': notFromAbove,
    'wombat-catches: only the first one does': { catchers: 1 },
    'wombat-appears: every 31 steps': { isDue: (steps) => steps % 31 === 0 },
    'wombat-appears: every 20 steps': { isDue: (steps) => steps % 20 === 0 },
    'wombat-appears: only once': { isDue: (steps) => steps === 30 },
  },
};

describe('a bug that shows only with some draws of the dice', () => {
  for (const [game, ofGame] of Object.entries(bugs))
    for (const [title, bug] of Object.entries(ofGame))
      it(`is found with each of ${SEEDS} seeds, for ${title} @long`, async () => {
        const wanted = [title.split(':')[0]];
        const terms = { wanted, skipped: [], faults: [], timeLimitMs: Infinity };
        const missed = [];
        for (const seed of range(SEEDS)) {
          const program = buggyProgram(game, seed, bug);
          const [{ verdict }] = await runChecklist(SHIPPED_GAMES.findReferee(game), program, terms);
          if (verdict !== 'fail') missed.push(`${seed} ${verdict}`);
        }
        expect(missed, `${missed.length} missed: ${missed.slice(0, 5).join(', ')}`).to.have.length(
          0,
        );
      });
});

describe('a program with no bug', () => {
  for (const game of Object.keys(bugs))
    it(`passes every rule of ${game} with each of ${SEEDS} seeds @long`, async () => {
      const referee = SHIPPED_GAMES.findReferee(game);
      const wanted = referee.rules.map(({ id }) => id);
      const terms = { wanted, skipped: [], faults: [], timeLimitMs: Infinity };
      const others = [];
      for (const seed of range(SEEDS))
        for (const rule of await runChecklist(referee, buggyProgram(game, seed), terms))
          if (rule.verdict === 'fail' || rule.verdict === 'unknown')
            others.push(`${seed} ${rule.id}: ${rule.message}`);
      expect(others, others.join('\n')).to.eql([]);
    });
});
