import { Argument, Option } from 'commander';
import type { Command } from 'commander';
import { DIFFICULTIES } from '@mazecast/shared/engine/generator';
import { RULESETS } from '@mazecast/shared/games/rulesets';
import { examples, size, wholeNumber } from './arguments.js';
import { lazily } from './common.js';

export function addNew(program: Command): void {
  const generated = RULESETS.filter(({ generator }) => generator).map(({ id }) => id);
  program
    .command('new')
    .description('generate a level as ordinary files')
    .addArgument(new Argument('<game>').choices(generated))
    .option('--size <size>', 'rows by columns, walls included, as in 11x21', size)
    .option('--floors <number>', 'for a dungeon (default: 3)', wholeNumber(1))
    .addOption(
      new Option('--difficulty <level>', 'how hard').choices(DIFFICULTIES).default('normal'),
    )
    .option('--seed <text>', 'the same seed gives the same level')
    .option('-o, --out <dir>', 'the folder to write (default: GAME-SEED)')
    .addHelpText(
      'after',
      examples('new dragon', 'new wombat --size 15x31 --floors 4 --out my-dungeon'),
    )
    .action(lazily(() => import('../commands/new.js')));
}
