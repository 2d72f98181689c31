import { CHECKLIST_LIMITS as MOST, type Checklist } from './checklists.js';
import type { HandInReport } from './hand-ins.js';

type Reported = Pick<HandInReport, 'ruleset' | 'problem' | 'output' | 'rules'>;
type Evidence = NonNullable<Reported['rules'][number]['evidence']>;

/** What the instructor gets of a report: evidence only where something went wrong, and all of it cut to size. */
export function checklistOf({ ruleset, problem, output, rules }: Reported): Checklist {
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

function cut({ files, keys, before, after, allowed, square, output }: Evidence) {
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
    allowed: allowed && board(allowed),
    square,
    output: output?.slice(-MOST.text / 2),
  };
}
