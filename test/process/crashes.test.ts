import { Random } from '../../shared/engine/random.js';
import { startLoad } from '../support/load.js';
import { serveProcess } from '../support/programs.js';

const KILLS = Number(process.env.MAZECAST_KILLS ?? 8);

describe('kill -9', () => {
  it(`loses and doubles no move, ${KILLS} times at random moments under load`, async () => {
    let server = await serveProcess(['--no-rate-limit']);
    const { client } = server;
    const load = await startLoad({ players: 12, playThrough: client, watchThrough: [client] });
    const random = Random.fromSeed('kills');
    for (let kill = 0; kill < KILLS; kill++) {
      await load.progress(2 + random.below(40));
      await server.stop('SIGKILL');
      server = await server.restart();
      for (const { game, spectators } of load.tables)
        [game, ...spectators].forEach((session) => session.reconnectNow());
    }
    await load.everyoneMoves(2);
    await load.finish();
  }).timeout(120_000 + KILLS * 5000);
});
