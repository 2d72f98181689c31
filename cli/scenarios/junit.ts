import { escaped } from '@mazecast/shared/basics/text';
import type { Scenario } from './format.js';
import type { ScenarioResult } from './runner.js';

type TestCase = Omit<ScenarioResult, 'scenario'> & {
  readonly scenario: Pick<Scenario, 'name' | 'file'>;
};

/** For a run that failed before its scenarios, so that an earlier, green report does not stay behind. */
export function asFailedJunit(message: string): string {
  const scenario = { name: 'the scenarios can be run', file: 'mazecast test' };
  return asJunit([{ scenario, seconds: 0, failure: { line: 1, message } }]);
}

export function asJunit(results: readonly TestCase[]): string {
  const totals = (some: readonly TestCase[]): string => {
    const seconds = some.reduce((sum, result) => sum + result.seconds, 0);
    return `tests="${some.length}" failures="${some.filter(({ failure }) => failure).length}" time="${seconds.toFixed(3)}"`;
  };
  const testCase = ({ scenario: { name, file }, seconds, failure }: TestCase): string => {
    const detail =
      failure &&
      `<failure message="${escaped(failure.message.split('\n')[0] ?? '')}">${escaped(`${file}:${failure.line}: ${failure.message}`)}</failure>`;
    return `    <testcase classname="${escaped(file)}" name="${escaped(name)}" time="${seconds.toFixed(3)}">${detail ?? ''}</testcase>`;
  };
  const suites = [...new Set(results.map(({ scenario }) => scenario.file))].flatMap((file) => {
    const own = results.filter(({ scenario }) => scenario.file === file);
    return [
      `  <testsuite name="${escaped(file)}" ${totals(own)}>`,
      ...own.map(testCase),
      '  </testsuite>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals(results)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
