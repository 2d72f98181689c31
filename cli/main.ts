import { SHIPPED_GAMES } from '@mazecast/shared/games/shipped';
import { runCommand } from './run-command.js';

await runCommand(SHIPPED_GAMES);
