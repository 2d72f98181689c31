import { stringify } from 'csv-stringify/sync';
import { harmless } from '@mazecast/shared/basics/text';

export type Cell = string | number | null | undefined;

/** Excel needs the byte-order mark to see UTF-8, and would run a cell that begins like a formula. */
export function csvOf(lines: readonly (readonly Cell[])[], lineBreak = ' '): string {
  const asText = (cell: Cell): Cell =>
    typeof cell === 'string' ? harmless(cell).replaceAll('\n', lineBreak) : cell;
  return stringify(
    lines.map((line) => line.map(asText)),
    { bom: true, escape_formulas: true, record_delimiter: 'windows', quoted_match: /[;\n]/ },
  );
}
