import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readLevelAt } from '../server/levels/disk.js';
import { SHIPPED_LEVELS } from '../server/paths.js';
import type { Level } from '../shared/engine/level.js';
import { formatProblem } from '../shared/text/problem.js';
import { Failure } from './failure.js';
import { complain } from './terminal/text.js';

/** A path on disk wins over a shipped level of the same name. */
export function pathOfLevel(nameOrPath: string): string {
  const isShipped = !existsSync(nameOrPath) && readdirSync(SHIPPED_LEVELS).includes(nameOrPath);
  return isShipped ? join(SHIPPED_LEVELS, nameOrPath) : nameOrPath;
}

/** Prints the level's warnings, and fails with its errors. */
export async function loadLevel(nameOrPath: string): Promise<Level> {
  const path = pathOfLevel(nameOrPath);
  if (!existsSync(path)) {
    const shipped = readdirSync(SHIPPED_LEVELS).join(', ');
    throw new Failure(
      `There is no file, folder or level called "${nameOrPath}". The levels are: ${shipped}.`,
    );
  }
  const { level, errors, warnings } = await readLevelAt(path);
  if (!level) throw new Failure(errors.map(formatProblem).join('\n'));
  for (const warning of warnings) complain(formatProblem(warning));
  return level;
}
