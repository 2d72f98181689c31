import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { RedisStore } from '../../server/store/redis/redis-store.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { viewGame } from '../../shared/engine/game.js';
import { parseReplay, replayGame } from '../../shared/index.js';
import { folderWith } from '../support/cleanup.js';
import { needsRedis, startRedis } from '../support/redis.js';
import { joinRaw, serve } from '../support/server.js';

/** A later release may add fields to a row. */
function expectEach(rows, recorded) {
  expect(rows).to.have.length(recorded.length);
  recorded.forEach((row, index) => expect(rows[index]).to.deep.include(row));
}

// Each folder is what one release stored, and never changes. test/released/record-data.js adds one.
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
    const serveCopy = async () => serve({ store: await open(), publicUrl: expected.publicUrl });

    describe(`data stored in ${kind} by ${version}`, () => {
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
        expectEach((await client.api.results(news.class, key)).results, results);
      });

      if (expected.lab) {
        it('keeps its wall, casts, checklists, course file and absences', async () => {
          const { client } = await serveCopy();
          const { api } = client;
          const { key, news } = expected.class;
          const { courses, grid, absences, students } = expected.lab;
          const wall = await client.monitor(news.class, key);
          expectEach(
            wall.students,
            students.map(({ tile }) => tile),
          );
          expectEach(wall.checklists, grid);
          expectEach((await api.results(news.class, key)).absences, absences);
          expect((await api.classFacts(news.class)).courses).to.eql(courses);
          for (const { tile, history, checklist } of students) {
            const now = await api.attempts(news.class, key, tile.student);
            expectEach(now.attempts, history.attempts);
            expectEach(now.casts ?? [], history.casts ?? []);
            if (checklist)
              expect(await api.checklist(news.class, key, tile.student)).to.deep.include(checklist);
          }
        });

        it('takes more turns of its live cast, and judges them from where it was', async () => {
          const { token, board, turns } = expected.cast;
          const socket = await joinRaw(await serveCopy(), {
            type: 'resume',
            game: board.game,
            token,
          });
          expect(socket.first).to.deep.include(board);
          let last;
          for (const turn of turns) last = await socket.ask({ type: 'cast', ...turn });
          expect(last).to.deep.include({ status: 'won', turn: 4, broken: [] });
        });
      }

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
