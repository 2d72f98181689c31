// Sorts the files of a course site's download by student. It reads names alone, so a command and a page can both use it.
import { counted } from '../basics/text.js';
import { readSiteName, type Site, type SiteName } from './sites.js';

export interface Student {
  readonly name: string;
  readonly id: string;
  /** Only Canvas's download says so. */
  readonly late: boolean;
}

/** One file of the download: either the name under which it is marked, or why it is not. */
export interface Accounted {
  readonly path: string;
  readonly name?: string | undefined;
  readonly why?: string | undefined;
}

export interface Bundle {
  readonly site: Site;
  readonly student: Student;
  /** Their folder or their one file in the download, or else how the names of their files begin. */
  readonly place: string;
  /** The name under which the site takes their feedback back. */
  readonly feedback: string;
  readonly files: readonly Accounted[];
  /** For the marker, where the reading is in doubt. */
  readonly doubt?: string | undefined;
}

export interface Pile {
  readonly bundles: readonly Bundle[];
  /** The files that are nobody's. */
  readonly strays: readonly Accounted[];
}

interface Named extends SiteName {
  readonly path: string;
  /** That path, up to the step that the site has named. */
  readonly top: string;
  /** The path within the student's hand-in. It is empty, or ends in "/", for a folder. */
  readonly inner: string;
}

const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
/** A download may have been unzipped into a folder, and that zipped again. */
const MOST_WRAPPERS = 2;
/** Canvas adds it to a name that the student has uploaded before. */
const REPEAT = /-(\d{1,2}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.tar)?(\.\w+)?$)/;
const NUMBERED_DATA = /\.(txt|png|jpe?g|gif)$|^[^.]*$/i;

/** Whether most of what lies at the top is named as a course site names it. A folder's path ends in "/". */
export function isDownload(paths: readonly string[]): boolean {
  const files = paths.filter((path) => !LITTER.test(path) && !/(^|\/)index\.html$/.test(path));
  for (let depth = 0; depth <= MOST_WRAPPERS; depth++) {
    const tops = [...new Set(files.map((path) => path.split('/')[depth] ?? '').filter(Boolean))];
    const names = tops.flatMap((top) => readSiteName(top) ?? []);
    // Canvas numbers each upload, so "lab_2_1_ann" and "lab_2_1_bob" are not its names.
    const uploads = names
      .filter(({ site, order }) => site === 'Canvas' && order)
      .map(({ id, order = 0 }) => `${id} ${order}`);
    const named =
      new Set(uploads).size < uploads.length && new Set(uploads).size < 2 ? 0 : names.length;
    if (named > 0 || tops.length !== 1) return named > 0 && named >= tops.length / 2;
  }
  return false;
}

/** Blackboard puts one beside each attempt. It has the student's name. */
export function isNote(path: string): boolean {
  return /_attempt_\d{4}(-\d\d){5}\.txt$/.test(path) && !LITTER.test(path);
}

/** `notes` has the text of each path that `isNote`. */
export function readPile(paths: readonly string[], notes: ReadonlyMap<string, string>): Pile {
  const strays: Accounted[] = [];
  const groups = new Map<string, Named[]>();
  for (const path of paths) {
    const named = LITTER.test(path) ? undefined : namedIn(path);
    const key = `${named?.site ?? ''} ${named?.id ?? ''}`;
    if (named) groups.set(key, [...(groups.get(key) ?? []), named]);
    else if (!path.endsWith('/')) strays.push({ path, why: whyStray(path) });
  }
  const title = sharedTitle(
    [...groups.values()].flatMap(([first]) => (first?.site === 'Blackboard' ? first.id : [])),
  );
  const bundles = [...groups.values()].flatMap(([first, ...rest]) =>
    first ? bundleOf([first, ...rest], notes, title) : [],
  );
  return { bundles: bundles.sort((a, b) => a.student.name.localeCompare(b.student.name)), strays };
}

/** How it was read, in a few sentences. */
export function describePile({ bundles, strays }: Pile): string[] {
  const sites = [...new Set(bundles.map(({ site }) => site))].join(' and ');
  const files = bundles.flatMap((each) => each.files);
  const used = files.filter(({ name }) => name !== undefined).length;
  const late = bundles.filter(({ student }) => student.late).length;
  const empty = bundles.filter((each) => each.files.every(({ name }) => name === undefined));
  const unused = [...files, ...strays].filter(({ why }) => why !== undefined);
  return [
    `This is a download from ${sites}, with ${counted(bundles.length, 'student')}${late > 0 ? `, of whom ${late} handed in late` : ''}. Of its ${counted(files.length + strays.length, 'file')}, ${used} will be marked.`,
    ...[...new Set(unused.map(({ why }) => why))].map((reason) => {
      const some = unused.filter(({ why }) => why === reason).map(({ path }) => path);
      return `Left out, as ${reason ?? ''}: ${some.slice(0, 3).join(', ')}${some.length > 3 ? `, and ${some.length - 3} more` : ''}.`;
    }),
    ...(empty.length > 0
      ? [`These have no file: ${empty.map(({ student }) => student.name).join(', ')}.`]
      : []),
    ...bundles.flatMap(({ student, doubt }) => (doubt ? `${student.name}: ${doubt}` : [])),
  ];
}

function whyStray(path: string): string {
  if (LITTER.test(path)) return "litter of a computer's";
  return /(^|\/)index\.html$/.test(path) ? "the site's own list" : 'named after no student';
}

function namedIn(path: string): Named | undefined {
  const steps = path.split('/');
  for (const [at, step] of steps.slice(0, MOST_WRAPPERS + 1).entries()) {
    const name = readSiteName(step);
    const rest = steps.slice(at + 1);
    // A download's own name may look like one of Canvas's, as "CS_110_2_submissions" does.
    if (!name || (name.site === 'Canvas' && rest.some(readSiteName))) continue;
    const isFolder = rest.length > 0 && name.file === '';
    return {
      ...name,
      path,
      top: steps.slice(0, at + 1).join('/'),
      prefix: name.prefix + (isFolder ? '/' : ''),
      inner: [...(name.file === '' ? [] : [name.file]), ...rest].join('/'),
    };
  }
  return undefined;
}

/** What all of Blackboard's names begin with. Both a title and a user name may hold "_". */
function sharedTitle([first = '', ...others]: readonly string[]): string {
  let title = first.replace(/[^_]*$/, '');
  while (!others.every((each) => each.startsWith(title))) title = title.replace(/[^_]*_$/, '');
  return title;
}

function bundleOf(
  all: readonly [Named, ...Named[]],
  notes: ReadonlyMap<string, string>,
  title: string,
): Bundle {
  const isUnsure = all.some(
    ({ order, attempt }) => order === undefined && all.some((other) => other.attempt !== attempt),
  );
  const last = all.reduce((a, b) => (isUnsure || (b.order ?? 0) >= (a.order ?? 0) ? b : a));
  const taken = all.filter(({ attempt }) => attempt === last.attempt);
  const files = all
    .filter(({ path }) => !path.endsWith('/'))
    .map((each): Accounted => {
      const { path, inner, site } = each;
      if (inner === '') return { path, why: "the site's note on an attempt" };
      if (!taken.includes(each)) return { path, why: 'part of an earlier attempt' };
      const name = site === 'Canvas' ? restored(each, taken) : inner;
      const rivals = taken.filter(
        (other) => (site === 'Canvas' ? restored(other, taken) : other.inner) === name,
      );
      const newest = rivals.reduce((a, b) => ((b.order ?? 0) >= (a.order ?? 0) ? b : a));
      return newest === each ? { path, name } : { path, why: 'an earlier upload of the same file' };
    });
  const note = all.map(({ path }) => notes.get(path)).find(Boolean);
  const [, fullName, user] = /^[^:\n]*: *(.+?) *\(([^()\n]+)\)\s*$/m.exec(note ?? '') ?? [];
  const isOwn = user !== undefined && last.id.endsWith(`_${user}`);
  const id = last.site === 'Blackboard' ? (isOwn ? user : last.id.slice(title.length)) : last.id;
  const name = last.site === 'Blackboard' ? (isOwn && fullName) || id : last.name;
  const joint = {
    Canvas: '',
    Moodle: '',
    Blackboard: '_',
    Brightspace: last.prefix.endsWith('/') ? '' : ' - ',
  }[last.site];
  // Moodle takes feedback under any of its prefixes, but that for files is the one that markers expect.
  const { prefix } = taken.findLast((each) => /_file/.test(each.prefix)) ?? last;
  return {
    site: last.site,
    student: { name: name.normalize(), id, late: last.late },
    place: all.every(({ top }) => top === last.top)
      ? last.top
      : `${last.top.slice(0, last.top.lastIndexOf(last.id) + last.id.length)}*`,
    feedback: `${prefix}${joint}feedback.html`,
    files,
    doubt: isUnsure
      ? `The dates of their attempts could not be read, so check that ${last.attempt} is the last.`
      : undefined,
  };
}

/** "floor-1.txt" beside "floor-2.txt" is the student's own numbering. */
function restored({ inner }: Named, all: readonly Named[]): string {
  const plain = inner.includes('/') ? inner : inner.replace(REPEAT, '');
  const alike = all.map((each) => each.inner).filter((each) => each.replace(REPEAT, '') === plain);
  return NUMBERED_DATA.test(plain) &&
    new Set(alike).size > 1 &&
    !(alike.includes(plain) && /\.txt$|^[^.]*$/i.test(plain))
    ? inner
    : plain;
}
