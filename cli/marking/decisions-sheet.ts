// The sheet in which a marker without a desk gives the points that are left to a person.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '@mazecast/server/basics/secrets';
import { csvOf } from '@mazecast/server/marks/csv';
import { nameOf, type Refereed } from '@mazecast/server/marks/marked';
import { numberIn, readTable, type Cell } from '@mazecast/server/marks/table';
import { aboutItem, basisOf, markOf, type Decision } from '@mazecast/shared/marking/mark';
import type { RubricItem } from '@mazecast/shared/referee/referee';
import { sum } from '@mazecast/shared/referee/rubric';
import { Failure, orFail } from '../failure.js';
import { writeText } from '../files.js';

export type Judged = Omit<Refereed, 'decisions'> & {
  readonly key: string;
  readonly filesHash: string | undefined;
};

interface Line {
  /** By heading, as they were typed. */
  readonly cells: ReadonlyMap<string, string>;
  readonly decisions: readonly Decision[];
}

const [KEY, EVIDENCE, WHOLE, COMMENT] = ['key', 'evidence', 'whole mark', 'comment'];
const MOST_FAULTS = 20;
const ABOUT = ['student', 'left to judge'];
const headingOf = ({ name, points }: RubricItem): string => `${name} (${points})`;
const nameIn = (heading: string): string => heading.replace(/ ?[(（][\d.]+[)）]$/, '');
/** A spreadsheet would take a row of digits for a number. */
const idOf = (text: string): string => `k${hashOf(text).slice(0, 10)}`;
const verdictsOf = ({ report }: Judged) =>
  Object.fromEntries(report.rules.map(({ id, verdict }) => [id, verdict]));

export class DecisionsSheet {
  private readonly path: string;
  private readonly lines = new Map<string, Line>();
  /** Those that the marker has added, or that an earlier rubric had. */
  private others: string[] = [];
  private asRead: Buffer | undefined;

  /** It fails on anything that it cannot read for certain, before a single mark is written. */
  constructor(
    out: string,
    private readonly items: readonly RubricItem[],
  ) {
    this.path = join(out, 'decisions.csv');
    if (!existsSync(this.path)) return;
    const table = orFail(readTable((this.asRead = readFileSync(this.path)), this.path));
    const [first = [], ...rows] = table.rows;
    const headings = first.map(({ text }) => plainly(text));
    if (!headings.includes(KEY))
      throw new Failure(
        `${this.path} has lost its column "${KEY}". Put it back, or delete the file to begin again.`,
      );
    const known = [...ABOUT, ...items.map(({ name }) => name), WHOLE, COMMENT, KEY, EVIDENCE];
    this.others = headings.filter(
      (heading, at) => !known.includes(nameIn(heading)) && rows.some((row) => row[at]?.text),
    );
    const faults = rows.flatMap((row) =>
      this.read(
        new Map(headings.flatMap((heading, at) => (row[at] ? [[nameIn(heading), row[at]]] : []))),
      ),
    );
    if (faults.length > 0) throw new Failure(faults.slice(0, MOST_FAULTS).join('\n'));
  }

  /** They are flagged if the hand-in or its verdicts are no longer those of the line. */
  decisionsOn(each: Judged): Decision[] {
    const line = this.lines.get(idOf(each.key));
    const seen = line?.cells.get(EVIDENCE) ?? '';
    const isFlagged = seen !== '' && seen !== this.evidenceOf(each);
    return (
      line?.decisions.map((decision) => ({
        ...decision,
        isFlagged: isFlagged && decision.points !== undefined,
      })) ?? []
    );
  }

  /** Keeps all that has been typed. It writes nothing if the marker has saved the sheet meanwhile. */
  write(all: readonly Judged[]): void {
    if (existsSync(this.path) && !this.asRead?.equals(readFileSync(this.path))) return;
    const typed = [...this.items.map(headingOf), WHOLE, COMMENT, ...this.others];
    const lineOf = (each: Judged) => {
      const [key, decisions] = [idOf(each.key), this.decisionsOn(each)];
      const cells = this.lines.get(key)?.cells;
      const mark = markOf(this.items, verdictsOf(each), decisions);
      const open = mark.setAside === 0 ? [] : mark.items.filter(({ setAside }) => setAside > 0);
      const isFlagged = decisions.some((decision) => decision.isFlagged);
      const left = isFlagged
        ? `It has changed since you judged it. Look again, and then empty its "${EVIDENCE}".`
        : open
            .map(({ name, earned }) => (earned > 0 ? `${name}, which has ${earned} so far` : name))
            .join(' / ');
      const evidence = isFlagged ? cells?.get(EVIDENCE) : this.evidenceOf(each);
      return [
        each.bundle ? `${nameOf(each)} (${each.bundle.student.id})` : each.path,
        left,
        ...typed.map((heading) => cells?.get(nameIn(heading))),
        key,
        evidence,
      ];
    };
    const keys = new Set(all.map(({ key }) => idOf(key)));
    const headings = [...ABOUT, ...typed, KEY, EVIDENCE];
    const rest = [...this.lines]
      .filter(([key]) => !keys.has(key))
      .map(([, { cells }]) => headings.map((each) => cells.get(nameIn(each))));
    writeText(this.path, csvOf([headings, ...all.map(lineOf), ...rest], '\n'));
  }

  private evidenceOf(each: Judged): string {
    return idOf(`${each.filesHash ?? ''} ${basisOf('mark', this.items, verdictsOf(each))}`);
  }

  /** Gives the line's faults. */
  private read(row: ReadonlyMap<string, Cell>): string[] {
    const cells = new Map([...row].map(([heading, { text }]) => [heading, plainly(text)]));
    const [key = '', text] = [cells.get(KEY), cells.get(COMMENT)];
    const faults: string[] = [];
    const fail = (what: string): [] => {
      faults.push(`${this.path}, in the line of ${cells.get('student') ?? key}: ${what}`);
      return [];
    };
    const pointsFor = (heading: string, about: string, most: number): Decision[] => {
      const [typed, points] = [cells.get(heading), numberIn(row.get(heading))];
      if (!typed) return [];
      return points === undefined || points > most
        ? fail(`"${heading}" has "${typed}". Give a number from 0 to ${most}, or nothing.`)
        : [{ about, points }];
    };
    if (text?.includes('\ufffd')) fail('the comment cannot be read. Save the file as "CSV UTF-8".');
    const decisions = [
      ...this.items.flatMap((item) => pointsFor(item.name, aboutItem(item), item.points)),
      ...pointsFor(WHOLE, 'mark', sum(this.items.map(({ points }) => points))),
      ...(text ? [{ about: 'comment', text }] : []),
    ];
    if (key === '' && decisions.length > 0) fail(`it has no "${KEY}", so it is nobody's.`);
    if (this.lines.has(key)) fail('there are two such lines. Delete one.');
    if (key !== '') this.lines.set(key, { cells, decisions });
    return faults;
  }
}

/** Without the apostrophe that keeps a spreadsheet from running it. */
function plainly(text: string): string {
  return text
    .replace(/^'(?=[=+\-@])/, '')
    .replace(/\r+\n?/g, '\n')
    .replaceAll('\t', ' ');
}
