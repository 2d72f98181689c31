import { expect } from 'chai';
import { DIRECTIONS, neighbour } from '../../shared/engine/grid.js';
import { pick, Random } from '../../shared/engine/random.js';
import {
  drawLevel,
  generateLevel,
  judgeTurn,
  playKey,
  startGame,
  startJudging,
  unwrap,
  viewGame,
} from '../../shared/index.js';
import { DiceTest } from '../../shared/referee/dice-test.js';
import { shipped } from '../support/levels.js';
import { range } from '../support/server.js';
import { sampleAndSweep } from '../support/sweeps.js';

/** A small board with anything anywhere, which meets odd cases far more often than a drawn level does. */
function jumble(dice, pieces, filler, wall) {
  const [rows, cols] = [3 + dice.below(4), 3 + dice.below(6)];
  const squares = range(rows * cols).map(() => pick(dice, [...filler]));
  const free = range(rows * cols);
  for (const piece of pieces) squares[free.splice(dice.below(free.length), 1)[0]] = piece;
  const lines = range(rows).map(
    (row) => wall + squares.slice(row * cols, (row + 1) * cols).join('') + wall,
  );
  return [wall.repeat(cols + 2), ...lines, wall.repeat(cols + 2)];
}

/** Plays random keys, and gives the first fault that the judge finds, with the boards around it. */
function firstFault(level, seed, diagonal, turns) {
  const dice = Random.fromSeed(`keys ${seed}`);
  let game = unwrap(startGame(level, { seed, diagonal }));
  let judging = judgeTurn(unwrap(startJudging(level)), { rows: viewGame(game).rows });
  for (let keys = ''; keys.length < turns && game.status === 'playing';) {
    const before = viewGame(game).rows;
    const key = pick(dice, [...'wasdwasdwasdufxD']);
    keys += key;
    game = playKey(game, key).value ?? game;
    const { rows } = viewGame(game);
    judging = judgeTurn(judging, { key, rows, isOver: game.status !== 'playing' });
    const fault = judging.rulings.find(({ verdict }) => verdict === 'fail');
    if (fault)
      return `${fault.rule}: ${fault.message}\nseed ${seed}, keys ${keys}\n${before.map((row, at) => `${row}  ${rows[at]}`).join('\n')}`;
  }
  return undefined;
}

const LEVELS = {
  'jumbled mazes': (dice) => ({
    name: 'jumble',
    ruleset: 'dragon',
    floors: [jumble(dice, 'hDPF', '    +', '|')],
  }),
  'jumbled dungeons': (dice) => ({
    name: 'jumble',
    ruleset: 'wombat',
    floors: ['EWL', 'EL', pick(dice, ['EWWX', 'EWL'])].map((pieces) =>
      jumble(dice, pieces, '          ##KKDTA', '#'),
    ),
  }),
  'generated dungeons': (dice) =>
    unwrap(generateLevel({ ruleset: 'wombat', seed: `${dice.below(1e6)}` })),
  'the shipped dungeon': () => shipped('dungeon'),
};

describe('the judge', () => {
  for (const [name, levelFrom] of Object.entries(LEVELS)) {
    for (const [games, tag] of sampleAndSweep(30, 1000)) {
      it(`never accuses our own engine, in ${games} games on ${name}${tag}`, async () => {
        for (const seed of range(games).map((number) => `${games} ${number}`)) {
          const dice = Random.fromSeed(seed);
          const fault = firstFault(await levelFrom(dice), seed, dice.below(2) === 1, 150);
          expect(fault, fault).to.equal(undefined);
        }
      });
    }
  }

  it('names a broken rule once, with its square, and then takes up the board', () => {
    const level = drawLevel('+-+-+-+\n|h  |D|\n|P F| |\n+-+-+-+');
    const [top, , third, bottom] = level.floors[0];
    const boards = ['|h  |D|', '|h  D |', '|h  D |'].map((row) => [top, row, third, bottom]);
    let judging = unwrap(startJudging(level));
    const rulings = boards.map(
      (rows, turn) => (judging = judgeTurn(judging, { key: turn ? 'f' : undefined, rows })).rulings,
    );
    expect(rulings).to.eql([
      [],
      [
        {
          rule: 'dragon-walls',
          verdict: 'fail',
          message: 'The dragon walked into the wall at 1, 4.',
          square: { row: 1, col: 4 },
        },
      ],
      [],
    ]);
  });

  it('allows for a wombat that the player covers on the E, and for wombats that are scattered there', () => {
    const faultsIn = (turns) => {
      let judging = unwrap(startJudging(drawLevel('#E  W    #X#')));
      return turns.flatMap(([key, row]) => {
        judging = judgeTurn(judging, { key, rows: [row] });
        return judging.rulings.filter(({ verdict }) => verdict === 'fail');
      });
    };
    const caught = [
      [undefined, '#P  W    #X#'],
      ['d', '#P W     #X#'],
    ];
    expect(
      faultsIn([...caught, ['a', '#PW      #X#'], ['d', '#P       #X#'], ['d', '#P       #X#']]),
    ).to.eql([]);
    expect(faultsIn([...caught, ['a', '#P      W#X#']])).to.eql([]);
    expect(faultsIn([caught[0], ['a', '#P      W#X#']])).to.have.length(1);
  });

  it('names the rule of catches as a possible cause of a step that only a catch has upset', () => {
    const lastRuling = (floors, ...turns) =>
      turns
        .reduce(
          (judging, [key, ...rows]) => judgeTurn(judging, { key, rows }),
          unwrap(startJudging({ name: 'rows', ruleset: 'wombat', floors })),
        )
        .rulings.at(-1);
    const aside = lastRuling(
      [['#  E   X#', '#    W  #']],
      [undefined, '#  P   X#', '#    W  #'],
      ['d', '#  E   X#', '# P W   #'],
    );
    expect(aside.rule).to.equal('player-moves');
    expect(aside.unless).to.include('wombat-catches');
    const still = lastRuling(
      [['#EL  #W#'], ['#E  X#W#']],
      [undefined, '#PL  #W#'],
      ['d', '#EP  #W#'],
      ['u', '#P  X#W#'],
      ['d', '#P  X#W#'],
    );
    expect(still.rule).to.equal('player-moves');
    expect(still.unless).to.include('wombat-appears');
  });

  it('refuses a level that the rules cannot run on', () => {
    expect(startJudging({ name: 'empty', ruleset: 'dragon', floors: [['   ']] })).to.include({
      ok: false,
      code: 'bad-options',
    });
  });
});

describe('the test of the dice', () => {
  /** Walks a monster round a room of 5 by 7, and gives the complaint as soon as there is one. */
  function complaintAbout(draw, seed, demand = 'even') {
    const [test, dice] = [new DiceTest(demand), Random.fromSeed(`${seed}`)];
    for (let at = { row: 2, col: 3 }; test.turns < 1200;) {
      const open = DIRECTIONS.filter(
        (way) => neighbour(at, way).row in range(5) && neighbour(at, way).col in range(7),
      );
      const way = draw(dice, test.turns);
      const to = open.includes(way) ? neighbour(at, way) : at;
      test.add(at, to, open);
      at = to;
      if (test.turns % 20 === 0 && test.complaint) return test.complaint;
    }
    return undefined;
  }

  it('has no complaint about even draws', () => {
    for (const seed of range(20))
      expect(
        complaintAbout((dice) => pick(dice, DIRECTIONS), seed, seed % 2 ? 'even' : 'random'),
      ).to.equal(undefined);
  });

  it('finds a bias, a fifth face and a fixed round', () => {
    expect(complaintAbout((dice) => pick(dice, [...DIRECTIONS, DIRECTIONS[2]]), 1)).to.contain(
      'went left',
    );
    expect(complaintAbout((dice) => DIRECTIONS[dice.below(5)], 1)).to.contain('stayed put');
    expect(complaintAbout((_, turn) => DIRECTIONS[[0, 3, 1, 2][turn % 4]], 1, 'random')).to.contain(
      'turned right',
    );
  });
});
