import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { viewGame } from '../../shared/engine/game.js';
import { replayGame } from '../../shared/index.js';
import { parseReplay } from '../../shared/protocol/replay.js';
import { folderWith } from '../support/cleanup.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { serve } from '../support/server.js';

// Each folder is what one format version stored. Add a folder for a new version; never change one.
for (const version of readdirSync('test/fixtures')) {
  const read = (name) => readFileSync(join('test/fixtures', version, name));
  const expected = JSON.parse(read('expected.json'));
  const replays = readdirSync(join('test/fixtures', version)).filter((name) =>
    /^(dragon|wombat)/.test(name),
  );
  const OPENERS = {
    SQLite: () => new SqliteStore(folderWith({ 'mazecast.db': read('mazecast.db') })),
    Redis: async () => RedisStore.open((await startRedis({ snapshot: read('dump.rdb') })).url),
  };

  for (const [kind, open] of Object.entries(OPENERS)) {
    const serveCopy = async () => serve({ store: await open() });

    describe(`data stored in ${kind} by format ${version}`, () => {
      if (kind === 'Redis') needsRedis();

      it('resumes every game at the board that it showed', async () => {
        const { client } = await serveCopy();
        for (const { token, board } of expected.games)
          expect((await client.resume(board.game, token)).board).to.deep.include(board);
      });

      it('plays its live games on, by their own seeds', async () => {
        const { client } = await serveCopy();
        const playing = expected.games.filter(({ board }) => board.status === 'playing');
        expect(playing).to.not.eql([]);
        for (const { token, board } of playing) {
          const game = await client.resume(board.game, token);
          for (const key of 'sdawsdq') await game.move(key);
          if (game.board.status === 'playing') continue;
          const boards = [];
          replayGame(await client.api.replay(game.id, { key: expected.class.key }), (each) =>
            boards.push(viewGame(each)),
          );
          expect(board).to.deep.include(boards[board.turn]);
          expect(game.board).to.deep.include(boards.at(-1));
        }
      });

      it('keeps its upload, and its class with the results', async () => {
        const { client } = await serveCopy();
        const { key, news, results } = expected.class;
        expect((await client.api.level(expected.upload.id)).floors).to.eql(expected.upload.floors);
        expect((await client.monitor(news.class, key)).latest('class')).to.deep.include(news);
        const now = (await client.api.results(news.class, key)).results;
        expect(now).to.have.length(results.length);
        results.forEach((row, index) => expect(now[index]).to.deep.include(row));
      });

      for (const name of replays) {
        it(`gives ${name} as it was saved, and runs it to the stored board`, async () => {
          const replay = parseReplay(read(name).toString()).value;
          const { api } = (await serveCopy()).client;
          const asInstructor = { key: expected.class.key };
          // One student was renamed after their replay had been saved.
          const { name: player } = await api.game(replay.game, asInstructor);
          expect({ name: player, ...(await api.replay(replay.game, asInstructor)) }).to.eql({
            ...replay,
            name: player,
          });
          expect((await api.game(replay.game, asInstructor)).board).to.deep.include(
            viewGame(replayGame(replay).value),
          );
        });
      }
    });
  }
}
