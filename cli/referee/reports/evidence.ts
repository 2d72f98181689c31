import type { Rows } from '@mazecast/shared/engine/grid';
import type { Evidence } from '@mazecast/shared/referee/trial';

const MOST_KEYS_SHOWN = 80;

/** Each key is followed by Enter. A long run of one or two keys is counted. */
export function describeKeys(keys: string): string {
  if (keys === '') return 'none';
  const short = keys
    .replace(/(..?)\1{5,}/g, (run, unit: string) => ` ${unit}×${run.length / unit.length} `)
    .replace(/ +/g, ' ')
    .trim();
  return short.length > MOST_KEYS_SHOWN
    ? `${keys.length} in all, ending in ${short.slice(-MOST_KEYS_SHOWN)}`
    : short;
}

/** The two boards side by side, with the square marked on the edges of the last. Then what else helps. */
export function evidenceLines(
  evidence: Evidence,
  mark: (cell: string) => string = String,
): string[] {
  const { files, keys, before, after, output } = evidence;
  const [[name, text] = ['', '']] = Object.entries(files);
  const boards = [
    ...(keys.length === 1 && before.length > 0
      ? []
      : [
          [
            `The level, ${name}`,
            ...text
              .trimEnd()
              .split(/\r?\n/)
              .filter((line) => !/^[\d\s,x]+$/.test(line)),
          ],
        ]),
    ...(before.length > 0
      ? [
          [
            keys.length === 1 ? 'The level, at the start' : 'Before',
            ...(after.length > 0 ? before : marked(before, evidence, mark)),
          ],
        ]
      : []),
    ...(after.length > 0
      ? [[keys === '' ? 'Drawn as' : `After "${keys.slice(-1)}"`, ...marked(after, evidence, mark)]]
      : []),
  ];
  const printed = after.length === 0 || !evidence.square ? (output ?? '') : '';
  return [
    `Keys: ${describeKeys(keys)}`,
    ...sideBySide(boards),
    ...(printed === ''
      ? []
      : ['The end of its output:', ...printed.split('\n').map((line) => `| ${line}`)]),
  ];
}

function marked(rows: Rows, { square }: Evidence, mark: (cell: string) => string): string[] {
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
