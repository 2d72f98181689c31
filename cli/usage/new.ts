import { Argument, Option, type Command } from 'commander';
import { DIFFICULTIES } from '@mazecast/shared/engine/generator';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples, size, wholeNumber } from './arguments.js';
import { courseOption, lazilyInCourse } from './common.js';

/** Each has a folder in `examples/starters`. */
const LANGUAGES = ['java', 'cpp', 'python'];

export function addNew(gameSet: GameSet, program: Command): void {
  const generated = gameSet.rulesets.filter(({ generator }) => generator).map(({ id }) => id);
  program
    .command('new')
    .description('generate a level, or the start of a bot or a game, as ordinary files')
    .addArgument(
      new Argument('<what>', 'a level of this game, a bot, or a game of your own').choices([
        ...generated,
        'bot',
        'game',
      ]),
    )
    .option('--size <size>', 'rows by columns, walls included, as in 11x21', size)
    .option('--floors <number>', 'for a dungeon (default: 3)', wholeNumber(1))
    .addOption(
      new Option('--difficulty <level>', 'how hard').choices(DIFFICULTIES).default('normal'),
    )
    .option('--seed <text>', 'the same seed gives the same level')
    .addOption(
      new Option('--language <name>', 'for a bot')
        .choices(LANGUAGES)
        .conflicts(['size', 'floors', 'difficulty', 'seed']),
    )
    .option('-o, --out <dir>', 'the folder to write (default: GAME-SEED, LANGUAGE-bot or my-game)')
    .addOption(courseOption())
    .addHelpText(
      'after',
      examples(
        'new dragon',
        'new wombat --size 15x31 --floors 4 --out my-dungeon',
        'new bot --language java',
        'new game --out my-game',
      ),
    )
    .action(lazilyInCourse(gameSet, () => import('../commands/new.js')));
}
