import type { Accounted } from '@mazecast/shared/marking/pile';
import type { HandInReport } from '@mazecast/shared/protocol/hand-ins';
import { sum } from '@mazecast/shared/referee/rubric';
import { csvOf } from './csv.js';
import { commentOn, type Marked, type Marking } from './marked.js';

export function describeLevels({ levels }: HandInReport): string {
  if (levels.length === 0) return 'none';
  return levels.every(({ ok }) => ok) ? 'ok' : 'refused';
}

export function marksCsv(marked: readonly Marked[], { rules, items, hasRubric }: Marking): string {
  const lines = marked.map((each) => {
    const { report, mark, bundle } = each;
    return [
      each.path,
      ...each.rules.map(({ verdict }) => verdict),
      ...[mark.earned, sum([mark.total, -mark.setAside]), mark.setAside],
      ...[describeLevels(report), report.problem, report.otherPrograms?.join(', ')],
      ...[bundle?.student.name, bundle?.student.id, bundle?.student.late ? 'late' : undefined],
      ...[
        mark.isFinal ? mark.earned : undefined,
        mark.total,
        each.identical.join(', '),
        commentOn(each),
      ],
      ...(hasRubric
        ? mark.items.map(({ earned, setAside }) => (setAside > 0 ? undefined : earned))
        : []),
    ];
  });
  const headings = [
    'path',
    ...rules.map(({ id }) => id),
    ...['points', 'out of', 'set aside', 'own levels', 'problem', 'not marked'],
    ...['name', 'id', 'late', 'final mark', 'total', 'identical to', 'comment'],
    ...(hasRubric ? items.map(({ name, points }) => `${name} (${points})`) : []),
  ];
  return csvOf([headings, ...lines]);
}

/** What became of each file of a download. */
export function pileCsv(marked: readonly Marked[], strays: readonly Accounted[]): string {
  const lineOf =
    (student: string | undefined) =>
    ({ path, name, why }: Accounted) => [path, student, name, why];
  return csvOf([
    ['file', 'student', 'marked as', 'left out as'],
    ...marked.flatMap(({ bundle, name }) => bundle?.files.map(lineOf(name)) ?? []),
    ...strays.map(lineOf(undefined)),
  ]);
}
