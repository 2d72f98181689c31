import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '@mazecast/server/basics/paths';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples } from './usage/arguments.js';
import { addBots } from './usage/bots.js';
import { addLevels } from './usage/levels.js';
import { addMarking } from './usage/marking.js';
import { addNew } from './usage/new.js';
import { addPlaying } from './usage/playing.js';
import { addServing } from './usage/serving.js';
import { addTesting } from './usage/testing.js';

const OWN_GAME = "For your instructor's own game, add --game with its folder.";
const WITHOUT_GAMES = ['watch', 'classes', 'backup', 'copy-to-redis'];

export function createProgram(gameSet: GameSet): Command {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
    version: string;
  };
  const program = new Command('mazecast')
    .description('One player walks an ASCII maze while others watch live.')
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) =>
        write(text.includes("for argument 'game'") ? `${text}${OWN_GAME}\n` : text),
    })
    .addHelpText('after', examples('serve', 'play classic'));
  addPlaying(gameSet, program);
  addLevels(gameSet, program);
  addNew(gameSet, program);
  addMarking(gameSet, program);
  addTesting(gameSet, program);
  addBots(gameSet, program);
  addServing(gameSet, program);
  for (const command of program.commands.filter((each) => !WITHOUT_GAMES.includes(each.name())))
    command.option(
      '--game <dir>',
      'load a game of your own from this folder; repeat it for more (env: MAZECAST_GAME)',
    );
  return program;
}
