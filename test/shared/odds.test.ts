import { expect } from 'chai';
import { perfectChooser } from '../../shared/bots/perfect.js';
import { playKey, viewGame } from '../../shared/engine/game.js';
import { DIFFICULTIES } from '../../shared/engine/generator.js';
import { Random } from '../../shared/engine/random.js';
import { outcomeOf } from '../../shared/engine/record.js';
import { dragonMaze } from '../../shared/games/dragon/ruleset.js';
import { drawLevel, generateLevel, startGame, winChanceOf } from '../../shared/index.js';
import { percent } from '../../shared/odds/chance.js';
import { reviewGame } from '../../shared/odds/review.js';
import { played, seedThat, shipped } from '../support/levels.js';
import { range } from '../support/server.js';

const chanceOn = (drawing, options) => winChanceOf(drawLevel(drawing), options).value;

/**
 * The dragon has a den of two squares under the princess, and starts in the lower. Stepping onto her is
 * safe unless it then draws "up" (1/4), and the next step wins. Waiting cannot better that.
 */
const DEN = '|hPF|\n+- -+\n+-D-+';

describe('the odds', () => {
  describe('of mazes small enough for pencil and paper', () => {
    const cases = {
      'a dragon that is walled in': ['|h P F|D|', 1],
      'a corridor with the dragon in it': ['|h   D  PF', 0],
      'a princess that is walled off': ['|h F|P|D|', 0],
      'a den beside the way': [DEN, 3 / 4],
      // From the upper square it draws "down" in the end, and the hero waits for that in safety.
      'that den, with the dragon at its mouth': ['|hPF|\n+-D-+\n+- -+', 3 / 4],
      // With one more square of den, the hero waits until the dragon is two moves from the mouth.
      'a deeper den, which rewards waiting': ['|hPF|\n+-D-+\n+- -+\n+- -+', 1],
      'a den too shallow to leave the way': ['|hPF|\n+-D-+', 0],
    };
    for (const [title, [drawing, chance]] of Object.entries(cases)) {
      it(`are ${chance} for ${title}`, () => expect(chanceOn(drawing)).to.equal(chance));
    }

    it('honour the diagonal option', () => {
      // Now the squares before, on and after the mouth are all at risk: three turns without "up".
      const long = '|h P F|\n+-- --+\n+--D--+';
      expect(chanceOn(long)).to.equal(3 / 4);
      expect(chanceOn(long, { diagonal: true })).to.be.closeTo(27 / 64, 0.00001);
    });
  });

  it('start at 0.9966 on classic', async () => {
    expect(winChanceOf(await shipped('classic')).value).to.be.closeTo(0.9966, 0.00005);
  });

  for (const diagonal of [false, true]) {
    it(`are what perfect play wins in the real engine, ${diagonal ? 'with' : 'without'} diagonals`, () => {
      const level = drawLevel('|h P  F\n+-- --+\n+--D--+');
      const [chance, choose] = [
        winChanceOf(level, { diagonal }).value,
        perfectChooser(startGame(level, { seed: '', diagonal }).value).value,
      ];
      const wins = range(4000).filter((seed) => {
        let game = startGame(level, { seed: `${seed}`, diagonal }).value;
        while (game.status === 'playing') game = playKey(game, choose(viewGame(game))).value;
        return game.status === 'won';
      });
      expect(chance).to.be.within(0.1, 0.9);
      expect(wins.length / 4000).to.be.closeTo(chance, 0.025);
    });
  }

  it('prefer progress to waiting for ever, where both are safe', () => {
    const level = drawLevel('|h   P   F|D|');
    const choose = perfectChooser(startGame(level, { seed: '' }).value).value;
    expect(
      range(8).map((steps) => choose(viewGame(played(level, { seed: '' }, 'd'.repeat(steps))))),
    ).to.eql(Array(8).fill('d'));
  });

  it('do not exist past the stated size, or for a dungeon', async () => {
    const hall = drawLevel(['hPDF|', ...Array(100).fill('   ||')].join('\n'));
    expect(winChanceOf(hall).message).to.contain('up to 300 open squares');
    expect(winChanceOf(await shipped('dungeon')).message).to.contain('no odds');
  });

  it('are at least 0.9 in every generated maze @long', () => {
    for (const seed of range(90)) {
      const level = generateLevel({
        ruleset: 'dragon',
        seed: `${seed}`,
        rows: 7 + (seed % 2),
        cols: 7 + (seed % 5),
        difficulty: DIFFICULTIES[seed % 3],
      }).value;
      expect(winChanceOf(level).value).to.be.at.least(0.9);
    }
  });

  it('never show as certain what is not', () => {
    expect([1, 0.99999, 0.99658, 0.75, 0.00001, 0].map(percent)).to.eql([
      '100.0%',
      '99.99%',
      '99.66%',
      '75.0%',
      '0.01%',
      '0.0%',
    ]);
  });
});

describe('a review', () => {
  function review(drawing, status, keys) {
    const level = drawLevel(drawing);
    const seed = seedThat(status, level, keys);
    const [first, last] = ['', keys].map((some) => played(level, { seed }, some));
    const record = {
      rulesetVersion: 1,
      level,
      options: first.options,
      seed,
      keys: keys.slice(0, last.turn),
      outcome: outcomeOf(last),
    };
    return reviewGame(first, record, first.ruleset.odds.solve(first.state));
  }

  it('blames the dragon for a loss after the best move', () => {
    expect(review(DEN, 'lost', 'd')).to.eql({
      chances: [0.75, 0],
      givenAway: 0,
      luck: -0.75,
      mistakes: [],
      goodLuck: [],
      badLuck: [{ turn: 1, cost: 0.75 }],
    });
  });

  it('blames the player for a needless risk, even one that paid off, and names the best move', () => {
    const { mistakes, givenAway, luck, badLuck } = review(
      '|hPF|\n+- -+\n+-D-+\n+- -+',
      'won',
      'dd',
    );
    expect(mistakes).to.eql([{ turn: 1, key: 'd', best: 'f', cost: 0.25 }]);
    expect([givenAway, luck, badLuck]).to.eql([0.25, 0.25, []]);
  });
});

describe('the quick proof that a maze is fair', () => {
  it('claims no more than the exact solver gives, and comes close to it', () => {
    const { odds, generator } = dragonMaze;
    const dice = Random.fromSeed('proofs');
    let close = 0;
    for (let drawn = 0; drawn < 24; drawn++) {
      const floors = generator.draw({ rows: 7, cols: 9, floors: 1, difficulty: 'normal' }, dice);
      const start = dragonMaze.start({ floors }, { floors: 1, diagonal: drawn % 2 === 1 });
      const exact = odds.chance(odds.solve(start), start);
      expect(odds.proves(start, exact + 1e-9), floors[0].join('\n')).to.equal(false);
      close += odds.proves(start, exact - 0.02);
    }
    expect(close).to.be.above(12);
  });
});
