import { join } from 'node:path';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import { readLevelAt } from '@mazecast/server/levels/disk';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';

export async function readClassic(gameSet: GameSet): Promise<Level | undefined> {
  return (await readLevelAt(gameSet.withEditions({}), join(SHIPPED_LEVELS, 'classic'))).level;
}
