// A term's results are megabytes, so they are encoded a few rows at a time.
import { stringify } from 'csv-stringify/sync';
import { inPercent, inPoints, outcomeOf, switchesOf } from '@mazecast/shared/protocol/result-lines';
import type { ResultLine } from '@mazecast/shared/protocol/result-lines';
import type { Caller } from '../../basics/caller.js';
import { runsOf } from '../../basics/groups.js';
import { inSlices } from '../../basics/slices.js';
import type { Workers } from '../../workers/workers.js';

const ROWS_AT_ONCE = 500;
const UNREVIEWED = 'The chance given away could not be worked out just now. Export again later.';
const UNREADABLE = 'This attempt is damaged, or the server lacks the rules that it was played by.';
const WORKBOOK_MS_PER_ROW = 0.1;

/** Programs read the CSV, so its columns keep their names and places, and new ones go at the end. */
const COLUMNS = {
  student: (line) => line.student,
  round: (line) => line.round,
  level: (line) => line.level,
  attempts: (line) => line.attempts ?? 0,
  outcome: outcomeOf,
  turns: (line) => line.turns,
  'time (s)': (line) => line.seconds,
  replay: (line) => line.replay,
  rank: (line) => line.rank,
  'chance given away': (line) => line.givenAway,
  lesson: (line) => line.lesson,
  date: (line) => line.date,
  floors: (line) => line.options?.floors,
  options: switchesOf,
  'progress (%)': ({ progress }) => progress && inPercent(progress),
  'chance given away (points)': ({ givenAway }) => givenAway && inPoints(givenAway),
  steered: ({ steered }) => (steered ? 'yes' : undefined),
  note: ({ unreviewed, isUnreadable }) =>
    isUnreadable ? UNREADABLE : unreviewed ? UNREVIEWED : undefined,
} satisfies Record<string, (line: ResultLine) => string | number | null | undefined>;

/** People read the workbook, so it follows the page. Each column has its width in characters. */
const WORKBOOK_COLUMNS: readonly (readonly [keyof typeof COLUMNS, number])[] = [
  ['student', 24],
  ['lesson', 8],
  ['date', 17],
  ['round', 8],
  ['rank', 7],
  ['level', 18],
  ['floors', 7],
  ['options', 10],
  ['attempts', 10],
  ['outcome', 11],
  ['steered', 8],
  ['progress (%)', 13],
  ['turns', 7],
  ['time (s)', 9],
  ['chance given away (points)', 26],
  ['replay', 44],
  ['note', 20],
];

/** Excel needs the byte-order mark to see UTF-8, and would run a cell that begins like a formula. */
export function* asCsv(lines: readonly ResultLine[]): Generator<string> {
  const options = {
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[;\t\n]/,
  } as const;
  const readers = Object.values(COLUMNS);
  yield stringify([Object.keys(COLUMNS)], { ...options, bom: true });
  for (const some of runsOf(lines, ROWS_AT_ONCE))
    yield stringify(
      some.map((line) => readers.map((read) => read(line))),
      options,
    );
}

/** The rows go to the worker as JSON, because copying them as objects would hold up this thread. */
export async function asWorkbook(
  lines: readonly ResultLine[],
  zone: string,
  workers: Workers,
  caller: Caller,
): Promise<Uint8Array> {
  const encode = (some: readonly ResultLine[]): string =>
    JSON.stringify(some.map((line) => WORKBOOK_COLUMNS.map(([heading]) => COLUMNS[heading](line))));
  const rows = await inSlices(runsOf(lines, ROWS_AT_ONCE), encode, { caller });
  const columns = WORKBOOK_COLUMNS.map(([heading, width]) => ({
    heading,
    width,
    isDate: heading === 'date',
  }));
  const costMs = 20 + lines.length * WORKBOOK_MS_PER_ROW;
  return workers.run('workbook', { columns, rows, zone }, { caller, costMs });
}

export function isTimeZone(zone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}
