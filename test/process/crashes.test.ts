import { Random } from '../../shared/engine/random.js';
import { startLoad } from '../support/load.js';
import { serveProcess } from '../support/programs.js';
import { range } from '../support/server.js';
import { sampleAndSweep } from '../support/sweeps.js';

const KILLS_AT_ONCE = 8;
const SERIES = range(
  Math.ceil(Number(process.env.MAZECAST_KILLS ?? KILLS_AT_ONCE) / KILLS_AT_ONCE),
);

describe('kill -9', () => {
  for (const [series, [kills, tag]] of sampleAndSweep(
    3,
    ...SERIES.map(() => KILLS_AT_ONCE),
  ).entries())
    it(`loses and doubles no move, ${kills} times at random moments under load, in series ${series}${tag}`, async () => {
      let server = await serveProcess(['--no-rate-limit']);
      const { client } = server;
      const load = await startLoad({ players: 12, playThrough: client, watchThrough: [client] });
      const random = Random.fromSeed(`kills ${series}`);
      for (let kill = 0; kill < kills; kill++) {
        await load.progress(2 + random.below(40));
        await server.stop('SIGKILL');
        server = await server.restart();
        for (const { game, spectators } of load.tables)
          [game, ...spectators].forEach((session) => session.reconnectNow());
      }
      await load.everyoneMoves(2);
      await load.finish();
    });
});
