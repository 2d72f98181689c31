import { checkSqliteLoads } from '@mazecast/server/store/sqlite/platform';
import { say } from '../terminal/text.js';

export async function run(target: string, { data }: { data: string }): Promise<void> {
  checkSqliteLoads();
  const { backUp } = await import('@mazecast/server/store/sqlite/file');
  backUp(data, target);
  say(`Copied ${data} to ${target}. To use the copy: mazecast serve --data ${target}`);
}
