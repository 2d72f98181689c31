// A spreadsheet's text file, read so that some cells can be changed and every other byte stays.
import { accept, refuse, type Result } from '@mazecast/shared/basics/result';

export interface Cell {
  readonly text: string;
  readonly from: number;
  readonly to: number;
  readonly isQuoted: boolean;
}

export interface Table {
  /** Without blank ones, and without a title above the headings. */
  readonly rows: readonly (readonly Cell[])[];
  readonly separator: string;
  /** The whole file, with these texts of ASCII in those cells. */
  with(changes: ReadonlyMap<Cell, string>): Uint8Array;
}

const SEPARATORS = [',', ';', '\t'];
const WORKBOOK = /^(504b0304|d0cf11e0)/;
const NUMBER = /^\d+([.,]\d+)?$/;

/** `name` is what a message calls the file. */
export function readTable(content: Uint8Array, name: string): Result<Table, 'bad-sheet'> {
  const bytes = Buffer.from(content);
  const head = bytes.toString('hex', 0, 4);
  if (WORKBOOK.test(head))
    return refuse(
      'bad-sheet',
      `${name} is a workbook, and no text file. Export it or save it as CSV.`,
    );
  // Latin-1 gives each byte back as it was, whichever encoding the file has.
  const encoding = /^(fffe|feff)/.test(head) ? 'utf16le' : 'latin1';
  const inOrder = (each: Buffer): Buffer =>
    head.startsWith('feff') && each.length % 2 === 0 ? each.swap16() : each;
  const text = inOrder(bytes).toString(encoding);
  if (text.includes('\0'))
    return refuse('bad-sheet', `${name} is no text file. Give a sheet that is saved as CSV.`);
  const decode = (cell: string): string =>
    encoding === 'latin1' ? Buffer.from(cell, encoding).toString() : cell;
  const [best] = SEPARATORS.map((separator) => ({
    separator,
    rows: rowsOf(text, separator, decode),
  })).sort((a, b) => (b.rows[0]?.length ?? 0) - (a.rows[0]?.length ?? 0));
  if (!best || best.rows.length === 0)
    return refuse(
      'bad-sheet',
      `${name} has no columns that commas, semicolons or tabs keep apart.`,
    );
  return accept({
    ...best,
    with(changes) {
      let [changed, at] = ['', 0];
      for (const [{ from, to, isQuoted }, value] of [...changes].sort(
        ([a], [b]) => a.from - b.from,
      )) {
        changed +=
          text.slice(at, from) +
          (isQuoted || value.includes(best.separator) ? `"${value}"` : value);
        at = to;
      }
      return inOrder(Buffer.from(changed + text.slice(at), encoding));
    },
  });
}

/** With a point or a comma before its decimals, and also in the wide digits of an East Asian keyboard. */
export function numberIn(cell: Cell | undefined): number | undefined {
  const text = cell?.text.normalize('NFKC') ?? '';
  return NUMBER.test(text) ? Number(text.replace(',', '.')) : undefined;
}

function rowsOf(text: string, separator: string, decode: (cell: string) => string): Cell[][] {
  const pattern = new RegExp(
    `("[^"]*(?:""[^"]*)*"|[^${separator}\\r\\n]*)(${separator}|\\r*\\n|\\r|$)`,
    'y',
  );
  pattern.lastIndex = /^(\ufeff|\xef\xbb\xbf)?/.exec(text)?.[0].length ?? 0;
  const rows: Cell[][] = [[]];
  for (let found; (found = pattern.exec(text));) {
    const [, raw = '', end] = found;
    const isQuoted = /^".*"$/s.test(raw);
    const inner = isQuoted ? raw.slice(1, -1).replaceAll('""', '"') : raw;
    rows.at(-1)?.push({
      text: decode(inner).trim(),
      from: found.index,
      to: found.index + raw.length,
      isQuoted,
    });
    if (end === '') break;
    if (end !== separator) rows.push([]);
  }
  const filled = (row: readonly Cell[]): number => row.filter((cell) => cell.text !== '').length;
  const first = rows.findIndex((row) => filled(row) > 1);
  return first < 0 ? [] : rows.slice(first).filter((row) => filled(row) > 0);
}
