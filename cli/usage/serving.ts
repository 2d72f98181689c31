import { Option, type Command } from 'commander';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples, list, positiveNumber, wholeNumber } from './arguments.js';
import { courseOption, lazily, lazilyWith } from './common.js';

/** A flag that also reads `MAZECAST_<NAME>`. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`MAZECAST_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

const dataFolder = (): Option =>
  setting('--data <dir>', 'where games are kept').default('./mazecast-data');

export function addServing(gameSet: GameSet, program: Command): void {
  program
    .command('serve')
    .description('run the server')
    .addOption(
      setting('--port <number>', '3000 unless PORT is set; 0 picks a free one').argParser(
        wholeNumber(0, 65_535),
      ),
    )
    .addOption(setting('--host <address>', '0.0.0.0 lets the room in').default('127.0.0.1'))
    .addOption(setting('--levels <dir>', 'more levels: each sub-folder or maze file is one'))
    .addOption(courseOption().env('MAZECAST_COURSE'))
    .addOption(dataFolder())
    .addOption(setting('--redis <url>', 'keep games there instead, shared by several nodes'))
    .addOption(setting('--public-url <url>', 'the address behind a proxy, a path prefix included'))
    .addOption(
      setting(
        '--trust-proxy <addresses>',
        'believe X-Forwarded-For from these, e.g. loopback',
      ).argParser(list),
    )
    .addOption(
      setting('--allow-origin <origins>', 'let pages of these origins connect').argParser(list),
    )
    .addOption(setting('--staff-key <key>', 'only those who have this key can create classes'))
    .option(
      '--hand-ins',
      "referee and play the programs that students drop on a class's page (env: MAZECAST_HAND_INS)",
    )
    .addOption(
      setting('--live-list <state>', 'whether the lobby lists public games')
        .choices(['on', 'off'])
        .default('on'),
    )
    .addOption(
      setting('--keep-days <days>', 'delete what has been idle this long').argParser(
        positiveNumber,
      ),
    )
    .addOption(
      setting('--heartbeat <seconds>', 'time between pings (default: 25)').argParser(
        positiveNumber,
      ),
    )
    .addOption(
      setting('--log-level <level>', 'how much to log')
        .choices(['debug', 'info', 'warn', 'error', 'silent'])
        .default('info'),
    )
    .option('--no-rate-limit', 'lift limits on rates and counts (env: MAZECAST_NO_RATE_LIMIT)')
    .addHelpText('after', examples('serve', 'serve --host 0.0.0.0 --levels ./my-levels'))
    .action(lazilyWith(gameSet, () => import('../commands/serve.js')));

  program
    .command('runner')
    .description('run the hand-ins of servers that have --hand-ins and --redis')
    .addOption(setting('--redis <url>', 'the Redis that those servers use').makeOptionMandatory())
    .addOption(
      setting(
        '--jobs <number>',
        'how many to referee at once (default: one for each core)',
      ).argParser(wholeNumber(1, 256)),
    )
    .addHelpText('after', examples('runner --redis redis://runner:PASSWORD@HOST:6379'))
    .action(lazilyWith(gameSet, () => import('../commands/runner.js')));

  program
    .command('classes')
    .description("list a server's classes, replace a lost secret link, or delete a class")
    .option('--new-link <code>', 'give this class a new secret link, and end the old one')
    .addOption(
      new Option('--delete <code>', 'delete this class, with its games and results').conflicts(
        'newLink',
      ),
    )
    .addOption(dataFolder())
    .addOption(setting('--redis <url>', 'the Redis that the server uses instead'))
    .addOption(setting('--public-url <url>', "the server's address, for the link"))
    .addHelpText('after', examples('classes', 'classes --new-link K7MP4QD'))
    .action(lazily(() => import('../commands/classes.js')));

  program
    .command('backup')
    .description('copy the data folder safely, also while the server runs')
    .argument('<dir>', 'the new folder')
    .addOption(dataFolder())
    .addHelpText('after', examples('backup ./backup-monday'))
    .action(lazily(() => import('../commands/backup.js')));

  program
    .command('copy-to-redis')
    .description("copy a stopped server's data folder into Redis")
    .addOption(dataFolder())
    .addOption(setting('--redis <url>', 'where to copy it').makeOptionMandatory())
    .addHelpText('after', examples('copy-to-redis --redis redis://127.0.0.1:6379'))
    .action(lazily(() => import('../commands/copy-to-redis.js')));
}
