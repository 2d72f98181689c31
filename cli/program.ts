import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { PACKAGE_ROOT } from '@mazecast/server/basics/paths';
import { PERFECT, strategiesOf, strongestStrategy } from '@mazecast/shared/bots/strategies';
import { DIFFICULTIES } from '@mazecast/shared/engine/generator';
import { optionsOf } from '@mazecast/shared/games/options';
import { REFEREES } from '@mazecast/shared/games/referees';
import { RULESETS } from '@mazecast/shared/games/rulesets';
import { examples, list, positiveNumber, size, wholeNumber } from './arguments.js';

/** Loads a command's code only when it runs, so that `play` does not wait for the server's. */
function lazily<Args extends unknown[]>(
  load: () => Promise<{ run: (...args: Args) => Promise<void> | void }>,
) {
  return async (...args: Args): Promise<void> => (await load()).run(...args);
}

/** A flag that also reads `MAZECAST_<NAME>`. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`MAZECAST_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

const dataFolder = (): Option =>
  setting('--data <dir>', 'where games are kept').default('./mazecast-data');

/** A flag for each option that a game declares. */
function addGameOptions(command: Command, rulesets = RULESETS, prefix = ''): Command {
  for (const { name, help } of optionsOf(rulesets)) {
    const words = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    command.option(`--${words}`, prefix + help);
  }
  return command;
}

function addClassOptions(command: Command, purpose: string): Command {
  return command
    .option('--server <url>', 'the server (default: http://127.0.0.1:3000)')
    .option('--class <code>', `${purpose}; a class's link or your personal link will do`)
    .option('--name <name>', 'what others see');
}

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
    version: string;
  };
  const program = new Command('mazecast')
    .description('One player walks an ASCII maze while others watch live.')
    .version(version)
    .exitOverride()
    .addHelpText('after', examples('serve', 'play classic'));
  addPlaying(program);
  addLevels(program);
  addMarking(program);
  addTesting(program);
  addServing(program);
  return program;
}

function addServing(program: Command): void {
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
    .action(lazily(() => import('./commands/serve.js')));

  program
    .command('classes')
    .description("list a server's classes, or replace a lost secret link")
    .option('--new-link <code>', 'give this class a new secret link, and end the old one')
    .addOption(dataFolder())
    .addOption(setting('--redis <url>', 'the Redis that the server uses instead'))
    .addOption(setting('--public-url <url>', "the server's address, for the link"))
    .addHelpText('after', examples('classes', 'classes --new-link K7MP4QD'))
    .action(lazily(() => import('./commands/classes.js')));

  program
    .command('backup')
    .description('copy the data folder safely, also while the server runs')
    .argument('<dir>', 'the new folder')
    .addOption(dataFolder())
    .addHelpText('after', examples('backup ./backup-monday'))
    .action(lazily(() => import('./commands/backup.js')));

  program
    .command('copy-to-redis')
    .description("copy a stopped server's data folder into Redis")
    .addOption(dataFolder())
    .addOption(setting('--redis <url>', 'where to copy it').makeOptionMandatory())
    .addHelpText('after', examples('copy-to-redis --redis redis://127.0.0.1:6379'))
    .action(lazily(() => import('./commands/copy-to-redis.js')));
}

function addPlaying(program: Command): void {
  const play = program
    .command('play')
    .description('play in the terminal')
    .argument('[level]', 'a name, a maze file or a folder of floors')
    .option('--server <url>', 'play on a server, for others to watch')
    .option('--seed <text>', 'the same seed and keys give the same game')
    .option('--floors <number>', 'how many floors of a dungeon to play', wholeNumber(1));
  addGameOptions(play)
    .option('--name <name>', 'what spectators see')
    .option('--class <code>', 'join a class, with --server and --name')
    .addHelpText(
      'after',
      examples('play maze.txt', 'play dungeon --floors 2 --server http://127.0.0.1:3000'),
    )
    .action(lazily(() => import('./commands/play.js')));

  program
    .command('watch')
    .description('watch a game, or follow a class, in the terminal')
    .argument('<link>', "the game's link or code, or the instructor's secret link")
    .option('--server <url>', 'the server, when only a code is given', 'http://127.0.0.1:3000')
    .option('--follow', 'when piped, wait for the next game too')
    .addHelpText('after', examples('watch http://127.0.0.1:3000/watch/K7MP4Q'))
    .action(lazily(() => import('./commands/watch.js')));

  program
    .command('replay')
    .description('run a saved game again, and check its outcome')
    .argument('<file>', 'a downloaded replay')
    .option('--all', 'print every turn, not only the last')
    .option('--scenario', 'print it as a scenario for "mazecast test"')
    .addHelpText('after', examples('replay mazecast-K7MP4Q.json'))
    .action(lazily(() => import('./commands/replay.js')));
}

function addLevels(program: Command): void {
  const withOdds = RULESETS.filter(({ odds }) => odds);
  const check = program
    .command('check')
    .description('check levels, and say whether and how quickly they can be won')
    .argument('<path...>', 'maze files, or folders of floors')
    .option('--json', 'print the report as JSON; a list of them for several paths')
    .option('--strict', 'fail on warnings too')
    .option('--handout', 'fail on anything that the handout does not allow')
    .option('--odds', "also work out a maze's best chance of winning");
  addGameOptions(check, withOdds, 'with --odds: ')
    .addHelpText('after', examples('check maze.txt', 'check hand-ins/* --strict'))
    .action(lazily(() => import('./commands/check.js')));

  program
    .command('show')
    .description('print each floor of a level, as it is read')
    .argument('<path>', 'a name, a maze file or a folder of floors')
    .addHelpText('after', examples('show dungeon'))
    .action(lazily(() => import('./commands/show.js')));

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
    .action(lazily(() => import('./commands/new.js')));
}

function addMarking(program: Command): void {
  const game = () => new Argument('<game>').choices(REFEREES.map(({ ruleset }) => ruleset.id));
  const course = () =>
    new Option('--course <file>', 'the course file (default: mazecast-course.yaml, if it is here)');
  const referee = program
    .command('referee')
    .description("check a student's own program, in this folder, against every rule")
    .usage('[options] <game> [-- command...]')
    .addArgument(game())
    .argument('[command...]', 'how to run it; by default it is found and built')
    .option('--rule <id>', 'check only this rule', list)
    .addOption(course())
    .option('--json', 'print the report as JSON')
    .option('--junit <file>', 'also write the report as JUnit XML')
    .option('--gradescope <file>', "also write it as Gradescope's results.json");
  addClassOptions(referee, 'also send the checklist to the instructor')
    .addHelpText(
      'after',
      examples('referee wombat', 'referee dragon --rule win -- java -cp out Project2 maze.txt'),
    )
    .action(lazily(() => import('./commands/referee.js')));

  const cast = program
    .command('cast')
    .description("run a student's own program here, while others watch it live")
    .usage('[options] <game> [-- command...]')
    .addArgument(game())
    .argument('[command...]', 'how to run it; by default it is found and built')
    .option('--level <path>', 'the level that it reads, if that is not in this folder')
    .addOption(course());
  addClassOptions(cast, "show it on the instructor's wall")
    .addHelpText(
      'after',
      examples(
        'cast wombat',
        'cast dragon --server http://HOST:3000 --class K7MP4QD --name Ada -- java -cp out Project2',
      ),
    )
    .action(lazily(() => import('./commands/cast.js')));

  program
    .command('mark')
    .description('referee many hand-ins, and write their marks and a report')
    .addArgument(game())
    .argument('<path...>', 'a folder or a zip file for each student')
    .option(
      '-o, --out <dir>',
      'the folder for marks.csv and index.html (default: marks, or none with --json)',
    )
    .addOption(course())
    .option('--jobs <number>', 'how many at once (default: one for each core)', wholeNumber(1, 256))
    .option('--json', 'print the reports as JSON')
    .addHelpText('after', examples('mark dragon hand-ins/* --out marks/'))
    .action(lazily(() => import('./commands/mark.js')));
}

function addTesting(program: Command): void {
  program
    .command('test')
    .description('run scenario files over real sockets')
    .argument('[files...]', 'scenario files, folders of them, or saved games')
    .option('--server <url>', 'a deployed server, in place of a throw-away one')
    .option('--junit <file>', 'also write the report as JUnit XML')
    .option('--shipped', 'also run the scenarios that cover the rules of both games')
    .addHelpText(
      'after',
      examples(
        'test scenarios/ --junit report.xml',
        'test --shipped --server http://127.0.0.1:3000',
      ),
    )
    .action(lazily(() => import('./commands/test.js')));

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
    .action(lazily(() => import('./commands/bot.js')));
}
