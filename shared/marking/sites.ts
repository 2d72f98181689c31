// How each course site names the files of a bulk download.
export const SITES = ['Canvas', 'Moodle', 'Blackboard', 'Brightspace'] as const;
export type Site = (typeof SITES)[number];

/** What the name of one file, or of a student's folder, says. */
export interface SiteName {
  readonly site: Site;
  /** For Blackboard, the assignment's title is still in front of both. */
  readonly id: string;
  readonly name: string;
  readonly late: boolean;
  /** The same for all the files of one attempt. */
  readonly attempt: string;
  /** Rises with time. Undefined for a date that cannot be read. */
  readonly order: number | undefined;
  /** What the site has put in front of the student's own name for the file. */
  readonly prefix: string;
  /** That name. It is empty for a folder, and for a note by the site. */
  readonly file: string;
}

const MOODLE = /^(?<prefix>(?<name>.+?)_(?<id>\d+)_assignsubmission_[a-z\d]+(?:_|$))(?<file>.*)$/s;
const BLACKBOARD =
  /^(?<prefix>(?<id>.+_.+?)_attempt_(?<date>\d{4}(?:-\d\d){5}))(?:_(?<file>.+)|\.txt)$/s;
const BRIGHTSPACE =
  /^(?<prefix>(?<id>\d+)-\d+ - (?<name>.+?) - (?<date>(?:(?! - ).)*\d{4}(?:(?! - ).)*))(?: - (?<file>.+))?$/s;
const CANVAS =
  /^(?<prefix>(?<name>.*?)(?<late>_?LATE|_late)?_(?<id>\d+)_(?:(?<upload>\d+)_|(?=(?:text|link)\.html$)))(?<file>.+)$/s;
const CANVAS_ANONYMOUS =
  /^(?<prefix>(?<late>LATE_)?anon_(?<id>[^_]+)_(?:(?<upload>\d+)_)?)(?<file>.+)$/s;
/** The languages in which Brightspace may write a month. */
const LANGUAGES = ['en', 'fr', 'es', 'pt', 'nl', 'de', 'sv', 'da', 'tr'];

export function readSiteName(text: string): SiteName | undefined {
  for (const [site, pattern] of [
    ['Moodle', MOODLE],
    ['Blackboard', BLACKBOARD],
    ['Brightspace', BRIGHTSPACE],
    ['Canvas', CANVAS_ANONYMOUS],
    ['Canvas', CANVAS],
  ] as const) {
    const found = pattern.exec(text)?.groups;
    if (!found) continue;
    const {
      prefix = '',
      id = '',
      name = id,
      late,
      date = '',
      upload = '0',
      file = '',
    } = found as Partial<Record<string, string>>;
    const order =
      site === 'Brightspace' ? timeOf(date) : Number(date.replaceAll('-', '') || upload);
    return {
      site,
      id,
      name: name || id,
      late: late !== undefined,
      attempt: date,
      order,
      prefix,
      file,
    };
  }
  return undefined;
}

/** As in "Mar 29, 2018 1205 PM", "29 mars 2018 1205" or "2018-03-29 1205". In "03-04-2018" nothing says which is the day. */
function timeOf(date: string): number | undefined {
  const [, day = '', hour, minute, half] =
    /^(.*?)\s(\d\d?)[\s_.h]*(\d\d)\s*(?:([ap])\.?\s?m\.?)?$/iu.exec(date) ?? [];
  const numbers = (day.match(/\d+/g) ?? []).map(Number);
  const year = numbers.find((each) => each > 1000);
  const named = day
    .toLowerCase()
    .match(/\p{L}{3,}/gu)
    ?.map(monthOf)
    .find(Boolean);
  const [first, second] = numbers.filter((each) => each !== year);
  const [month, dayOfMonth] = named ? [named, first] : numbers[0] === year ? [first, second] : [];
  if (!year || !month || !dayOfMonth) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return [month, dayOfMonth, hours, Number(minute)].reduce((all, part) => 100 * all + part, year);
}

const MONTH_MS = 30 * 24 * 3_600_000;
let monthNames: string[][] | undefined;

/** From 1, and 0 for a word that is no month. */
function monthOf(word: string): number {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    LANGUAGES.map((language) =>
      new Intl.DateTimeFormat(language, { month: 'long' })
        .format((month + 0.5) * MONTH_MS)
        .toLowerCase(),
    ),
  );
  return monthNames.findIndex((names) => names.some((name) => name.startsWith(word))) + 1;
}
