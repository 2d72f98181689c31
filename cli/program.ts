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

export function createProgram(gameSet: GameSet): Command {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
    version: string;
  };
  const program = new Command('mazecast')
    .description('One player walks an ASCII maze while others watch live.')
    .version(version)
    .exitOverride()
    .addHelpText('after', examples('serve', 'play classic'));
  addPlaying(gameSet, program);
  addLevels(gameSet, program);
  addNew(gameSet, program);
  addMarking(gameSet, program);
  addTesting(gameSet, program);
  addBots(gameSet, program);
  addServing(gameSet, program);
  return program;
}
