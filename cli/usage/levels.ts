import type { Command } from 'commander';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples } from './arguments.js';
import { addGameOptions, courseOption, lazilyInCourse } from './common.js';

export function addLevels(gameSet: GameSet, program: Command): void {
  const check = program
    .command('check')
    .description('check levels, and say whether and how quickly they can be won')
    .argument('<path...>', 'maze files, or folders or zips that hold a level')
    .option('--json', 'print the report as JSON; a list of them for several paths')
    .option('--strict', 'fail on warnings too')
    .option('--handout', 'fail on anything that the handout does not allow')
    .option('--odds', "also work out a maze's best chance of winning");
  addGameOptions(check, gameSet.rulesets)
    .addOption(courseOption())
    .addHelpText('after', examples('check maze.txt', 'check hand-ins/* --strict'))
    .action(lazilyInCourse(gameSet, () => import('../commands/check.js')));

  program
    .command('show')
    .description('print each floor of a level, as it is read')
    .argument('<path>', 'a name, a maze file, or a folder or zip that holds a level')
    .addOption(courseOption())
    .addHelpText('after', examples('show dungeon'))
    .action(lazilyInCourse(gameSet, () => import('../commands/show.js')));
}
