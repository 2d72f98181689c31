// The mazecast command, with the games of the module at GAME_MODULE too.
import { pathToFileURL } from 'node:url';
import { runCommand } from '../../dist/cli/run-command.js';
import { SHIPPED_GAMES } from '../../dist/shared/games/shipped.js';

await runCommand(await SHIPPED_GAMES.with([pathToFileURL(process.env.GAME_MODULE).href]));
