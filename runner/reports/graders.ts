// The reports that other programs read.
import { escaped, harmless } from '@mazecast/shared/basics/text';
import { evidenceLines } from './evidence.js';
import { summaryOf, type Report } from './report.js';

type Rule = Report['rules'][number];

function detailOf({ verdict, message, evidence }: Rule): string {
  return [message, ...(evidence && verdict !== 'variant' ? evidenceLines(evidence) : [])].join(
    '\n',
  );
}

function troubleOf({ problem, output }: Report): string | undefined {
  return problem && [problem, output].filter(Boolean).join('\n');
}

/** An unknown rule is a skipped test. A program that cannot be played is an error, so that the run is not green. */
export function asJunit(report: Report): string {
  const { ruleset, rules, problem } = report;
  const testCase = (name: string, inside: string): string =>
    `    <testcase classname="${ruleset}" name="${name}">${inside}</testcase>`;
  const element = (tag: string, message: string, text: string): string =>
    `<${tag} message="${escaped(message)}">${escaped(text)}</${tag}>`;
  const cases = rules.map((rule) => {
    const { id, verdict, message } = rule;
    if (verdict === 'pass' || verdict === 'variant')
      return testCase(id, verdict === 'pass' ? '' : `<system-out>${escaped(message)}</system-out>`);
    return testCase(
      id,
      element(verdict === 'fail' ? 'failure' : 'skipped', message, detailOf(rule)),
    );
  });
  const errors =
    problem === undefined
      ? []
      : [testCase('runs', element('error', problem, troubleOf(report) ?? ''))];
  const count = (verdict: string): number =>
    rules.filter((rule) => rule.verdict === verdict).length;
  const totals = `tests="${cases.length + errors.length}" failures="${count('fail')}" errors="${errors.length}" skipped="${count('unknown')}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${ruleset}" ${totals}>`,
    ...errors,
    ...cases,
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}

/** Gradescope's `results.json`. An unknown rule has no score, and so adds nothing to what the marks are out of. */
export function asGradescope(report: Report): object {
  const tests = report.rules.map((rule, index) => {
    const { id, verdict, worth } = rule;
    const isHeld = verdict !== 'fail';
    const marks =
      verdict === 'unknown'
        ? {}
        : { score: isHeld ? worth : 0, max_score: worth, status: isHeld ? 'passed' : 'failed' };
    const name = verdict === 'unknown' ? `${id} (set aside for the marker)` : id;
    return {
      name,
      number: `${index + 1}`,
      ...marks,
      output: harmless(detailOf(rule)),
      output_format: 'text',
    };
  });
  const output = harmless(
    [troubleOf(report) ?? summaryOf(report), ...(report.assumed ?? [])].join('\n'),
  );
  return { score: report.points.earned, output, output_format: 'text', tests };
}
