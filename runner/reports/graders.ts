// The reports that other programs read.
import { escaped, harmless } from '@mazecast/shared/basics/text';
import { CHANGED, signatureOf, summaryOf, type Report } from '@mazecast/shared/referee/report';
import { evidenceLines } from '@mazecast/shared/referee/evidence-text';
import { sum } from '@mazecast/shared/referee/rubric';

type Rule = Report['rules'][number];

const LENT =
  'For the marker: these rules could not be judged, and have been given their points. Play the program to see whether they hold.';
const NOTHING_GIVEN =
  'For the marker: the program could not be played, so no points have been given. Look at this hand-in yourself.';
const RUN_AGAIN =
  "For the marker: this score is not the student's. Mend the autograder, and run it again.";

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
  const { ruleset, rules, problem, assumed = [], changed = [] } = report;
  const notes = [...assumed, ...changed].join('\n');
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
    `    <properties><property name="release" value="${escaped(report.release)}"/></properties>`,
    ...errors,
    ...cases,
    ...(notes === '' ? [] : [`    <system-out>${escaped(notes)}</system-out>`]),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}

/**
 * Gradescope's `results.json`. Its total is fixed, so a rule without a score would count as failed. An unknown
 * rule therefore gets its points until the marker has looked, unless the program could not be played at all.
 */
export function asGradescope(report: Report): object {
  const { rules, points, problem, rubric, assumed = [], changed = [] } = report;
  const isLent = ({ verdict }: Rule): boolean => verdict === 'unknown' && problem === undefined;
  const tests = rules.map((rule, index) => {
    const { id, verdict, worth } = rule;
    const isHeld = verdict !== 'fail';
    const marks =
      verdict === 'unknown'
        ? isLent(rule) && { score: worth, max_score: worth }
        : { score: isHeld ? worth : 0, max_score: worth, status: isHeld ? 'passed' : 'failed' };
    return {
      name: verdict === 'unknown' ? `${id} (set aside for the marker)` : id,
      number: `${index + 1}`,
      ...marks,
      output: harmless(detailOf(rule)),
      output_format: 'text',
    };
  });
  const lent = rules.filter(isLent).map(({ id, demand }) => `  ${id}: ${demand}`);
  const lines = [
    troubleOf(report) ?? summaryOf(report),
    ...(problem === undefined ? [] : [report.isMachineFault ? RUN_AGAIN : NOTHING_GIVEN]),
    ...(lent.length > 0 ? [LENT, ...lent] : []),
    ...assumed,
    ...(changed.length > 0 ? [`${CHANGED}:`, ...changed.map((line) => `  ${line}`)] : []),
    signatureOf(report),
  ];
  // What a rubric leaves to a person is marked in Gradescope itself.
  const unjudged =
    rubric?.items.filter((item) => item.rules.length === 0).map((item) => -item.points) ?? [];
  const score = sum([points.earned, ...(lent.length > 0 ? [points.setAside, ...unjudged] : [])]);
  return { score, output: harmless(lines.join('\n')), output_format: 'text', tests };
}
