import { expect } from 'chai';
import fc from 'fast-check';
import { DIFFICULTIES } from '../../shared/engine/generator.js';
import { DIRECTIONS, findTiles, neighbour, tileAt } from '../../shared/engine/grid.js';
import { Random } from '../../shared/engine/random.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { checkLevel, generateLevel, readLevel, writeLevel } from '../../shared/index.js';
import { readDrawing } from '../../shared/levels/drawn.js';
import { shipped, VAULTS } from '../support/levels.js';
import { range } from '../support/server.js';
import { sampleAndSweep } from '../support/sweeps.js';

const check = (drawing, steps) =>
  checkLevel(readDrawing(SHIPPED_GAMES.rulesets, 'level', drawing), steps);
const checkWritten = (level) => checkLevel(readLevel(level.name, writeLevel(level)));
const summary = ({ winnable, fewestMoves, floors }) => [
  winnable,
  fewestMoves,
  floors.map(({ shortest }) => shortest),
];

/** Tries every sequence of moves, with no cleverness to go wrong. */
function bruteForce(floors, teleports) {
  const arrive = (floor, keys, moves) => ({
    floor,
    keys,
    moves,
    rows: floors[floor],
    at: findTiles(floors[floor], 'E')[0],
  });
  const queue = [arrive(0, 0, 0)];
  const seen = new Set();
  for (const { floor, keys, moves, rows, at } of queue) {
    const name = JSON.stringify([floor, keys, rows, at]);
    if (seen.has(name)) continue;
    seen.add(name);
    if (floor === floors.length - 1 && 'LX'.includes(tileAt(rows, at))) return moves;
    if (tileAt(rows, at) === 'L') queue.push(arrive(floor + 1, keys, moves + 1));
    const steps = DIRECTIONS.map((direction) => neighbour(at, direction));
    const landings =
      teleports && steps.some((step) => tileAt(rows, step) === 'T') ? findTiles(rows, 'EAKLX') : [];
    for (const to of [...steps, ...landings]) {
      const tile = tileAt(rows, to) ?? '#';
      if ('#T'.includes(tile) || (tile === 'D' && keys === 0)) continue;
      const change = tile === 'D' ? -1 : Number(tile === 'K' && keys < 3);
      const after =
        change === 0 ? rows : rows.with(to.row, [...rows[to.row]].with(to.col, 'A').join(''));
      queue.push({ floor, keys: keys + change, moves: moves + 1, rows: after, at: to });
    }
  }
  return null;
}

describe('searching a level', () => {
  const cases = {
    'a maze, by way of the princess': ['|P h F|D|', [true, 6, [6]]],
    'a detour for a key': ['#K  ED X#', [true, 9, [9]]],
    'a second trip, since only three keys can be carried': ['#KKKKEDDDD X#', [true, 18, [18]]],
    'a key that must not go on the wrong door': ['#ADKED X#', [true, 5, [5]]],
    'a key that is cheaper by another door': ['#EADK#\n#K  DD\n#   #X', [true, 8, [8]]],
    'a key carried upstairs': [
      ['#KEL#', '#EDX#'],
      [true, 6, [1, null]],
    ],
    'no fourth key carried upstairs': [
      ['#EKKKKL#', '#EDDDDX#'],
      [false, null, [5, null]],
    ],
    'a lucky teleport': ['#ET#X#', [true, 1, [null]]],
    'a teleport to a key with no way back': [
      ['#ET#K#L#', '#EDX#'],
      [false, null, [null, null]],
    ],
  };
  for (const [title, [drawing, expected]] of Object.entries(cases)) {
    it(`knows ${title}`, () => expect(summary(check(drawing))).to.eql(expected));
  }

  const reasons = {
    '|h F|P|D|': '1:6 the princess is out of reach',
    '|h P|F|D|': '1:6 the exit is out of reach',
    '#E #X#': '1:5 the exit on floor 1 is out of reach, walled off',
    '#EKDDX#': '1:6 the exit on floor 1 is out of reach. It lies behind 2 locked doors',
  };
  for (const [drawing, reason] of Object.entries(reasons)) {
    it(`loads ${drawing}, and says what is out of reach`, () => {
      const { ok, winnable, warnings } = check(drawing);
      const { line, column, message } = warnings.find(({ code }) => code === 'unwinnable');
      expect([ok, winnable]).to.eql([true, false]);
      expect(`${line}:${column} ${message.replace('This level cannot be won: ', '')}`).to.contain(
        reason,
      );
    });
  }

  it('finds the 71 moves of classic', async () => {
    expect(summary(checkWritten(await shipped('classic')))).to.eql([true, 71, [71]]);
  });

  for (const [numRuns, tag] of sampleAndSweep(300, 1500))
    it(`agrees with brute force on ${numRuns} random dungeons${tag}`, () => {
      // Apples stand for floor, so that no area is too empty for a teleport to land in.
      const tiles = fc.array(fc.constantFrom(...'AAAAA####DDDDDKKKKT'), {
        minLength: 15,
        maxLength: 15,
      });
      const draw = (goal) => (list, hasTeleports) =>
        `E${list.slice(2).join('')}${goal}`
          .replaceAll('T', hasTeleports ? 'T' : '#')
          .match(/.{5}/g);
      const outcomes = new Set();
      const property = fc.property(
        tiles,
        tiles,
        fc.boolean(),
        fc.boolean(),
        (first, second, below, above) => {
          const floors = [draw('L')(first, below), draw('X')(second, above)];
          const moves = bruteForce(floors, true);
          outcomes.add(moves === null);
          const report = checkWritten({ name: 'random', ruleset: 'wombat', floors });
          fc.pre(report.ok);
          expect(summary(report)).to.eql([
            moves !== null,
            moves,
            floors.map((rows) => bruteForce([rows], false)),
          ]);
        },
      );
      fc.assert(property, { seed: 6, numRuns });
      expect(outcomes.size).to.equal(2);
    });

  it('says "unknown" past its budget, and never guesses', () => {
    const report = check(VAULTS, 200_000);
    expect(summary(report)).to.eql([null, null, [null]]);
    expect(report.floors[0].unknown).to.equal(true);
    expect(report.warnings.map(({ code }) => code)).to.include('winnable-unknown');
  });
});

describe('generating a level', () => {
  function generated(ruleset, count, from = 0) {
    const random = Random.fromSeed(ruleset);
    return range(from + count).flatMap((seed) => {
      // Each maze is solved before it is offered, so most are small, and one in twenty is not.
      const room = ruleset === 'wombat' || seed % 20 === 0 ? 9 : 4;
      const size = {
        rows: 7 + random.below(room),
        cols: 9 + random.below(2 * room - 1),
        floors: ruleset === 'wombat' ? 1 + random.below(3) : 1,
      };
      if (seed < from) return [];
      const level = generateLevel({
        ruleset,
        seed: `${seed}`,
        difficulty: DIFFICULTIES[seed % 3],
        ...size,
      }).value;
      expect([level.floors.length, level.floors[0].length, level.floors[0][0].length]).to.eql([
        size.floors,
        size.rows,
        size.cols,
      ]);
      return level;
    });
  }

  for (const ruleset of ['dragon', 'wombat']) {
    for (const from of [0, 250, 500, 750])
      it(`gives 250 ${ruleset} levels from seed ${from} that pass check with no warning @long`, () => {
        for (const level of generated(ruleset, 250, from)) {
          const report = checkWritten(level);
          expect(report, level.floors.flat().join('\n')).to.deep.include({
            ok: true,
            winnable: true,
            warnings: [],
          });
          expect(report.floors.map(({ rows, shortest }) => shortest > 0 && rows)).to.eql(
            level.floors,
          );
        }
      });

    it(`gives the same ${ruleset} level for the same seed, up to the largest size`, () => {
      const [first, again, other] = ['a', 'a', 'b'].map(
        (seed) => generateLevel({ ruleset, seed, rows: 200, cols: 200 }).value,
      );
      expect(first).to.eql(again).and.not.eql(other);
      expect(checkWritten(first)).to.deep.include({ winnable: true, warnings: [] });
    });
  }

  it('gives every maze a loop', () => {
    for (const {
      floors: [rows],
    } of generated('dragon', 60)) {
      const open = findTiles(rows, ' hDPF');
      const passages = open.flatMap((square) =>
        DIRECTIONS.filter((direction) =>
          /[ a-z]/i.test(tileAt(rows, neighbour(square, direction)) ?? ''),
        ),
      );
      expect(passages.length / 2).to.be.at.least(open.length);
    }
  });

  it('makes every door guard the way, teleports and all', () => {
    for (const level of generated('wombat', 60)) {
      const rows = level.floors.at(-1);
      expect(findTiles(rows, 'D')).to.have.length.above(0);
      for (const { row, col } of findTiles(rows, 'D')) {
        const walled = rows.with(row, [...rows[row]].with(col, '#').join(''));
        expect(checkWritten({ ...level, floors: [walled] }).winnable).to.equal(false);
      }
    }
  });

  it('refuses sizes that it cannot draw', () => {
    const refusal = (order) => generateLevel({ seed: '', ...order }).message;
    expect(refusal({ ruleset: 'dragon', rows: 5 })).to.contain('from 7x7 to 200x200');
    expect(refusal({ ruleset: 'dragon', floors: 2 })).to.contain('only one floor');
    expect(refusal({ ruleset: 'wombat', rows: 200, cols: 200, floors: 50 })).to.contain('1 MiB');
  });
});
