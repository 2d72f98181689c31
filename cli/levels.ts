import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Client } from '@mazecast/client';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import { levelNameOf, readLevelAt } from '@mazecast/server/levels/disk';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { writeLevel } from '@mazecast/shared/games/levels';
import { choicesIn, type OptionChoices } from '@mazecast/shared/games/options';
import type { LevelReading } from '@mazecast/shared/levels/read-level';
import { judgeReading } from '@mazecast/shared/levels/report';
import { Failure } from './failure.js';
import { describeProblem, printProblems } from './terminal/problems.js';

/** By name: the paths of the levels that come with the games. Those of a game of one's own are first. */
function shippedLevels({ levelFolders }: GameSet): Map<string, string> {
  const pathsIn = (folder: string) =>
    readdirSync(folder)
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
      .map((name) => [levelNameOf(name), join(folder, name)] as const);
  return new Map([
    ...levelFolders.flatMap(pathsIn).filter(([, path]) => /\.txt$/i.test(path)),
    ...pathsIn(SHIPPED_LEVELS),
  ]);
}

export function firstLevel(gameSet: GameSet): string {
  return (
    (gameSet.levelFolders.length > 0 ? [...shippedLevels(gameSet).keys()][0] : undefined) ??
    'classic'
  );
}

/** A path on disk wins over a shipped level of the same name. */
export function pathOfLevel(gameSet: GameSet, nameOrPath: string): string {
  return (
    (existsSync(nameOrPath) ? undefined : shippedLevels(gameSet).get(nameOrPath)) ?? nameOrPath
  );
}

/** Undefined unless `path` is the folder of a game that is loaded, or of its levels. */
export function levelsOfGameAt(gameSet: GameSet, path: string): string[] | undefined {
  const folder = gameSet.levelFolders.find((each) => [each, dirname(each)].includes(resolve(path)));
  return folder === undefined
    ? undefined
    : [...shippedLevels(gameSet)].flatMap(([name, each]) => (dirname(each) === folder ? name : []));
}

/** A shipped level has the handout's letters, whatever the course's are. */
export function readNamedLevel(gameSet: GameSet, nameOrPath: string): Promise<LevelReading> {
  const path = pathOfLevel(gameSet, nameOrPath);
  return readLevelAt(path === nameOrPath ? gameSet : gameSet.withEditions({}), path);
}

/** For a path in which no level was found. */
export function refuseGameFolder(path: string): void {
  if (existsSync(join(path, 'game.js')))
    throw new Failure(`${path} is a game, and no level. Add --game ${path}`);
}

/** Prints the level's warnings, and fails with its errors. */
export async function loadLevel(gameSet: GameSet, nameOrPath: string): Promise<Level> {
  if (!existsSync(pathOfLevel(gameSet, nameOrPath))) {
    const shipped = [...shippedLevels(gameSet).keys()].join(', ');
    throw new Failure(
      `There is no file, folder or level called "${nameOrPath}". The levels are: ${shipped}.`,
    );
  }
  const reading = await readNamedLevel(gameSet, nameOrPath);
  const { level, errors } = reading;
  if (!level) refuseGameFolder(nameOrPath);
  if (!level) throw new Failure(errors.map((error) => describeProblem(error, 'error')).join('\n'));
  printProblems([], judgeReading(gameSet.findForLevels(level.ruleset), reading).warnings);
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
  const upload = {
    name: name.slice(0, 64) || undefined,
    files: writeLevel(gameSet.withEditions({}), level),
    editions: {},
  };
  return (await api.upload(upload, { timeoutMs: 60_000 })).id;
}

/** What the flags ask for, and the course file where they say nothing. */
export function choicesFor(
  gameSet: GameSet,
  flags: OptionChoices,
  { ruleset }: { readonly ruleset: string },
): OptionChoices {
  return choicesIn(gameSet, flags, gameSet.editions[ruleset]);
}
