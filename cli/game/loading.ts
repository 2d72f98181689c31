import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { listOrNothing } from '@mazecast/runner/files/folder';
import { SHIPPED_LEVELS } from '@mazecast/server/basics/paths';
import { levelNameOf } from '@mazecast/server/levels/disk';
import { causeOf } from '@mazecast/shared/basics/errors';
import type { Rows } from '@mazecast/shared/engine/grid';
import { RulesFault, type Ruleset } from '@mazecast/shared/engine/ruleset';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { formatProblem } from '@mazecast/shared/levels/problem';
import { readFiles } from '@mazecast/shared/levels/read-level';
import { importModule } from '@mazecast/shared/own/load';
import { Rules } from '@mazecast/shared/own/rules';
import { rulesetOf } from '@mazecast/shared/own/ruleset';
import { Failure } from '../failure.js';
import { readBytes, readText } from '../files.js';
import { checkShape } from './shape.js';
import { GameSource } from './source.js';
import { inTime, tryOut } from './try-out.js';

/** The referee plays so many, and loading tries them. */
const MOST_REFEREED = 6;

/** `given` is a game's folder, or its game.js. It fails with the game's mistakes. */
export async function withOwnGame(gameSet: GameSet, given: string): Promise<GameSet> {
  const folder = basename(given) === 'game.js' ? dirname(given) : given;
  const file = join(folder, 'game.js');
  if (!existsSync(file))
    throw new Failure(
      `There is no ${file}. --game needs the folder of a game, as "mazecast new game" writes it.`,
    );
  try {
    const source = new GameSource(await readText(file));
    const rules = new Rules(checkShape(await exportOf(source), gameSet));
    const { version, hasChance } = source;
    const levelFolder = join(folder, 'levels');
    const all = await readLevels(
      rulesetOf(rules, { version, hasChance, levels: [] }),
      levelFolder,
      gameSet,
    );
    const levels = all.slice(0, MOST_REFEREED);
    inTime(() => tryOut(rules, levels));
    return await gameSet.with(
      [source.moduleUrl({ version, hasChance, levels })],
      [resolve(levelFolder)],
    );
  } catch (error) {
    if (!(error instanceof RulesFault)) throw error;
    throw new Failure(error.message.replace(/^/gm, `${file}: `));
  }
}

async function exportOf(source: GameSource): Promise<unknown> {
  try {
    return ((await importModule(source.moduleUrl())) as { default?: unknown }).default;
  } catch (error) {
    const line =
      error instanceof SyntaxError
        ? source.lineOfSyntaxError()
        : /game\.js:(\d+)/.exec((error as Error).stack ?? '')?.[1];
    throw new RulesFault(
      `It cannot be loaded${line ? `, on line ${line}` : ''}: ${causeOf(error)}`,
    );
  }
}

function levelFilesIn(folder: string): string[] {
  const names = listOrNothing(folder).map(({ name }) => name);
  return names
    .filter((name) => /^(?!readme|notes?\b|[.~]).*\.txt$/i.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

async function readLevels(
  ruleset: Ruleset,
  folder: string,
  { levelFolders }: GameSet,
): Promise<Rows[]> {
  const names = levelFilesIn(folder);
  if (names.length === 0)
    throw new Failure(`${folder} has no level. Draw one there, in a file such as first.txt.`);
  const taken = [SHIPPED_LEVELS, ...levelFolders].flatMap((each) =>
    listOrNothing(each).map(({ name }) => levelNameOf(name).toLowerCase()),
  );
  const levels: Rows[] = [];
  for (const name of names) {
    const path = join(folder, name);
    if (taken.includes(levelNameOf(name).toLowerCase()))
      throw new Failure(
        `${path}: Another game has a level called "${levelNameOf(name)}". Rename this one.`,
      );
    const content = await readBytes(path);
    const { level, errors } = inTime(() => readFiles([ruleset], name, [{ name, content }]));
    if (!level)
      throw new Failure(errors.map((error) => formatProblem({ ...error, file: path })).join('\n'));
    levels.push(...level.floors);
  }
  return levels;
}
