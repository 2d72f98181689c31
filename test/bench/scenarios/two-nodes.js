import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import {
  alternate,
  awaitOdds,
  enter,
  measure,
  scratchFolder,
  startLoad,
  startServer,
  stopLater,
} from '../contenders.js';
import { printTable, spread } from '../report.js';

async function startRedis(fsync) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const [{ port }, folder] = [probe.address(), scratchFolder()];
  await new Promise((resolve) => probe.close(resolve));
  const settings = [
    '--port',
    port,
    '--bind',
    '127.0.0.1',
    '--dir',
    folder.path,
    '--save',
    '',
    '--appendonly',
    'yes',
    '--appendfsync',
    fsync,
  ];
  stopLater(spawn('redis-server', settings.map(String), { stdio: 'ignore' }), folder.remove);
  const client = new Redis(port, '127.0.0.1').on('error', () => undefined);
  await client.ping();
  return { url: `redis://127.0.0.1:${port}`, client };
}

async function countersOf({ client }) {
  const info = await client.info('everything');
  const sum = (pattern) =>
    [...info.matchAll(pattern)].reduce((total, [, value]) => total + Number(value), 0);
  return {
    sent: sum(/cmdstat_(?:eval\w*|xrange|zadd):calls=(\d+)/g),
    run: sum(/cmdstat_\w+:calls=(\d+)/g),
    cpu: 1e6 * sum(/used_cpu_(?:sys|user):([\d.]+)/g),
  };
}

/** The player is on one node, and the spectators on the other. */
async function enterPair(fsync) {
  const redis = await startRedis(fsync);
  const [server, other] = [
    await startServer('Mazecast', ['--redis', redis.url]),
    await startServer('Mazecast', ['--redis', redis.url]),
  ];
  await awaitOdds(other.url);
  const load = await startLoad('Mazecast', server.url, { watchUrl: other.url, spectators: 3 });
  return { name: `two nodes, ${fsync}`, server, load, redis };
}

export async function twoNodes({ size, rounds }) {
  console.log('\nTwo nodes: a player on one and 3 spectators on the other, a turn at a time');
  if (spawnSync('redis-server', ['--version']).error)
    return console.log('  Skipped: "apt install redis-server".');
  const entrants = [
    { ...(await enter('Mazecast', { spectators: 3 })), name: 'one node, SQLite' },
    await enterPair('everysec'),
    await enterPair('always'),
  ];
  const count = size(600);
  const results = await alternate(entrants, rounds(7), async (entrant) => {
    const before = entrant.redis && (await countersOf(entrant.redis));
    const figures = await measure(entrant, 'turns', { count, sleeps: true });
    const after = entrant.redis && (await countersOf(entrant.redis));
    const each = (field) => (after ? (after[field] - before[field]) / count : 0);
    return { ...figures, sent: each('sent'), run: each('run'), redisCpu: each('cpu') };
  });
  for (const { redis } of entrants) redis?.client.disconnect();
  printTable(results, {
    msPerTurn: 'ms/move',
    sent: 'commands sent/move',
    run: 'with those in scripts',
    redisCpu: 'Redis CPU µs/move',
  });
  const [alone, ...pairs] = Object.entries(results);
  for (const [name, figures] of pairs) {
    console.log(
      `  ms added by ${name}: ${spread(figures.map(({ msPerTurn }, round) => msPerTurn - alone[1][round].msPerTurn))}`,
    );
  }
}
