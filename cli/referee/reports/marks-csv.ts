import { stringify } from 'csv-stringify/sync';
import { harmless } from '../../terminal/text.js';
import type { Report } from '../report.js';

export type Marked = Report & { readonly path: string };

export function describeLevels({ levels }: Report): string {
  if (levels.length === 0) return 'none';
  return levels.every(({ ok }) => ok) ? 'ok' : 'refused';
}

/** Excel needs the byte-order mark to see UTF-8, and would run a cell that begins like a formula. */
export function asCsv(marked: readonly Marked[], ruleIds: readonly string[]): string {
  const oneLine = (text: string): string => harmless(text).replaceAll('\n', ' ');
  const lines = marked.map((each) => [
    oneLine(each.path),
    ...each.rules.map(({ verdict }) => verdict),
    each.points.earned,
    each.points.outOf,
    each.points.setAside,
    describeLevels(each),
    oneLine(each.problem ?? ''),
  ]);
  const headings = ['path', ...ruleIds, 'points', 'out of', 'set aside', 'own levels', 'problem'];
  return stringify([headings, ...lines], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /;/,
  });
}
