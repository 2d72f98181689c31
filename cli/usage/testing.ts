import { Option, type Command } from 'commander';
import { TRANSPORTS } from '@mazecast/client/transports';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { examples } from './arguments.js';
import { lazilyWith } from './common.js';

export function addTesting(gameSet: GameSet, program: Command): void {
  program
    .command('test')
    .description('run scenario files over real sockets')
    .argument('[files...]', 'scenario files, folders with them at any depth, or saved games')
    .option('--server <url>', 'a deployed server, in place of a throw-away one')
    .option(
      '--filter <text>',
      'only scenarios whose name holds the text, in either case; repeat it for more',
      (text, earlier: string[] | undefined) => [...(earlier ?? []), text],
    )
    .addOption(
      new Option('--transport <kind>', 'how to connect; websocket by default').choices(TRANSPORTS),
    )
    .option('--junit <file>', 'also write the report as JUnit XML')
    .option('--shipped', 'also run the scenarios that cover the rules of both games')
    .addHelpText(
      'after',
      examples(
        'test scenarios/ --junit report.xml',
        'test --shipped --filter door',
        'test --shipped --server http://127.0.0.1:3000',
      ),
    )
    .action(lazilyWith(gameSet, () => import('../commands/test.js')));
}
