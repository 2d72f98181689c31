import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { StoreAway } from '@mazecast/server/basics/failures';
import { copyStore } from '@mazecast/server/store/copy';
import { RedisStore } from '@mazecast/server/store/redis/redis-store';
import { checkSqliteLoads } from '@mazecast/server/store/sqlite/platform';
import { counted } from '@mazecast/shared/basics/text';
import { Failure } from '../failure.js';
import { complain, say } from '../terminal/text.js';
import { upgradeProgress } from '../upgrade-progress.js';

export async function run({ data, redis }: { data: string; redis: string }): Promise<void> {
  checkSqliteLoads();
  const { SqliteStore } = await import('@mazecast/server/store/sqlite/sqlite-store');
  const { DATABASE_FILE } = await import('@mazecast/server/store/sqlite/file');
  if (!existsSync(join(data, DATABASE_FILE)))
    throw new Failure(`There is no Mazecast data in ${data}.`);
  const source = new SqliteStore(data, upgradeProgress(complain));
  let target: RedisStore | undefined;
  try {
    target = await RedisStore.open(redis, upgradeProgress(complain));
    for (const warning of target.warnings) complain(warning);
    const { copied, clashes } = await copyStore(source, target);
    say(`Redis now has ${counted(copied, 'record')} of games, classes and levels from ${data}.`);
    if (clashes.length > 0)
      throw new Failure(
        `Redis already had something else under these names, and keeps it: ${clashes.join(', ')}`,
      );
  } catch (error) {
    throw error instanceof StoreAway
      ? new Failure(`The copy stopped: ${error.message}. Run it again to finish.`)
      : error;
  } finally {
    await Promise.all([source.close(), target?.close()]);
  }
}
