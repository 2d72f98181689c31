import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@mazecast/client';
import { readLevelAt } from '@mazecast/server/levels/disk';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import type { Level } from '@mazecast/shared/engine/level';
import { judgeLevel } from '@mazecast/shared/levels/report';
import { writeLevel } from '@mazecast/shared/levels/write-level';
import { Failure } from './failure.js';
import { describeProblem, printProblems } from './terminal/problems.js';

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
  const reading = await readLevelAt(path);
  const { level, errors } = reading;
  if (!level) throw new Failure(errors.map((error) => describeProblem(error, 'error')).join('\n'));
  printProblems([], judgeLevel(reading).warnings);
  return level;
}

/** What the server calls a level, and how many floors it has. A path on disk is uploaded first. */
export async function levelOnServer(
  { api }: Client,
  nameOrPath: string,
): Promise<{ id: string; floors: number }> {
  const listed = (await api.levels()).levels.find(({ id }) => id === nameOrPath);
  if (listed || !existsSync(nameOrPath))
    return listed ?? { id: nameOrPath, floors: (await api.level(nameOrPath)).floors.length };
  const level = await loadLevel(nameOrPath);
  const { id } = await api.upload(
    { name: level.name.slice(0, 64) || undefined, files: writeLevel(level) },
    { timeoutMs: 60_000 },
  );
  return { id, floors: level.floors.length };
}
