import { expect } from 'chai';
import { playKey, viewGame } from '../../shared/engine/game.js';
import { pick, Random } from '../../shared/engine/random.js';
import { startGame } from '../../shared/index.js';
import { range } from './server.js';

/** Players who move as fast as they are answered, each with spectators, until `finish`. */
export async function startLoad({ players, playThrough, watchThrough }) {
  let isStopping = false;
  // One after another, so that a round-robin balancer spreads them over its nodes.
  const games = [];
  for (const index of range(players))
    games.push(await playThrough.start({ level: 'dungeon', seed: `load ${index}` }));
  const tables = await Promise.all(
    games.map(async (game, index) => {
      const spectators = await Promise.all(watchThrough.map((client) => client.watch(game.id)));
      const shown = [game, ...spectators].map((session) => {
        const boards = [session.board];
        session.on('board', (board) => boards.push(board));
        return boards;
      });
      const random = Random.fromSeed(`keys ${index}`);
      const table = { game, spectators, shown, keys: '' };
      // Without "u" nobody leaves the first floor, so no game ends early.
      const keepPlaying = async () => {
        while (!isStopping && table.keys.length < 20_000) {
          const key = pick(random, [...'wasd']);
          table.keys += key;
          expect(await game.move(key)).to.include({ turn: table.keys.length });
        }
      };
      return Object.assign(table, { playing: keepPlaying() });
    }),
  );

  return {
    tables,
    /** Settles once any game has advanced by `turns`. */
    progress: (turns) =>
      Promise.race(
        tables.flatMap(({ game, playing }) => [game.untilTurn(game.board.turn + turns), playing]),
      ),
    /** Settles once every game has. */
    everyoneMoves: (turns) =>
      Promise.all(tables.map(({ game }) => game.untilTurn(game.board.turn + turns))),
    /** Checks that the stored keys are the keys sent, and that every board shown belongs to them. */
    async finish() {
      isStopping = true;
      await Promise.all(tables.map(({ playing }) => playing));
      for (const { game, spectators, shown, keys } of tables) {
        await game.move('q');
        await Promise.all(spectators.map((spectator) => spectator.untilOver()));
        const replay = await playThrough.api.replay(game.id);
        expect(replay.keys).to.equal(`${keys}q`);
        const history = historyOf(replay);
        for (const boards of shown) {
          expect(boards.filter(({ turn }, at) => at > 0 && turn <= boards[at - 1].turn)).to.eql([]);
          expect(
            boards.filter(({ turn, rows, info }) => history[turn] !== [...rows, ...info].join()),
          ).to.eql([]);
        }
      }
    },
  };
}

function historyOf({ level, seed, keys }) {
  const games = [startGame(level, { seed }).value];
  for (const key of keys) games.push(playKey(games.at(-1), key).value);
  return games.map(viewGame).map(({ rows, info }) => [...rows, ...info].join());
}
