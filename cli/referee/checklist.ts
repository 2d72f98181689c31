import { evidenceLines } from '@mazecast/shared/referee/evidence-text';
import { harmless } from '@mazecast/shared/basics/text';
import type { Verdict } from '@mazecast/shared/referee/verdict';
import type { Referee } from '@mazecast/shared/referee/referee';
import { CHANGED, signatureOf, summaryOf, type Report } from '@mazecast/shared/referee/report';
import { colours, screenWidth, wrapped } from '../terminal/text.js';

const PAINTS: Record<Verdict, (text: string) => string> = {
  pass: colours.green,
  variant: colours.cyan,
  fail: colours.red,
  unknown: colours.yellow,
};
/** Private-use characters, which stand for the marked square until the text has been made harmless. */
const [OPEN, CLOSE] = ['\ue000', '\ue001'];

/** For the terminal. `again` is the command that runs one rule, with `ID` in its place. */
export function asChecklist(report: Report, { ruleset }: Referee, again: string): string {
  const { problem, output, assumed = [], changed = [] } = report;
  const indented = (lines: readonly string[], by = '  '): string[] =>
    lines.map((line) => by + harmless(line));
  const prose = (text: string, indent: number): string[] =>
    wrapped(harmless(text), Math.max(20, screenWidth() - indent));
  const notes = (heading: string, sentences: readonly string[]): string[] =>
    sentences.length > 0
      ? [`${heading}:`, ...indented(sentences.flatMap((each) => prose(each, 2)))]
      : [];
  const width = Math.max(...report.rules.map(({ id }) => id.length));
  const failed = report.rules.filter(({ verdict }) => verdict === 'fail');
  const list = report.rules.map(
    ({ id, verdict, message }) =>
      `${PAINTS[verdict](verdict.padEnd(7))}  ${id.padEnd(width)}  ${prose(message, width + 11).join(`\n${' '.repeat(width + 11)}`)}`,
  );
  const details = failed.map(({ id, demand, message, evidence }) => [
    colours.bold(prose(`${id}: ${demand}`, 0).join('\n').replace(id, colours.red(id))),
    ...indented([
      ...prose(message, 2),
      ...(evidence ? evidenceLines(evidence, (cell) => OPEN + cell + CLOSE) : []),
    ]).map((line) =>
      line.replace(/\ue000(.*?)\ue001/gu, (_, cell: string) => colours.inverse(colours.red(cell))),
    ),
    ...indented([`To try only this rule again: ${again.replace('ID', id)}`]),
  ]);
  const levels = report.levels
    .filter(({ ok }) => !ok)
    .flatMap(({ problems }) => problems.slice(0, 3));
  const blocks = [
    [
      colours.bold(ruleset.guide.title),
      ...notes('The referee assumed', assumed),
      ...notes(CHANGED, changed),
    ],
    problem === undefined
      ? list
      : [
          colours.red(prose(problem, 0).join('\n')),
          ...(output ? ['It printed:', ...indented(output.split('\n'), '| ')] : []),
        ],
    ...details,
    report.rubric?.items.map(({ name, points, earned, setAside }) =>
      harmless(
        `${`${earned} of ${points}`.padStart(10)}  ${name}${setAside > 0 ? `, with ${setAside} for the marker to judge` : ''}`,
      ),
    ) ?? [],
    notes('About its style', report.style ?? []),
    levels.length > 0
      ? [
          'Your own level files are not as the handout has them ("mazecast check --handout" says more):',
          ...indented(levels),
        ]
      : [],
    [...(problem === undefined ? prose(summaryOf(report), 0) : []), signatureOf(report)],
  ];
  return blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
