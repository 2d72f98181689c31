// Mistakes on the command line that would otherwise give an error about something else.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { listOrNothing } from '@mazecast/runner/files/folder';
import { SOURCE_FILE } from '@mazecast/runner/languages/list';
import { readLevelAt } from '@mazecast/server/levels/disk';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Problem } from '@mazecast/shared/levels/problem';
import { Failure } from '../failure.js';

export async function refuseMistakenArguments(
  gameSet: GameSet,
  levels: readonly string[],
  programs: readonly string[],
): Promise<void> {
  for (const path of levels)
    if (holdsSource(path) && !(await holdsLevel(gameSet, path)))
      throw new Failure(
        `${path} is a program, and no level. Give one bot as --program ${path}, a command in quotes as --program "python3 bot.py", or the one folder that holds all the bots as --entrants.`,
      );
  const unknown = programs.find(isUnknownWord);
  if (unknown !== undefined)
    throw new Failure(`There is no file, folder or command called "${unknown}".`);
}

function holdsSource(path: string): boolean {
  const names = [path, ...listOrNothing(path).map(({ name }) => name)];
  return existsSync(path) && names.some((name) => SOURCE_FILE.test(name));
}

/** A level with mistakes in it is a level too, and gets its own errors. */
async function holdsLevel(gameSet: GameSet, path: string): Promise<boolean> {
  const { level, errors } = await readLevelAt(gameSet, path);
  const isMissing = ({ code }: Problem): boolean => code === 'no-level' || code === 'not-a-level';
  return level !== undefined || !errors.every(isMissing);
}

/** Anything but a single word is the shell's to judge. */
function isUnknownWord(program: string): boolean {
  if (process.platform === 'win32' || !/^[\p{L}\p{N}_./-]+$/u.test(program)) return false;
  if (existsSync(program)) return false;
  return spawnSync('/bin/sh', ['-c', 'command -v -- "$0"', program]).status !== 0;
}
