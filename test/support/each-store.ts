import { RedisStore } from '../../server/store/redis/redis-store.js';
import { SqliteStore } from '../../server/store/sqlite/sqlite-store.js';
import { folderWith } from './cleanup.js';
import { bytesIn } from './disk.js';
import { needsRedis, startRedis } from './redis.js';

/** Runs a suite on SQLite and on Redis. It gets `place`, which gives a function that opens the same data again and again. */
export function onEachStore(title, suite) {
  describe(`${title}, in SQLite`, () =>
    suite(() => {
      const data = folderWith();
      return Object.assign(() => new SqliteStore(data), { bytes: () => bytesIn(data) });
    }));

  describe(`${title}, in Redis`, () => {
    needsRedis();
    suite(async () => {
      const redis = await startRedis({ args: ['--appendfsync', 'no'] });
      const bytes = async () =>
        Number(/used_memory_dataset:(\d+)/.exec(await redis.call('INFO', 'memory'))[1]);
      return Object.assign(() => RedisStore.open(redis.url), { bytes });
    });
  });
}
