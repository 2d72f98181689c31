import type { Checklist } from '@mazecast/client';
import type { Report } from '@mazecast/runner/reports/report';
import { CHECKLIST_LIMITS as MOST } from '@mazecast/shared/protocol/checklists';
import type { Evidence } from '@mazecast/shared/referee/trial';

/** What the instructor gets of a report: evidence only where something went wrong, and all of it cut to size. */
export function checklistOf({ ruleset, problem, output, rules }: Report): Checklist {
  return {
    ruleset,
    problem: problem?.slice(0, MOST.message),
    output: output?.slice(0, MOST.text),
    rules: rules.map(({ id, verdict, message, evidence }) => ({
      id,
      verdict,
      message: message.slice(0, MOST.message),
      evidence:
        evidence && (verdict === 'fail' || verdict === 'unknown') ? cut(evidence) : undefined,
    })),
  };
}

/** For a program that could not be cast. A cast sends none of its output, which follows the first line of `failure`. */
export function unbuiltChecklist(ruleset: string, failure: string): Checklist {
  const [problem = ''] = failure.split('\n');
  return { ruleset, problem: problem.slice(0, MOST.message), rules: [] };
}

function cut({ files, keys, before, after, square, output }: Evidence) {
  const board = (rows: readonly string[]): string[] =>
    rows.slice(0, MOST.rows).map((row) => row.slice(0, MOST.cols));
  return {
    files: Object.fromEntries(
      Object.entries(files)
        .slice(0, 1)
        .map(([name, text]) => [name.slice(0, 255), text.slice(0, MOST.text)]),
    ),
    keys: keys.slice(-MOST.keys),
    before: board(before),
    after: board(after),
    square,
    output: output?.slice(-MOST.text / 2),
  };
}
