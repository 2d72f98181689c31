// The mazecast command, with the games of the module at GAME_MODULE too.
import { readFileSync } from 'node:fs';
import { runCommand } from '../../dist/cli/run-command.js';
import { moduleWith } from '../../dist/shared/games/game-set.js';
import { SHIPPED_GAMES } from '../../dist/shared/games/shipped.js';

await runCommand(
  await SHIPPED_GAMES.with([moduleWith(readFileSync(process.env.GAME_MODULE, 'utf8'))]),
);
