// Fills in the sheet that the marker has exported. Headings may be translated, so columns are known by what they hold.
import { accept, refuse, type Result } from '@mazecast/shared/basics/result';
import { counted } from '@mazecast/shared/basics/text';
import { nameOf, type Marked, type Refereed } from './marked.js';
import { numberIn, readTable, type Cell } from './table.js';

export interface Gradebook {
  readonly name: string;
  readonly content: Uint8Array;
  /** A part of the heading of the column to fill, where there are several. */
  readonly column?: string | undefined;
}

type Graded = Pick<Refereed, 'path' | 'bundle'> & Partial<Pick<Marked, 'mark' | 'label'>>;
type Row = readonly Cell[];

/** The heading of an assignment in Canvas, Blackboard and Brightspace. */
const ASSIGNMENT = /\(\d+\)$|\|\d+$|Points Grade/;
const MOST_POINTS = /(?:\[[^\]\d]*|MaxPoints:)(\d+(?:[.,]\d+)?)/;
const PARTICIPANT = /^\D+(\d+)$/;
const MOST_NAMED = 20;

const plain = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ').trim();
const labelOf = (each: Graded): string => each.label ?? nameOf(each);
const named = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join('; ') +
  (names.length > MOST_NAMED ? `; and ${names.length - MOST_NAMED} more` : '');

/** Only final marks go in. `notes` say what was done, and name whoever is unmatched. */
export function fillGradebook(
  gradebook: Gradebook,
  title: string,
  all: readonly Graded[],
): Result<{ content: Uint8Array; notes: string[] }, 'bad-sheet'> {
  const table = readTable(gradebook.content, gradebook.name);
  if (!table.ok) return table;
  const [headings = [], ...rows] = table.value.rows;
  const column = findColumn(headings, rows, gradebook, title);
  if (!column.ok) return column;
  const at = column.value;
  const matches = matchRows(all, rows, at);
  if (matches.size === 0)
    return refuse(
      'bad-sheet',
      `${gradebook.name} has none of these students. Export the gradebook of this very assignment.`,
    );

  const most = mostPointsIn(headings, rows, at, new Set(matches.values()));
  const scale = most === undefined ? undefined : Number(most.replace(',', '.')) || undefined;
  const sample = [most, ...rows.map((row) => row[at]?.text)].find((text) =>
    /^\d+[.,]\d+$/.test(text ?? ''),
  );
  const comma = sample ? sample.includes(',') : table.value.separator === ';';
  const changes = new Map<Cell, string>();
  const [open, kept, replaced]: [string[], string[], string[]] = [[], [], []];
  for (const [each, row] of matches) {
    const [cell, { mark }] = [row[at], each];
    if (!mark?.isFinal) open.push(labelOf(each));
    else if (!cell || /^EX$/i.test(cell.text)) kept.push(labelOf(each));
    else {
      const points = Number(
        (scale && mark.total ? (mark.earned * scale) / mark.total : mark.earned).toFixed(2),
      );
      if ((numberIn(cell) ?? points) !== points) replaced.push(`${labelOf(each)} had ${cell.text}`);
      changes.set(cell, comma ? `${points}`.replace('.', ',') : `${points}`);
    }
  }
  const total = all[0]?.mark?.total;
  const matched = new Set(matches.values());
  // Canvas's lines about the columns have a label and no id.
  const absent = rows.filter(
    (row) =>
      !matched.has(row) &&
      row.slice(0, Math.min(at, 3)).filter(({ text }) => text !== '').length > 1,
  );
  const lists: [string, string[]][] = [
    ['Left as they were, since their marks are not final', open],
    ['Left as they were, since they are excused or their line is cut short', kept],
    ['These had another grade there before', replaced],
    [
      'Handed in, but have no line of their own in the gradebook',
      all.filter((each) => !matches.has(each)).map(labelOf),
    ],
    [
      'In the gradebook, but have no hand-in',
      absent.map((row) =>
        row
          .slice(0, 2)
          .map(({ text }) => text)
          .join(' '),
      ),
    ],
  ];
  const notes = [
    `The gradebook has ${counted(changes.size, 'final mark')} in its column "${headings[at]?.text ?? ''}".`,
    ...(scale && total && scale !== total
      ? [`That column is out of ${scale}, and the marks are out of ${total}, so they were scaled.`]
      : []),
    ...lists
      .filter(([, names]) => names.length > 0)
      .map(([what, names]) => `${what}: ${named(names)}.`),
  ];
  return accept({ content: table.value.with(changes), notes });
}

function findColumn(
  headings: Row,
  rows: readonly Row[],
  { name, column }: Gradebook,
  title: string,
): Result<number, 'bad-sheet'> {
  const those = (test: (heading: string) => boolean): number[] =>
    headings.flatMap(({ text }, at) => (test(text) ? at : []));
  const assignments = those((heading) => ASSIGNMENT.test(heading));
  const moodle = isMoodles(rows)
    ? headings.findLastIndex((_, at) => isOneNumber(rows, at)) - 1
    : -1;
  const ways = column
    ? [
        those((heading) => plain(heading) === plain(column)),
        those((heading) => plain(heading).includes(plain(column))),
      ]
    : [
        moodle > 0 ? [moodle] : [],
        assignments,
        assignments.filter((at) => plain(headings[at]?.text ?? '').includes(plain(title))),
      ];
  const [found] = ways.find(({ length }) => length === 1) ?? [];
  if (found !== undefined) {
    const words = [moodle, ...assignments].includes(found)
      ? undefined
      : rows.find((row) => /\p{L}{3}/u.test(row[found]?.text ?? ''));
    if (!words) return accept(found);
    return refuse(
      'bad-sheet',
      `The column "${headings[found]?.text ?? ''}" of ${name} holds words, such as "${words[found]?.text ?? ''}", and no marks. Name another.`,
    );
  }
  const offered = (assignments.length > 0 ? assignments : those(Boolean)).map(
    (at) => `"${headings[at]?.text ?? ''}"`,
  );
  const cause = column
    ? `${name} has no single column called "${column}".`
    : `It is not clear which column of ${name} takes the marks.`;
  return refuse(
    'bad-sheet',
    `${cause} Name it in the export's form or with --column, by a part of its heading: ${named(offered)}.`,
  );
}

function isMoodles(rows: readonly Row[]): boolean {
  return rows.length > 0 && rows.every((row) => PARTICIPANT.test(row[0]?.text ?? ''));
}

/** As Moodle's column of the greatest grade does, which follows that of the grade. */
function isOneNumber(rows: readonly Row[], at: number): boolean {
  const first = numberIn(rows[0]?.[at]);
  return first !== undefined && rows.every((row) => numberIn(row[at]) === first);
}

function mostPointsIn(
  headings: Row,
  rows: readonly Row[],
  at: number,
  students: ReadonlySet<Row>,
): string | undefined {
  if (isMoodles(rows)) return isOneNumber(rows, at + 1) ? rows[0]?.[at + 1]?.text : undefined;
  // Canvas has a line for them, with a label and no id.
  const line = rows
    .slice(0, 3)
    .find(
      (row) =>
        !students.has(row) &&
        numberIn(row[at]) !== undefined &&
        row[1]?.text === '' &&
        row[2]?.text === '',
    );
  return line?.[at]?.text ?? MOST_POINTS.exec(headings[at]?.text ?? '')?.[1];
}

/** By the column that holds the most of their ids. Brightspace's download has ids that its gradebook lacks, so there names must do. */
function matchRows(all: readonly Graded[], rows: readonly Row[], before: number): Map<Graded, Row> {
  const idOf = ({ path, bundle }: Graded): string =>
    plain(
      bundle
        ? bundle.student[bundle.site === 'Brightspace' ? 'name' : 'id']
        : (path.split(/[\\/]/).findLast(Boolean) ?? '').replace(/\.(zip|7z|rar|tgz|tar.*)$/i, ''),
    );
  const columns = Array.from({ length: before }, (_, at) => at);
  const textAt = (row: Row, at: number): string => row[at]?.text.replace(/^#/, '') ?? '';
  const readers = [
    ...(isMoodles(rows) ? [(row: Row) => PARTICIPANT.exec(textAt(row, 0))?.[1] ?? ''] : []),
    ...columns
      .slice(0, 8)
      .flatMap((at) => [
        (row: Row) => textAt(row, at),
        (row: Row) => `${textAt(row, at)} ${textAt(row, at + 1)}`,
        (row: Row) => `${textAt(row, at + 1)} ${textAt(row, at)}`,
      ]),
  ];
  const students = onlyOnes(all, idOf);
  const [best = new Map<Graded, Row>()] = readers
    .map((read) => {
      const lines = onlyOnes(rows, (row) => plain(read(row)));
      return new Map(
        [...students].flatMap(([id, each]): [Graded, Row][] => {
          const row = lines.get(id);
          return row ? [[each, row]] : [];
        }),
      );
    })
    .sort((a, b) => b.size - a.size);
  return best;
}

/** Two of one name could get each other's mark, so neither is matched. */
function onlyOnes<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item> {
  const [found, twice] = [new Map<string, Item>(), new Set([''])];
  for (const item of items) {
    const key = keyOf(item);
    if (found.has(key)) twice.add(key);
    found.set(key, item);
  }
  for (const key of twice) found.delete(key);
  return found;
}
