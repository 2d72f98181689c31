import { resolve } from 'node:path';
import type { OwnSettings } from '@mazecast/runner/service/own-runner';
import { readRelease } from '@mazecast/server/basics/release';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { readClassic } from './classic.js';

/** No program may see the `hidden` folders. */
export async function runnerSettings(
  gameSet: GameSet,
  hidden: readonly string[],
  checks?: number,
): Promise<OwnSettings> {
  return {
    gameModules: gameSet.modules,
    release: readRelease(),
    classic: await readClassic(gameSet),
    hidden: hidden.map((folder) => resolve(folder)),
    checks,
  };
}
