import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listOrNothing } from '@mazecast/runner/files/folder';

/** `contest`, `contest-2` and so on, so that next week's contest leaves this week's results alone. */
export function freshContestFolder(): string {
  let folder = 'contest';
  for (let number = 2; listOrNothing(folder).length > 0; number++) folder = `contest-${number}`;
  return folder;
}

/** A contest that was interrupted has left replays, but no tables. */
export function isContestFolder(path: string): boolean {
  const hasResults = ['ranking.csv', 'replays'].some((name) => existsSync(join(path, name)));
  return hasResults && /^contest(-\d+)?$/.test(basename(path));
}
