import { counted } from '../basics/text.js';
import type { Course } from './course.js';
import type { RuleVerdict, Verdict } from './verdict.js';
import type { Referee } from './referee.js';
import { demandsOf, itemsOf, scoreOf, sum, worthOf, type Score } from './rubric.js';

export interface Findings {
  readonly rules: readonly RuleVerdict[];
  /** Why the program could not be refereed. */
  readonly problem?: string | undefined;
  /** What the build or the program printed then. */
  readonly output?: string | undefined;
  /** Set where the problem lies with this computer, and not with the hand-in. */
  readonly isMachineFault?: boolean;
  readonly assumed?: readonly string[] | undefined;
  /** How the copy that was refereed differs from what was handed in. */
  readonly changed?: readonly string[];
  /** The programs in the hand-in that were not refereed. */
  readonly otherPrograms?: readonly string[];
  /** Facts for the person who judges a rubric's other items. */
  readonly style?: readonly string[] | undefined;
  /** How many keys were pressed, and how long the referee waited for their answers in all. */
  readonly waited?: { readonly keys: number; readonly ms: number } | undefined;
}

export interface OwnLevelReport {
  readonly path: string;
  readonly ok: boolean;
  readonly problems: readonly string[];
}

/** What `--json` prints for one hand-in. */
export interface Report extends Findings {
  /** The release of Mazecast that made it. */
  readonly release: string;
  readonly ruleset: string;
  readonly ok: boolean;
  readonly rules: readonly (RuleVerdict & { readonly demand: string; readonly worth: number })[];
  readonly skipped: readonly string[];
  /** `outOf` leaves out the rules that are `unknown`, which are `setAside` for the marker. */
  readonly points: { readonly earned: number; readonly outOf: number; readonly setAside: number };
  readonly levels: readonly OwnLevelReport[];
  readonly rubric?: Pick<Score, 'total' | 'items'>;
}

/** How a `problem` begins that says nothing about the hand-in. */
export const NOT_CHECKED = 'It could not be checked';

export function isOurFault({ problem }: Pick<Findings, 'problem'>): boolean {
  return problem?.startsWith(NOT_CHECKED) === true;
}

/** The heading of a report's `changed`. */
export const CHANGED = 'Changed in the copy that was run';

interface Terms {
  readonly referee: Referee;
  readonly course: Course;
  readonly wanted: readonly string[];
  readonly release: string;
}

export function makeReport(
  { referee, course, wanted, release }: Terms,
  { style, ...findings }: Findings,
  levels: readonly OwnLevelReport[],
): Report {
  const [demands, all] = [demandsOf(referee.under(course.rules)), itemsOf(referee, course)];
  const rules = wanted.map((id) => ({
    ...(findings.rules.find((rule) => rule.id === id) ?? {
      id,
      verdict: 'unknown' as const,
      message: 'It could not be put to the test, because the program could not be played.',
    }),
    demand: demands.find((rule) => rule.id === id)?.demand ?? '',
    worth: worthOf(all, id),
  }));
  // Where only some rules are checked, a rubric's total stays, and the rest is set aside.
  const scored = course.rubric ? all : all.filter(({ name }) => wanted.includes(name));
  const { items, earned, setAside, total } = scoreOf(
    scored,
    (id) => rules.find((rule) => rule.id === id)?.verdict,
  );
  return {
    release,
    ruleset: referee.ruleset.id,
    ok: findings.problem === undefined && !rules.some(({ verdict }) => verdict === 'fail'),
    ...findings,
    rules,
    skipped: course.skip,
    points: { earned, outOf: sum([total, -setAside]), setAside },
    levels,
    ...(course.rubric && { rubric: { total, items } }),
    ...(style && items.some((item) => item.rules.length === 0) && { style }),
  };
}

export function signatureOf({ release }: Pick<Report, 'release'>): string {
  return `Refereed by Mazecast ${release}.`;
}

export function summaryOf({ rules, skipped, points, rubric }: Report): string {
  const count = (verdict: Verdict): number =>
    rules.filter((rule) => rule.verdict === verdict).length;
  const aside =
    points.setAside > 0
      ? `, with ${points.setAside} ${rubric ? 'of them' : 'more'} set aside for the marker`
      : '';
  const left = skipped.length > 0 ? ` The course skips ${skipped.join(', ')}.` : '';
  return `${count('pass')} passed, ${counted(count('variant'), 'variant')}, ${count('fail')} failed, ${count('unknown')} unknown. Points: ${points.earned} of ${rubric?.total ?? points.outOf}${aside}.${left}`;
}
