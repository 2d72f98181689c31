import type { Rows, Square } from '../engine/grid.js';
import type { Evidence } from './trial.js';

export type ShownEvidence = Pick<Evidence, 'files' | 'keys' | 'before' | 'after'> & {
  readonly allowed?: Rows | undefined;
  readonly square?: Square | undefined;
  readonly output?: string | undefined;
};

const MOST_KEYS_SHOWN = 80;

/** Each key is followed by Enter. A long run of one or two keys is counted. */
export function describeKeys(keys: string): string {
  if (keys === '') return 'none';
  const short = keys
    .replace(
      /(..?)\1{5,}/g,
      (run, unit: string) =>
        ` ${unit.length > 1 ? `(${unit})` : unit}×${run.length / unit.length} `,
    )
    .replace(/ +/g, ' ')
    .trim();
  return short.length > MOST_KEYS_SHOWN
    ? `${keys.length} in all, ending in ${short.slice(-MOST_KEYS_SHOWN)}`
    : short;
}

export interface EvidenceParts {
  readonly keys: string;
  /** The level's file, and the boards before and after. Each has its heading as its first line. */
  readonly boards: readonly (readonly string[])[];
  readonly output: readonly string[];
}

/** The square is marked on the edges of the last board. */
export function evidenceParts(
  evidence: ShownEvidence,
  mark: (cell: string) => string = String,
): EvidenceParts {
  const { files, keys, before, after, allowed, output } = evidence;
  const [[name, text] = ['', '']] = Object.entries(files);
  const level = text.trimEnd().split(/\r?\n/);
  // The boards' rows stay level with the file's, below its header.
  const gap = /^[\d\s,x]+$/.test(level[0] ?? '') ? [''] : [];
  const last = keys === '' ? 'Drawn as' : `After "${keys.slice(-1)}"`;
  const boards = [
    [`The level, ${name}`, ...level],
    ...(before.length > 0
      ? [
          [
            'Before',
            ...gap,
            ...(after.length > 0 || allowed ? before : marked(before, evidence, mark)),
          ],
        ]
      : []),
    ...(allowed ? [['Nearest allowed', ...gap, ...allowed]] : []),
    ...(after.length > 0 ? [[last, ...gap, ...marked(after, evidence, mark)]] : []),
  ];
  const printed = after.length === 0 || !evidence.square ? (output ?? '') : '';
  return {
    keys: `Keys: ${describeKeys(keys)}`,
    boards,
    output:
      printed === ''
        ? []
        : [
            after.length > 0 ? 'With that board, it printed:' : 'The end of its output:',
            ...printed.split('\n').map((line) => `| ${line}`),
          ],
  };
}

export function evidenceLines(evidence: ShownEvidence, mark?: (cell: string) => string): string[] {
  const { keys, boards, output } = evidenceParts(evidence, mark);
  return [keys, ...sideBySide(boards), ...output];
}

function marked(rows: Rows, { square }: ShownEvidence, mark: (cell: string) => string): string[] {
  if (!square) return [...rows];
  const lines = rows.map((row, index) =>
    index === square.row
      ? `${Array.from(row, (cell, col) => (col === square.col ? mark(cell) : cell)).join('')} <`
      : row,
  );
  return [...lines, '^'.padStart(square.col + 1)];
}

/** Only the last column can hold a marked cell, whose length is not its width. */
function sideBySide(columns: readonly (readonly string[])[]): string[] {
  const height = Math.max(0, ...columns.map(({ length }) => length));
  const widths = columns.map((lines) => Math.max(...lines.map(({ length }) => length)) + 2);
  return Array.from({ length: height }, (_, row) =>
    columns
      .map((lines, column) => (lines[row] ?? '').padEnd(widths[column] ?? 0))
      .join('')
      .trimEnd(),
  );
}
