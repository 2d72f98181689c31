import { expect } from 'chai';
import { TestServer } from '../../cli/testing/test-server.js';
import { connect } from '../../client/sdk/index.js';
import { liftedQuotas } from '../../server/basics/limits.js';
import { startServer } from '../../server/main/server.js';
import { MemoryStore } from '../../server/store/memory.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { drawLevel } from '../../shared/index.js';
import { afterTest } from './cleanup.js';
import { HUGE_MAZE, PEN_MAZE, SAFE_MAZE, TWO_FLOORS } from './levels.js';
import { PATIENCE } from './patience.js';

const LEVELS = { safe: SAFE_MAZE, pen: PEN_MAZE, tower: TWO_FLOORS };

/** The public kit's server, with a few small levels and any of `startServer`'s options. It lasts for one test. */
export async function serve({
  levels = {},
  huge = false,
  seed = 'test',
  rateLimit,
  ...tuning
} = {}) {
  const all = { ...LEVELS, ...(huge && { huge: HUGE_MAZE }), ...levels };
  const running = await startServer({
    gameSet: SHIPPED_GAMES,
    port: 0,
    store: new MemoryStore(),
    levels: Object.entries(all).map(([name, drawing]) => drawLevel(drawing, name)),
    fixedSeed: seed ?? undefined,
    quotas: rateLimit ? undefined : liftedQuotas(),
    ...tuning,
  });
  const server = Object.assign(new TestServer(running, PATIENCE), { parts: running.parts });
  afterTest(() => server.close());
  return server;
}

/** A raw socket that has sent `request`, and read its `joined` and first board. */
export async function joinRaw(server, request, options) {
  const socket = await server.socket(options);
  const joined = await socket.ask(request);
  expect(joined, JSON.stringify(joined)).to.include({ type: 'joined' });
  return Object.assign(socket, { joined, game: joined.game, first: await socket.next('board') });
}

export const startRaw = (server, level, more) => joinRaw(server, { type: 'start', level, ...more });
export const watchRaw = (server, game, more) => joinRaw(server, { type: 'watch', game, ...more });
export const move = (key, seq) => ({ type: 'move', key, seq });

/** Plays `count` waits in one write. Settles with the last board. */
export async function burst(player, count, key = 'f') {
  player.send(...range(count).map(() => move(key)));
  return (await player.drain()).findLast(({ type }) => type === 'board');
}

/** A client of the SDK at any address. It lasts for one test. */
export function connectTo(url, options) {
  const client = connect(url, { ...PATIENCE, ...options });
  afterTest(() => client.close());
  return client;
}

/** Collects the boards that a session gets from now on. */
export function boardsOf(session) {
  const boards = [];
  session.on('board', (board) => boards.push(board));
  return boards;
}

/** The server's end of a player's socket. */
export const playerConnection = (server, id) =>
  server.parts.games.use(id, (live) => live.player.connection);

export async function rejection(promise) {
  return promise.then(
    () => expect.fail('Expected a rejection.'),
    (error) => error,
  );
}

export async function http(url, { key, json, ...init } = {}) {
  const headers = { ...(key && { authorization: `Bearer ${key}` }), ...init.headers };
  const response = await fetch(url, {
    ...(json !== undefined && { method: 'POST', body: JSON.stringify(json) }),
    ...init,
    headers,
  });
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json');
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: isJson ? JSON.parse(text) : undefined,
  };
}

export async function metric(server, name) {
  const { text } = await http(`${server.url}/metrics`);
  return Number(
    text
      .split('\n')
      .find((line) => line.startsWith(`${name} `))
      ?.split(' ')[1] ?? 0,
  );
}

/** For the few conditions that announce themselves by no event. */
export async function until(check) {
  for (const deadline = Date.now() + PATIENCE.timeoutMs; Date.now() < deadline;) {
    const value = await check();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  throw new Error(`Never true: ${check}`);
}

export const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);
