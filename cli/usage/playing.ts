import { Option, type Command } from 'commander';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples, wholeNumber } from './arguments.js';
import { addGameOptions, courseOption, lazily, lazilyInCourse, lazilyWith } from './common.js';

export function addPlaying(gameSet: GameSet, program: Command): void {
  const play = program
    .command('play')
    .description('play in the terminal')
    .argument('[level]', 'a name, a maze file or a folder of floors')
    .option('--server <url>', 'play on a server, for others to watch')
    .option('--seed <text>', 'the same seed and keys give the same game')
    .option('--floors <number>', 'how many floors of a dungeon to play', wholeNumber(1));
  addGameOptions(play, gameSet.rulesets)
    .addOption(courseOption())
    .option('--name <name>', 'what spectators see')
    .option('--class <code>', 'join a class, with --server and --name')
    .addHelpText(
      'after',
      examples('play maze.txt', 'play dungeon --floors 2 --server http://127.0.0.1:3000'),
    )
    .action(lazilyInCourse(gameSet, () => import('../commands/play.js')));

  program
    .command('watch')
    .description('watch a game, or follow a class, in the terminal')
    .argument('<link>', "the game's link or code, or the instructor's secret link")
    .option('--server <url>', 'the server, when only a code is given', 'http://127.0.0.1:3000')
    .option('--follow', 'when piped, wait for the next game too')
    .addHelpText('after', examples('watch http://127.0.0.1:3000/watch/K7MP4Q'))
    .action(lazily(() => import('../commands/watch.js')));

  program
    .command('replay')
    .description('run a saved game again, and check its outcome')
    .argument('<file>', 'a downloaded replay')
    .option('--all', 'print every turn, not only the last')
    .option('--scenario', 'print it as a scenario for "mazecast test"')
    .addOption(
      new Option('--html <file>', 'save it as one page that plays offline').conflicts([
        'all',
        'scenario',
      ]),
    )
    .option('--no-name', "leave the player's name and the game's code out of that page")
    .addHelpText(
      'after',
      examples(
        'replay mazecast-K7MP4Q.json',
        'replay mazecast-K7MP4Q.json --html game.html --no-name',
      ),
    )
    .action(lazilyWith(gameSet, () => import('../commands/replay.js')));
}
