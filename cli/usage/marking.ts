import { Argument, type Command } from 'commander';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples, list, wholeNumber } from './arguments.js';
import { courseOption, lazilyWith } from './common.js';

function addClassOptions(command: Command, purpose: string): Command {
  return command
    .option('--server <url>', 'the server (default: http://127.0.0.1:3000)')
    .option('--class <code>', `${purpose}; a class's link or your personal link will do`)
    .option('--name <name>', 'what others see');
}

export function addMarking(gameSet: GameSet, program: Command): void {
  const game = () =>
    new Argument('<game>', 'one of these, or one that --game loads').choices(
      gameSet.referees.map(({ ruleset }) => ruleset.id),
    );
  const referee = program
    .command('referee')
    .description("check a student's own program, in this folder, against every rule")
    .usage('[options] <game> [-- command...]')
    .addArgument(game())
    .argument('[command...]', 'how to run it; by default it is found and built')
    .option('--rule <id>', 'check only this rule', list)
    .addOption(courseOption())
    .option('--json', 'print the report as JSON')
    .option('--junit <file>', 'also write the report as JUnit XML')
    .option('--gradescope <file>', "also write it as Gradescope's results.json");
  addClassOptions(referee, 'also send the checklist to the instructor')
    .addHelpText(
      'after',
      examples('referee wombat', 'referee dragon --rule win -- java -cp out Project2 maze.txt'),
    )
    .action(lazilyWith(gameSet, () => import('../commands/referee.js')));

  const cast = program
    .command('cast')
    .description("run a student's own program here, while others watch it live")
    .usage('[options] <game> [-- command...]')
    .addArgument(game())
    .argument('[command...]', 'how to run it; by default it is found and built')
    .option('--level <path>', 'the level that it reads, if that is not in this folder')
    .addOption(courseOption());
  addClassOptions(cast, "show it on the instructor's wall")
    .addHelpText(
      'after',
      examples(
        'cast wombat',
        'cast dragon --server http://HOST:3000 --class K7MP4QD --name Ada -- java -cp out Project2',
      ),
    )
    .action(lazilyWith(gameSet, () => import('../commands/cast.js')));

  program
    .command('mark')
    .description('referee many hand-ins, and write their marks and a report')
    .addArgument(game())
    .argument('<path...>', "a course site's download, or a folder or an archive for each student")
    .option(
      '-o, --out <dir>',
      'the folder for the marks, which a second run adds to (default: marks, or none with --json)',
    )
    .addOption(courseOption())
    .option(
      '--jobs <number>',
      'how many at once (default: two more than there are cores)',
      wholeNumber(1, 256),
    )
    .option('--gradebook <file>', 'fill in a copy of this, as the course site has exported it')
    .option('--column <heading>', "the gradebook's column for the marks, where it has several")
    .option('--again <who>', 'referee again though nothing has changed: a name, an id, or "all"')
    .option('--json', 'print the reports as JSON')
    .addHelpText(
      'after',
      examples(
        'mark dragon hand-ins/* --out marks/',
        'mark dragon submissions.zip --gradebook grades.csv',
      ),
    )
    .action(lazilyWith(gameSet, () => import('../commands/mark.js')));
}
