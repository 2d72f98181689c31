// A key is held down before one spectator, whose link is that of a phone at the edge of a cell.
import { once } from 'node:events';
import { connect as connectTcp, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { Line } from '../../../dist/cli/testing/index.js';
import { connect } from '../../../dist/client/sdk/index.js';
import { awaitOdds, startServer, stopAll } from '../contenders.js';
import { walk, WALK } from '../game.js';
import { atMost, column, median, printTable } from '../report.js';

const DELAY_MS = 300;
const HERTZ = 30;

/** Each joins a player and a spectator, calls `saw` with the spectator's turns, and gives `move` and `close`. */
const mazecast = (options) => async (url, farUrl, saw) => {
  await awaitOdds(url);
  const [near, far] = [connect(url), connect(farUrl, options)];
  const player = await near.start({ level: 'classic', seed: walk().seed });
  (await far.watch(player.id)).on('board', ({ turn }) => saw(turn));
  return { move: (key) => player.move(key), close: () => [near, far].map((each) => each.close()) };
};

async function plainWs(url, farUrl, saw) {
  const sockets = [url, farUrl].map((each) => new WebSocket(each.replace('http', 'ws')));
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  sockets[1].on('message', (text) => saw(JSON.parse(text).turn));
  return {
    move: (key) => sockets[0].send(key),
    close: () => sockets.map((each) => each.terminate()),
  };
}

async function colyseus(url, farUrl, saw) {
  const { Client } = await import('colyseus.js');
  const player = await new Client(url).joinOrCreate('game');
  const spectator = await new Client(farUrl).joinOrCreate('game');
  await new Promise((resolve) => spectator.onStateChange.once(resolve));
  spectator.onStateChange(({ turn }) => saw(turn));
  return {
    move: () => player.send('move'),
    close: () => [player, spectator].map((each) => each.leave(false)),
  };
}

const ENTRANTS = {
  'Mazecast, as the page': ['Mazecast', mazecast({ keepUp: true })],
  'Mazecast, over HTTP': ['Mazecast', mazecast({ keepUp: true, transport: 'http' })],
  'plain ws': ['walking ws', plainWs],
  'Colyseus state': ['Colyseus state', colyseus],
};

export async function poorLink({ size, rounds }) {
  // On the second, Mazecast must skip turns, and plain ws would take a minute.
  for (const [rate, names] of [
    [6000, Object.keys(ENTRANTS)],
    [3000, ['Mazecast, as the page', 'Colyseus state']],
  ]) {
    console.log(
      `\nPoor link: ${HERTZ} moves a second, ${rate} bytes a second, ${DELAY_MS} ms each way`,
    );
    const results = Object.fromEntries(names.map((name) => [name, []]));
    for (let round = 0; round < rounds(3); round++)
      for (const name of names) results[name].push(await holdKey(name, rate, size(WALK.length)));
    printTable(results, {
      median: 'median delay ms',
      worst: 'worst ms',
      seen: 'turns seen',
      bytes: 'bytes a move',
    });
    atMost("Mazecast's worst delay, ms", column(results[names[0]], 'worst'), 2000);
  }
}

/** A move's delay runs until the spectator has its board, or a later one. */
async function holdKey(name, rate, moves) {
  const [serverName, join] = ENTRANTS[name];
  const { url } = await startServer(serverName);
  const meter = await startMeter(url);
  const line = await Line.to(meter.url, { delayMs: DELAY_MS });
  line.throttle(rate);
  const [sentAt, delays] = [[], []];
  let [seen, finish] = [0];
  const finished = new Promise((resolve) => (finish = resolve));
  const game = await join(url, line.url, (turn) => {
    seen++;
    while (delays.length < turn) delays.push(performance.now() - sentAt[delays.length]);
    if (turn === moves) finish();
  });
  const [startedAt, bytesBefore] = [performance.now(), meter.bytes];
  for (const key of WALK.slice(0, moves)) {
    await sleep(startedAt + (sentAt.length * 1000) / HERTZ - performance.now());
    sentAt.push(performance.now());
    await game.move(key);
  }
  await finished;
  const bytes = (meter.bytes - bytesBefore) / moves;
  game.close();
  await line.close();
  meter.close();
  await stopAll();
  return { median: median(delays), worst: Math.max(...delays), seen, bytes };
}

/** Counts all that the server sends, frames and headers included. */
async function startMeter(url) {
  const listener = createServer({ noDelay: true }, (near) => {
    const far = connectTcp({ port: new URL(url).port, host: '127.0.0.1', noDelay: true });
    far.on('data', ({ length }) => (meter.bytes += length));
    for (const socket of [near, far])
      socket.on('error', () => [near, far].map((each) => each.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const meter = {
    url: `http://127.0.0.1:${listener.address().port}`,
    bytes: 0,
    close: () => listener.close(),
  };
  return meter;
}
