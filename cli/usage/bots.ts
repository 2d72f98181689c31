import { Option } from 'commander';
import type { Command } from 'commander';
import { PERFECT, strategiesOf, strongestStrategy } from '@mazecast/shared/bots/strategies';
import { RULESETS } from '@mazecast/shared/games/rulesets';
import { examples, wholeNumber } from './arguments.js';
import { addGameOptions, lazily } from './common.js';

export function addBots(program: Command): void {
  const strategies = new Set(RULESETS.flatMap((ruleset) => [...strategiesOf(ruleset).keys()]));
  const strongest = [...new Set(RULESETS.map(strongestStrategy))].join(' or ');
  const bot = program
    .command('bot')
    .description('play by itself: one game to watch, or many for a table of results')
    .argument('[level]', 'a name, a maze file or a folder of floors (default: classic)')
    .addOption(
      new Option('--strategy <name>', `a built-in strategy (default: ${strongest})`).choices([
        ...strategies,
        PERFECT,
      ]),
    )
    .addOption(
      new Option('--program <command>', 'your own program, speaking JSON lines').conflicts(
        'strategy',
      ),
    )
    .option(
      '--move-time <ms>',
      "the program's time limit for each move",
      wholeNumber(1, 3_600_000),
      1000,
    )
    .option('--games <number>', 'how many games to play', wholeNumber(1))
    .option('--server <url>', 'play there, and not in this process')
    .option(
      '--pace <ms>',
      'time for each move (default: 250 for one game, 0 for many)',
      wholeNumber(0, 3_600_000),
    )
    .option('--max-turns <number>', 'quit a game after this many', wholeNumber(1), 10_000)
    .option('--seed <text>', 'makes the run repeatable')
    .option('--floors <number>', 'how many floors of a dungeon to play', wholeNumber(1));
  addGameOptions(bot)
    .option('--class <code>', 'join a class, on --server or http://127.0.0.1:3000')
    .option('--count <number>', 'how many bots join the class', wholeNumber(1, 1000))
    .addHelpText(
      'after',
      examples(
        'bot classic --games 1000',
        'bot dungeon --program "python3 my_bot.py"',
        'bot --class K7MP4QD --count 30',
      ),
    )
    .action(lazily(() => import('../commands/bot.js')));
}
