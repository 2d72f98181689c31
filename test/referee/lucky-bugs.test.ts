import { expect } from 'chai';
import { DIRECTIONS } from '../../shared/engine/grid.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { distance } from '../../shared/referee/judge.js';
import { plainProgram, VARIANTS_OF, verdictsOn } from '../support/model-programs.js';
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
    'dragon-walls: it walks onto the exit': { crosses: 'F' },
    'dragon-random: it favours one direction': { ways: [...DIRECTIONS, DIRECTIONS[1]] },
    'dragon-random: it rounds a fraction': { ways: [...DIRECTIONS, ...DIRECTIONS.slice(1, 3)] },
    'dragon-random: it may rest': { ways: [...DIRECTIONS, { row: 0, col: 0 }] },
    'dragon-random: it draws again when blocked': { drawsAgain: true },
    'dragon-kills: from two squares away': twoAway,
    'dragon-kills: not from above': notFromAbove,
  },
  wombat: {
    'teleport: it may land in a door': { barred: 'T' },
    'teleport: it may stop on another': { barred: 'D' },
    'wombat-steps: only the first one moves': { movers: 1 },
    'wombat-steps: two squares a step': { steps: 2 },
    'wombat-steps: it never goes right': neverRight,
    'wombat-steps: it never goes up': neverUp,
    'wombat-walls: it walks through doors': { crosses: 'D' },
    'wombat-walls: it erases keys': { erases: 'K' },
    'wombat-walls: one erases another': { merges: true },
    "wombat-catches: back to the first floor's E": { keepsStart: true },
    'wombat-catches: only on the same square': { reaches: (a, b) => distance(a, b) === 0 },
    'wombat-catches: from two squares away': twoAway,
    'wombat-catches: not from above': notFromAbove,
    'wombat-catches: only the first one does': { catchers: 1 },
    'wombat-appears: every 31 steps': { isDue: (steps) => steps % 31 === 0 },
    'wombat-appears: every 20 steps': { isDue: (steps) => steps % 20 === 0 },
    'wombat-appears: only once': { isDue: (steps) => steps === 30 },
  },
};

/** One seed in a thousand may let it get away. */
async function expectFound(game, traits, rule, isFound) {
  const missed = [];
  for (const seed of range(SEEDS)) {
    const [verdict] = await verdictsOn(game, plainProgram(game, seed, traits), [rule]);
    if (!isFound(verdict)) missed.push(`${seed} ${verdict.verdict}: ${verdict.message}`);
  }
  expect(missed.length, missed.slice(0, 3).join('\n')).to.be.at.most(SEEDS / 1000);
}

describe(`with ${SEEDS} draws of the dice, the referee`, () => {
  for (const [game, ofGame] of Object.entries(bugs)) {
    for (const [title, bug] of Object.entries(ofGame))
      it(`finds the bug ${title} @long`, () =>
        expectFound(game, { bug }, title.split(':')[0], ({ verdict }) => verdict === 'fail'));

    for (const [reading, ids] of Object.entries(VARIANTS_OF[game]))
      for (const id of ids)
        it(`finds the variant ${id} of ${game} @long`, () => {
          const [rule] = SHIPPED_GAMES.findReferee(game).variants[id];
          const readings = { [reading]: true };
          return expectFound(game, { readings }, rule, ({ variants }) => variants?.includes(id));
        });

    it(`passes every rule of ${game} for a program with no bug @long`, async () => {
      const others = [];
      for (const seed of range(SEEDS))
        for (const rule of await verdictsOn(game, plainProgram(game, seed)))
          if (
            rule.verdict !== 'pass' &&
            rule.id !== 'positions-shown' &&
            rule.variants?.join() !== 'same-sequence'
          )
            others.push(`${seed} ${rule.id}: ${rule.message}`);
      expect(others, others.join('\n')).to.eql([]);
    });
  }
});

describe('a new wombat that lands on another in every run', () => {
  it('is not taken for a late one', async () => {
    const readings = { neverSeeds: true, share: true, drawsRowAndColumn: true };
    // It is the first, the second and the third newcomer.
    for (const seed of [433, 540, 109]) {
      const program = plainProgram('wombat', seed, { readings });
      const [{ verdict, message }] = await verdictsOn('wombat', program, ['wombat-appears']);
      expect(verdict, message).to.equal('pass');
    }
  });
});

describe('a wombat that keeps the player on the E', () => {
  it('does not leave the teleports untested', async () => {
    const readings = { corners: true, checksBefore: true, share: true };
    for (const seed of [9132, 9398, 9986, 11288, 16042]) {
      const program = plainProgram('wombat', seed, { readings });
      const [{ verdict, message }] = await verdictsOn('wombat', program, ['teleport']);
      expect(verdict, message).to.equal('pass');
    }
  });
});

describe('a wombat that jumps onto another', () => {
  it('costs the rule of its steps, and not the rule of drawing @long', async () => {
    for (const seed of [26, 79, 109]) {
      const program = plainProgram('wombat', seed, {
        bug: { steps: 2 },
        readings: { share: true },
      });
      const failed = (await verdictsOn('wombat', program)).filter(
        ({ verdict }) => verdict === 'fail',
      );
      expect(failed.map(({ id }) => id)).to.eql(['wombat-steps']);
    }
  });
});
