import { backUp } from '@mazecast/server/store/sqlite-file';
import { say } from '../terminal/text.js';

export function run(target: string, { data }: { data: string }): void {
  backUp(data, target);
  say(`Copied ${data} to ${target}. To use the copy: mazecast serve --data ${target}`);
}
