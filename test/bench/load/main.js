// The load client's process. It takes one command at a time from the benchmark.
import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd, Delays } from './crowd.js';
import { DIALECTS } from './dialects.js';

const crowd = new Crowd(DIALECTS[process.argv[2]]);
const figures = (delays) => ({
  boards: delays.count,
  p50: delays.quantile(0.5),
  p99: delays.quantile(0.99),
});
let isStopping = false;

const COMMANDS = {
  async open({ url, watchUrl = url, seed, games = 1, spectators = 0 }) {
    for (let opened = 0; opened < games; opened++)
      await crowd.addSpectators(watchUrl, await crowd.addGame(url, seed), spectators, 100);
    return crowd.games.at(-1).id;
  },

  /** All at once, to a game that another process plays. */
  storm: ({ url, id, spectators }) =>
    crowd.addSpectators(url, { id, moves: [] }, spectators, spectators),

  /** Each run of `together` moves waits until everyone has seen the last. `stop` ends it early. */
  async turns({ count = Infinity, together = 1, restMs = 0 }) {
    const [delays, startedAt] = [new Delays(), performance.now()];
    let done = 0;
    for (isStopping = false; done < count && !isStopping; done++) {
      crowd.move(crowd.games[0], together, delays);
      await crowd.settled();
      if (restMs > 0) await sleep(restMs);
    }
    return { ...figures(delays), msPerTurn: (performance.now() - startedAt) / done };
  },

  /** Moves by the clock, whether or not the server keeps up, spread evenly over all games. */
  async paced({ hertz, seconds }) {
    const { games } = crowd;
    const total = hertz * seconds * games.length;
    const quarters = Array.from({ length: 4 }, () => new Delays());
    const all = new Delays();
    const both = quarters.map((quarter) => ({ add: (ms) => (quarter.add(ms), all.add(ms)) }));
    const startedAt = performance.now();
    for (let sent = 0; sent < total; sent++) {
      const wait = startedAt + (sent * seconds * 1000) / total - performance.now();
      if (wait > 0) await sleep(wait);
      crowd.move(games[sent % games.length], 1, both[Math.floor((4 * sent) / total)]);
    }
    await crowd.settled();
    return { ...figures(all), early: quarters[0].quantile(0.99), late: quarters[3].quantile(0.99) };
  },
};

/**
 * Polls while it works. A client that slept would have to be woken by each write, at the server's
 * expense; real spectators are on other machines, and cost it no such thing.
 */
async function awake(sleeps, work) {
  let isWorking = !sleeps;
  const spin = () => isWorking && setImmediate(spin);
  spin();
  const value = await work();
  isWorking = false;
  return value;
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ command, ...options }) => {
  if (command === 'stop') isStopping = true;
  else process.send({ value: await awake(options.sleeps, () => COMMANDS[command](options)) });
});
