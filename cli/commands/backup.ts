import { importSqlite } from '../import-sqlite.js';
import { say } from '../terminal/text.js';

export async function run(target: string, { data }: { data: string }): Promise<void> {
  const { backUp } = await importSqlite(() => import('@mazecast/server/store/sqlite-file'));
  backUp(data, target);
  say(`Copied ${data} to ${target}. To use the copy: mazecast serve --data ${target}`);
}
