import { join } from 'node:path';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import { readLevelAt } from '@mazecast/server/levels/disk';
import type { Level } from '@mazecast/shared/engine/level';

export async function readClassic(): Promise<Level | undefined> {
  return (await readLevelAt(join(SHIPPED_LEVELS, 'classic'))).level;
}
