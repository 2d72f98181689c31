import { Option, type Command } from 'commander';
import { PERFECT, strategiesOf, strongestStrategy } from '@mazecast/shared/bots/strategies';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { each, examples, percentage, wholeNumber } from './arguments.js';
import { addGameOptions, courseOption, lazilyInCourse } from './common.js';

export function addBots(gameSet: GameSet, program: Command): void {
  const strategies = new Set(
    gameSet.rulesets.flatMap((ruleset) => [...strategiesOf(ruleset).keys()]),
  );
  const strongest = [...new Set(gameSet.rulesets.map(strongestStrategy))].join(' or ');
  const bot = program
    .command('bot')
    .description('let bots play: one game to watch, many for a table, or a contest')
    .argument('[level...]', 'names, maze files or folders of floors (default: classic)')
    .addOption(
      new Option('--strategy <name>', `a built-in strategy (default: ${strongest})`).choices([
        ...strategies,
        PERFECT,
      ]),
    )
    .addOption(
      new Option(
        '--program <command>',
        'your own bot: a command, or its folder or source file; several make a contest',
      )
        .argParser(each)
        .conflicts('strategy'),
    )
    .addOption(
      new Option(
        '--entrants <dir>',
        'a contest of every folder, archive and source file in there',
      ).conflicts('strategy'),
    )
    .option('--name <name>', "the bot's name; in a contest, one for each --program", each)
    .option(
      '--move-time <ms>',
      "the program's time limit for each move",
      wholeNumber(1, 3_600_000),
      1000,
    )
    .option(
      '--games <number>',
      'how many games on each level (default: 1, or 100 in a contest)',
      wholeNumber(1),
    )
    .option('--server <url>', 'play there, and not in this process')
    .option(
      '--pace <ms>',
      'time for each move (default: 250 for one game, 0 for many)',
      wholeNumber(0, 3_600_000),
    )
    .option('--max-turns <number>', 'quit a game after this many', wholeNumber(1), 10_000)
    .option('--seed <text>', 'makes the run repeatable')
    .option('--floors <number>', 'how many floors of a dungeon to play', wholeNumber(1));
  addGameOptions(bot, gameSet.rulesets)
    .addOption(courseOption())
    .option(
      '--min-win-rate <percent>',
      'exit with 1 below this on any level, as in 90%',
      percentage,
    )
    .option('--json', "print the ranking and every game's seed and outcome as JSON")
    .option(
      '-o, --out <dir>',
      "the folder for CSV files and replays (a contest's default: contest, contest-2, ...)",
    )
    .option('--class <code>', 'join a class, on --server or http://127.0.0.1:3000')
    .option('--count <number>', 'how many bots join the class', wholeNumber(1, 1000))
    .addHelpText(
      'after',
      examples(
        'bot classic --games 1000',
        'bot dungeon --program "python3 my_bot.py"',
        'bot classic dungeon --program java-bot --games 100 --min-win-rate 90%',
        'bot classic --entrants hand-ins --max-turns 1000',
        'bot --class K7MP4QD --count 30',
      ),
    )
    .action(lazilyInCourse(gameSet, () => import('../commands/bot.js')));
}
