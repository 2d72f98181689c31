import type { Report } from '@mazecast/shared/referee/report';
import { csvOf } from './csv.js';

export type Marked = Report & { readonly path: string };

export function describeLevels({ levels }: Report): string {
  if (levels.length === 0) return 'none';
  return levels.every(({ ok }) => ok) ? 'ok' : 'refused';
}

export function asCsv(marked: readonly Marked[], ruleIds: readonly string[]): string {
  const lines = marked.map((each) => [
    each.path,
    ...each.rules.map(({ verdict }) => verdict),
    each.points.earned,
    each.points.outOf,
    each.points.setAside,
    describeLevels(each),
    each.problem,
    each.otherPrograms?.join(', '),
  ]);
  const headings = [
    'path',
    ...ruleIds,
    'points',
    'out of',
    'set aside',
    'own levels',
    'problem',
    'not marked',
  ];
  return csvOf([headings, ...lines]);
}
