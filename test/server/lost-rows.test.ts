import { join } from 'node:path';
import { expect } from 'chai';
import Database from 'libsql';
import { StoreAway } from '../../server/basics/failures.js';
import { Journal } from '../../server/store/journal.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { afterTest, folderWith } from '../support/cleanup.js';
import { range, rejection, serve } from '../support/server.js';

/** Deletes these positions of a log from a closed store, and opens it again. */
function reopenWithout(folder, log, positions) {
  const database = new Database(join(folder, 'mazecast.db'));
  const lose = database.prepare(
    'DELETE FROM entries WHERE id = (SELECT id FROM logs WHERE name = ?) * 16777216 + ?',
  );
  for (const position of positions) expect(lose.run([log, position]).changes).to.equal(1);
  database.close();
  const store = new SqliteStore(folder);
  afterTest(() => store.close());
  return store;
}

const COUNTING = { open: () => 1, fold: (count) => count + 1 };

describe('rows that SQLite has lost', () => {
  it('cost one game, and the server goes on', async () => {
    const folder = folderWith();
    const first = await serve({ store: new SqliteStore(folder) });
    const [broken, sound] = [await first.start('safe'), await first.start('safe')];
    for (const game of [broken, sound]) await game.play('ddd');
    await first.close();

    const { client } = await serve({ store: reopenWithout(folder, `game:${broken.id}`, [2]) });
    expect(await rejection(client.api.game(broken.id))).to.include({ code: 'damaged' });
    expect(await client.api.game(sound.id)).to.include({ turn: 3 });
  });

  for (const lost of [[0], [1], [2], [498], [499], [500], [497, 498, 499, 500, 501], [598]]) {
    it(`are noticed at ${lost.join(', ')} of 600, wherever a page ends`, async () => {
      const folder = folderWith();
      const first = new SqliteStore(folder);
      await first.append('log', 0, range(600).map(String));
      await first.close();
      const store = reopenWithout(folder, 'log', lost);
      const { refusal } = await rejection(Journal.load(store, 'log', COUNTING));
      expect(refusal).to.include({ code: 'damaged' });
    });
  }

  it('cannot make a load go round for ever, even if no two reads agree', async () => {
    let reads = 0;
    const store = { read: async () => [String(reads++)] };
    expect(await rejection(Journal.load(store, 'log', COUNTING))).to.be.instanceOf(StoreAway);
    expect(reads).to.equal(2);
  });
});
