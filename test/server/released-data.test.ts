import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { SqliteStore } from '../../server/store/sqlite.js';
import { viewGame } from '../../shared/engine/game.js';
import { replayGame } from '../../shared/games/playing.js';
import { parseReplay } from '../../shared/protocol/replay.js';
import { folderWith } from '../support/cleanup.js';
import { serve } from '../support/server.js';

// Each folder is what one format version stored. Add a folder for a new version; never change one.
for (const version of readdirSync('test/fixtures')) {
  const read = (name) => readFileSync(join('test/fixtures', version, name));
  const expected = JSON.parse(read('expected.json'));
  const replays = readdirSync(join('test/fixtures', version)).filter((name) =>
    /^(dragon|wombat)/.test(name),
  );
  const serveCopy = () =>
    serve({ store: new SqliteStore(folderWith({ 'mazecast.db': read('mazecast.db') })) });

  describe(`data stored by format ${version}`, () => {
    it('resumes every game at the board that it showed', async () => {
      const { client } = await serveCopy();
      for (const { token, board } of expected.games)
        expect((await client.resume(board.game, token)).board).to.deep.include(board);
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
      it(`runs ${name} to the board that the database has`, async () => {
        const replay = parseReplay(read(name).toString()).value;
        const { board } = await (
          await serveCopy()
        ).client.api.game(replay.game, { key: expected.class.key });
        expect(board).to.deep.include(viewGame(replayGame(replay).value));
      });
    }
  });
}
