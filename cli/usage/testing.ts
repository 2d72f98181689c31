import type { Command } from 'commander';
import { examples } from './arguments.js';
import { lazily } from './common.js';

export function addTesting(program: Command): void {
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
    .action(lazily(() => import('../commands/test.js')));
}
