import { Redis } from 'ioredis';
import { afterTest, folderWith } from './cleanup.js';
import { findProgram, freePort, launch, needs } from './programs.js';

const REDIS = findProgram('redis-server', 'valkey-server');

export function needsRedis() {
  needs(REDIS, 'These tests need Redis: "apt install redis-server".');
}

/** A Redis of the test's own, which writes every change to disk before it answers, unless it starts from a `snapshot`. */
export async function startRedis({ args = [], tls, snapshot } = {}) {
  const [port, dir] = [await freePort(), folderWith(snapshot && { 'dump.rdb': snapshot })];
  const listening = tls
    ? [
        '--port',
        0,
        '--tls-port',
        port,
        '--tls-cert-file',
        tls.cert,
        '--tls-key-file',
        tls.key,
        '--tls-auth-clients',
        'no',
      ]
    : ['--port', port];
  const settings = [
    ...listening,
    '--bind',
    '127.0.0.1',
    '--dir',
    dir,
    '--save',
    '',
    '--appendonly',
    snapshot ? 'no' : 'yes',
    '--appendfsync',
    'always',
    ...args,
  ];
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start() {
      redis.process = launch(REDIS, settings.map(String));
      await redis.process.says(/Ready to accept connections/);
    },
    /** Runs one command over a connection of its own. */
    async call(...command) {
      const client = new Redis(port, '127.0.0.1');
      afterTest(() => client.disconnect());
      return client.call(...command).finally(() => client.disconnect());
    },
  };
  await redis.start();
  return redis;
}
