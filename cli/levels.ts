import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@mazecast/client';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import { readLevelAt } from '@mazecast/server/levels/disk';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { writeLevel } from '@mazecast/shared/games/levels';
import { judgeReading } from '@mazecast/shared/levels/report';
import { Failure } from './failure.js';
import { describeProblem, printProblems } from './terminal/problems.js';

/** A path on disk wins over a shipped level of the same name. */
export function pathOfLevel(nameOrPath: string): string {
  const isShipped = !existsSync(nameOrPath) && readdirSync(SHIPPED_LEVELS).includes(nameOrPath);
  return isShipped ? join(SHIPPED_LEVELS, nameOrPath) : nameOrPath;
}

/** Prints the level's warnings, and fails with its errors. */
export async function loadLevel(gameSet: GameSet, nameOrPath: string): Promise<Level> {
  const path = pathOfLevel(nameOrPath);
  if (!existsSync(path)) {
    const shipped = readdirSync(SHIPPED_LEVELS).join(', ');
    throw new Failure(
      `There is no file, folder or level called "${nameOrPath}". The levels are: ${shipped}.`,
    );
  }
  const reading = await readLevelAt(gameSet, path);
  const { level, errors } = reading;
  if (!level) throw new Failure(errors.map((error) => describeProblem(error, 'error')).join('\n'));
  printProblems([], judgeReading(gameSet.rulesetOf(level), reading).warnings);
  return level;
}

export interface LevelOnServer {
  readonly id: string;
  readonly ruleset: string;
  readonly floors: number;
}

/** A path on disk is uploaded first. */
export async function levelOnServer(
  gameSet: GameSet,
  client: Client,
  nameOrPath: string,
): Promise<LevelOnServer> {
  const { api } = client;
  const listed = (await api.levels()).levels.find(({ id }) => id === nameOrPath);
  if (listed) return listed;
  if (!existsSync(nameOrPath)) {
    const { ruleset, floors } = await api.level(nameOrPath);
    return { id: nameOrPath, ruleset, floors: floors.length };
  }
  const level = await loadLevel(gameSet, nameOrPath);
  const id = await uploadLevel(gameSet, client, level);
  return { id, ruleset: level.ruleset, floors: level.floors.length };
}

/** Gives its id on the server. */
export async function uploadLevel(
  gameSet: GameSet,
  { api }: Client,
  level: Level,
  name = level.name,
): Promise<string> {
  const upload = { name: name.slice(0, 64) || undefined, files: writeLevel(gameSet, level) };
  return (await api.upload(upload, { timeoutMs: 60_000 })).id;
}
