// A term's results are megabytes, so they are encoded and sent a few rows at a time.
import { stringify } from 'csv-stringify/sync';
import type { Row } from '../../classes/results.js';

const ROWS_AT_ONCE = 500;

const COLUMNS: Record<string, (row: Row) => string | number | null> = {
  student: (row) => row.student,
  round: (row) => row.round,
  level: (row) => row.level,
  attempts: (row) => row.attempts,
  outcome: (row) => (row.status === 'playing' ? 'unfinished' : row.status),
  turns: (row) => row.turns,
  'time (s)': (row) => row.seconds,
  replay: (row) => row.replay,
  rank: (row) => row.rank,
  'chance given away': (row) => row.givenAway,
};

/** Excel needs the byte-order mark to see UTF-8, and would run a cell that begins like a formula. */
export function* asCsv(rows: readonly Row[]): Generator<string> {
  const options = {
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[;\t\n]/,
  } as const;
  const readers = Object.values(COLUMNS);
  yield stringify([Object.keys(COLUMNS)], { ...options, bom: true });
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
    const cells = rows
      .slice(from, from + ROWS_AT_ONCE)
      .map((row) => readers.map((read) => read(row)));
    yield stringify(cells, options);
  }
}
