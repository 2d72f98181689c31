import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { connect } from '../../dist/client/sdk/index.js';
import { calmSeed } from './game.js';

const here = (path) => new URL(path, import.meta.url);
const SEED = calmSeed(12_000);

const SERVE = ['serve', '--port', '0', '--no-rate-limit', '--log-level', 'error'];

/** Each one's server, its arguments, and the protocol that it speaks. */
export const CONTENDERS = {
  Mazecast: ['../../cli/mazecast.js', SERVE, 'mazecast'],
  floor: ['peers/ws.js', ['floor'], 'ws'],
  'Mazecast, as the page': ['../../cli/mazecast.js', SERVE, 'page'],
  'plain ws': ['peers/ws.js', ['plain'], 'ws'],
  'corked ws': ['peers/ws.js', ['corked'], 'ws'],
  Bun: ['peers/bun.js', [], 'ws'],
  'Socket.IO': ['peers/socket-io.js', [], 'socketIo'],
  Colyseus: ['peers/colyseus.js', [], 'colyseus'],
  'boardgame.io': ['peers/boardgame-io.js', [], 'boardgame'],
};

/** These take part in the poor link alone. */
const WALKERS = {
  'walking ws': ['peers/walkers.js', ['plainWs']],
  'Colyseus state': ['peers/walkers.js', ['colyseusState']],
};

const UNDER_BUN = {
  execPath: fileURLToPath(here('node_modules/.bin/bun')),
  execArgv: [`--preload=${fileURLToPath(here('probe.js'))}`],
};

const running = [];

export function stopLater(child, afterwards) {
  running.push({ child, exited: once(child, 'exit'), afterwards });
  return child;
}

/** Load clients first, since to them a closed connection is a failure. */
export async function stopAll() {
  for (const { child, exited, afterwards } of running.splice(0).reverse()) {
    child.kill('SIGKILL');
    await exited;
    afterwards?.();
  }
}

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'mazecast-bench-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

function commanding(child) {
  const died = once(child, 'exit').then(([status]) => ({
    died: `${child.spawnargs.join(' ')} exited with ${status}.`,
  }));
  return async (command, options) => {
    child.send({ command, ...options });
    const answer = await Promise.race([once(child, 'message').then(([message]) => message), died]);
    if (answer.died) throw new Error(answer.died);
    return answer.value;
  };
}

export async function startServer(name, moreArgs = [], { hasLimits = false } = {}) {
  const [path, usual] = CONTENDERS[name] ?? WALKERS[name];
  const args = usual.filter((arg) => !hasLimits || arg !== '--no-rate-limit');
  const data = scratchFolder();
  const profiling =
    process.env.BENCH_PROFILE && name.startsWith('Mazecast')
      ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILE}`]
      : [];
  const child = fork(here(path), [...args, ...moreArgs], {
    execArgv: ['--expose-gc', `--import=${here('probe.js')}`, ...profiling],
    env: { ...process.env, NODE_ENV: 'production', MAZECAST_DATA: data.path },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    ...(name === 'Bun' && UNDER_BUN),
  });
  // A profile is written only on an orderly exit.
  if (profiling.length > 0) child.kill = () => child.disconnect();
  stopLater(child, data.remove);
  const [url] = /http\S+/.exec(
    await once(child.stdout, 'data', { signal: AbortSignal.timeout(30_000) }),
  );
  const shutDown = () => (process.kill(child.pid, 'SIGTERM'), once(child, 'exit'));
  return { url, ask: commanding(child), shutDown };
}

/** A load client in its own process, with games open on `url`. */
export async function startLoad(name, url, shape) {
  const child = stopLater(fork(here('load/main.js'), [CONTENDERS[name][2]], { execArgv: [] }));
  const ask = commanding(child);
  const id = shape && (await ask('open', { url, seed: SEED, sleeps: true, ...shape }));
  return { ask, id, stop: () => child.send({ command: 'stop' }) };
}

/** The process of a client that makes trouble. Gives the function that commands it. */
export function startTroubles() {
  return commanding(stopLater(fork(here('load/troubles.js'), [], { execArgv: [] })));
}

/** Spectators get the odds with every board. Solving them happens once, and is timed by itself. */
export async function awaitOdds(url) {
  const client = connect(url, { timeoutMs: 60_000 });
  const spectator = await client.watch((await client.start('classic')).id);
  await spectator.waitFor('odds', ({ chance }) => chance !== null);
  client.close();
}

export async function enter(name, shape) {
  const server = await startServer(name);
  if (name.startsWith('Mazecast')) await awaitOdds(server.url);
  return { name, server, load: await startLoad(name, server.url, shape) };
}

/** Runs a command of the load client, and adds the server's CPU time, in microseconds for each board. */
export async function measure({ server, load }, command, options) {
  const before = await server.ask('cpu');
  const figures = await load.ask(command, options);
  return { ...figures, cpu: ((await server.ask('cpu')).cpu - before.cpu) / figures.boards };
}

/** Takes the contenders in turns, starting each round with another. The first round only warms up. */
export async function alternate(entrants, rounds, run) {
  const results = Object.fromEntries(entrants.map(({ name }) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (let place = 0; place < entrants.length; place++) {
      const entrant = entrants[(round + place) % entrants.length];
      const figures = await run(entrant, round === 0);
      if (round > 0) results[entrant.name].push(figures);
    }
  }
  return results;
}
