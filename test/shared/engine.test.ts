import { expect } from 'chai';
import fc from 'fast-check';
import { endGame, playKey, viewGame } from '../../shared/engine/game.js';
import { findTiles, tileAt } from '../../shared/engine/grid.js';
import { Random } from '../../shared/engine/random.js';
import { outcomeOf } from '../../shared/engine/record.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { drawLevel, replayGame, startGame, winChanceOf } from '../../shared/index.js';
import { PEN_MAZE, played, shipped, TWO_FLOORS } from '../support/levels.js';
import { range } from '../support/server.js';

const SEEDED = { seed: 2024, numRuns: 60 };
const anyKeys = fc.string({
  unit: fc.constantFrom(...'wwaassddfu'),
  minLength: 50,
  maxLength: 400,
});
const anySettings = fc.record({ seed: fc.string(), diagonal: fc.boolean() });

function* turns(level, settings, keys) {
  let game = startGame(level, settings).value;
  for (const key of keys) yield (game = playKey(game, key).value ?? game);
}

describe('the engine', () => {
  const [maze, dungeon] = [drawLevel(PEN_MAZE), drawLevel(TWO_FLOORS)];

  it('takes keys in either case', () => {
    expect(played(maze, { seed: 'a' }, 'DfD')).to.eql(played(maze, { seed: 'a' }, 'dfd'));
  });

  it("refuses unknown keys, and the other game's", () => {
    const refusals = [
      [maze, 'u'],
      [maze, ''],
      [maze, 'dd'],
      [dungeon, 'f'],
    ].map(([level, key]) => playKey(played(level, { seed: '' }, ''), key).code);
    expect(refusals).to.eql(Array(4).fill('unknown-key'));
  });

  it('uses no randomness on a refused move', () => {
    expect(played(maze, { seed: 'a' }, 'wfxfwf')).to.eql(played(maze, { seed: 'a' }, 'fff'));
  });

  for (const level of [maze, dungeon]) {
    it(`ends a ${level.ruleset} game on q: a turn is added, and nothing moves`, () => {
      const [before, after] = ['d', 'dq'].map((keys) => played(level, { seed: 'a' }, keys));
      expect(viewGame(after)).to.deep.include({
        status: 'quit',
        turn: 2,
        rows: viewGame(before).rows,
        legal: [],
      });
      expect(playKey(after, 'd').code).to.equal('game-over');
    });
  }

  it('refuses more floors than exist', () => {
    expect(startGame(dungeon, { seed: '', floors: 3 })).to.include({
      code: 'bad-options',
      message: 'This level has 2 floors, so 3 cannot be played.',
    });
  });

  it('refuses a hand-made level that the rules cannot run on, naming the cause', () => {
    const made = (ruleset, ...floors) => ({ name: 'mine', ruleset, floors });
    for (const [level, cause] of [
      [undefined, 'A level needs "ruleset", and "floors"'],
      ['classic', 'A level needs'],
      [{ ruleset: 'dragon' }, 'A level needs'],
      [made('dragon', '|hP F|D|'), 'a list of rows for each floor'],
      [made('dragon', ['|hP F|D|', null]), 'a list of rows for each floor'],
      [made('dragon'), 'It has no floor.'],
      [made('dragon', []), 'There is no hero.'],
      [made('dragon', ['|hP F| |']), 'There is no dragon.'],
      [made('dragon', ['|h  F|D|']), 'There is no princess.'],
      [made('wombat', ['#E L#'], ['#  X#']), 'Floor 2: There is no start.'],
      [made('wombat', ['#', 'ET']), 'Floor 1: Its rows differ in length.'],
      [made('chess', ['#E X#']), 'There is no game called "chess".'],
    ]) {
      for (const result of [startGame(level, { seed: '' }), winChanceOf(level)]) {
        expect(result).to.include({ ok: false, code: 'bad-options' });
        expect(result.message).to.contain(cause);
      }
    }
  });

  it('refuses settings that are missing or malformed', () => {
    for (const settings of [undefined, null, {}])
      expect(startGame(maze, settings).message).to.equal('A game needs a seed, as a string.');
    for (const position of [{}, { player: { row: 1, col: 1 }, monsters: [null], inventory: {} }])
      expect(startGame(maze, { seed: '', position }).message).to.contain('A position needs');
  });

  it('gives no odds for a hand-made maze whose rows outgrow the first', () => {
    const level = { name: 'mine', ruleset: 'dragon', floors: [['+', '|hP F|D|']] };
    expect(winChanceOf(level)).to.include({ ok: false, code: 'no-odds' });
  });

  it('plays a hand-made level that only the reader would refuse', () => {
    const level = { name: 'mine', ruleset: 'wombat', floors: [['#E.E#'], ['unused']] };
    expect(viewGame(played(level, { seed: '', floors: 1 }, 'd')).rows).to.eql(['#EPE#']);
    const maze = { name: 'mine', ruleset: 'dragon', floors: [['h P|D', '-']] };
    expect(played(maze, { seed: '' }, 'dd').turn).to.equal(2);
  });

  it('never throws on a hand-made level, at its start or in play', () => {
    const row = fc.string({ unit: fc.constantFrom(...'hDPFELXWKT #?'), maxLength: 8 });
    const floors = fc.array(fc.array(row, { maxLength: 3 }), { maxLength: 2 });
    const level = fc.record({ ruleset: fc.constantFrom('dragon', 'wombat'), floors });
    let playable = 0;
    const property = fc.property(level, anyKeys, (made, keys) => {
      if (!startGame(made, { seed: '' }).ok) return;
      playable++;
      for (const game of turns(made, { seed: '' }, keys)) viewGame(game);
    });
    fc.assert(property, { ...SEEDED, numRuns: 2500 });
    expect(playable).to.be.above(50);
  });

  it('draws each number equally often', () => {
    const random = Random.fromSeed('even');
    const counts = Array(6).fill(0);
    for (let draw = 0; draw < 60_000; draw++) counts[random.below(6)]++;
    for (const count of counts) expect(count).to.be.within(9700, 10_300);
  });

  for (const name of ['classic', 'first-maze', 'dungeon', 'first-dungeon']) {
    it(`never puts anybody in a wall, on ${name}`, async () => {
      const level = await shipped(name);
      const property = fc.property(anySettings, anyKeys, (settings, keys) => {
        for (const game of turns(level, settings, keys)) {
          const { player, monsters, floor } = viewGame(game);
          for (const square of [player, ...monsters])
            expect(tileAt(level.floors[floor - 1], square)).to.match(/^[ a-z]$/i);
          expect(new Set(monsters.map((square) => JSON.stringify(square))).size).to.equal(
            monsters.length,
          );
        }
      });
      fc.assert(property, SEEDED);
    });

    it(`gives one game for one record, on ${name}`, async () => {
      const level = await shipped(name);
      const property = fc.property(anySettings, anyKeys, (settings, typed) => {
        const games = [...turns(level, settings, typed)];
        const keys = [...typed]
          .filter((_, at) => games[at].turn > (games[at - 1]?.turn ?? 0))
          .join('');
        const last = games.at(-1);
        const record = {
          rulesetVersion: SHIPPED_GAMES.rulesetOf(maze).version,
          level,
          options: last.options,
          seed: settings.seed,
          keys,
          outcome: outcomeOf(last),
        };
        expect(viewGame(replayGame(JSON.parse(JSON.stringify(record))).value)).to.eql(
          viewGame(last),
        );
      });
      fc.assert(property, SEEDED);
    });
  }

  it('keeps keys adding up: those held, lying and spent on doors are those in the file', () => {
    const level = drawLevel('########\n#EKKDKD#\n#KKDKT #\n#D K W #\n######X#');
    let opened = 0;
    const property = fc.property(anySettings, anyKeys, (settings, keys) => {
      for (const { state } of turns(level, settings, keys)) {
        const spent = 4 - findTiles(state.terrain, 'D').length;
        opened += spent;
        expect(state.keys + findTiles(state.terrain, 'K').length + spent).to.equal(7);
        expect(state.keys).to.be.within(0, 3);
      }
    });
    fc.assert(property, SEEDED);
    expect(opened).to.be.above(0);
  });

  it('gives different seeds different games', () => {
    const ends = range(20).map((seed) =>
      viewGame(played(maze, { seed: `${seed}` }, 'f'.repeat(20))).rows.join(),
    );
    expect(new Set(ends).size).to.be.above(5);
  });

  describe('checking a record', () => {
    const record = {
      rulesetVersion: SHIPPED_GAMES.rulesetOf(maze).version,
      level: maze,
      options: { floors: 1, diagonal: false },
      seed: 'a',
      keys: 'dddd',
      outcome: { status: 'won', turn: 4 },
    };
    const faults = {
      'says won at turn 4, but its moves give playing at turn 3': { keys: 'ddd' },
      'Move 2 is refused: There is a wall': { keys: 'dwdd' },
      'lacks version 99': { rulesetVersion: 99 },
      'There is no hero': { level: { ...maze, floors: [['|D P F|']] } },
      'unknown tile': { level: { ...maze, floors: [['\x1bhD P F|']] } },
      'only 1 floor': { options: { floors: 2, diagonal: false } },
    };
    for (const [cause, change] of Object.entries(faults)) {
      it(`reports "${cause}"`, () =>
        expect(replayGame({ ...record, ...change }).message).to.contain(cause));
    }

    it('replays a game that was ended from outside', () => {
      const ended = endGame(played(maze, { seed: 'a' }, 'd'), 'round-over');
      expect(replayGame({ ...record, keys: 'd', outcome: outcomeOf(ended) }).value).to.eql(ended);
    });
  });
});
