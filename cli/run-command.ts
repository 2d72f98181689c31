import { delimiter } from 'node:path';
import { parseArgs } from 'node:util';
import { CommanderError, type Command } from 'commander';
import { MazecastError } from '@mazecast/client/errors';
import { SetupError } from '@mazecast/server/basics/failures';
import { codeOf } from '@mazecast/shared/basics/errors';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { Failure, REFUSED, WRONG_USAGE } from './failure.js';
import { createProgram } from './program.js';
import { complain } from './terminal/text.js';

const LAST_OUTPUT_MS = 200;

export async function runCommand(gameSet: GameSet): Promise<void> {
  // A reader such as `head` may stop early, and that is no fault.
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
    process.exit();
  });

  let program: Command | undefined;
  try {
    program = createProgram(await withNamedGames(gameSet));
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
    } else if (
      error instanceof Failure ||
      error instanceof SetupError ||
      error instanceof MazecastError
    ) {
      complain(error.message);
      process.exitCode = error instanceof Failure ? error.status : REFUSED;
    } else {
      throw error;
    }
  }
  // On Windows, each pseudo-terminal leaves a thread behind that would keep this process alive.
  if (process.platform === 'win32' && ['cast', 'bot'].includes(program?.args[0] ?? ''))
    setTimeout(() => process.exit(), LAST_OUTPUT_MS).unref();
}

/** The commands' choices and flags depend on the games, so `--game` is read before all else. */
async function withNamedGames(shipped: GameSet): Promise<GameSet> {
  const { values } = parseArgs({
    options: { game: { type: 'string', multiple: true } },
    strict: false,
  });
  const given = [values.game ?? process.env.MAZECAST_GAME?.split(delimiter) ?? []].flat();
  let gameSet = shipped;
  for (const folder of new Set(given))
    if (typeof folder === 'string' && folder !== '')
      gameSet = await (await import('./game/loading.js')).withOwnGame(gameSet, folder);
  return gameSet;
}
