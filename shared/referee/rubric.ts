// What each verdict is worth.
import type { Verdict } from './verdict.js';
import type { Referee, RubricItem } from './referee.js';

/** The parts of a course file that decide it. */
interface Terms {
  readonly skip: readonly string[];
  readonly points: Readonly<Partial<Record<string, number>>>;
  readonly rubric?: readonly RubricItem[] | undefined;
}

export interface ScoredItem extends RubricItem {
  readonly earned: number;
  /** What a person has yet to judge. */
  readonly setAside: number;
}

export interface Score {
  readonly items: readonly ScoredItem[];
  readonly earned: number;
  readonly setAside: number;
  readonly total: number;
}

/** A referee's rules, and then its checks. */
export function demandsOf({ rules, checks = [] }: Referee): { id: string; demand: string }[] {
  return [...rules, ...checks].map(({ id, demand }) => ({ id, demand }));
}

/** The ids of all that gets a verdict in a course. A check does so only where the rubric names it. */
export function wantedBy({ rules, checks = [] }: Referee, { skip, rubric = [] }: Terms): string[] {
  const named = rubric.flatMap((item) => item.rules);
  const used = checks.filter(
    ({ id, needs = [] }) => named.includes(id) && !needs.some((rule) => skip.includes(rule)),
  );
  return [...rules, ...used].map(({ id }) => id).filter((id) => !skip.includes(id));
}

/** Without a rubric, each rule is an item. A skipped rule's share goes to the rest of its item, or else to a person. */
export function itemsOf(referee: Referee, course: Terms): RubricItem[] {
  const wanted = wantedBy(referee, course);
  return (
    course.rubric?.map((item) => ({
      ...item,
      rules: item.rules.filter((id) => wanted.includes(id)),
    })) ?? wanted.map((id) => ({ name: id, points: course.points[id] ?? 1, rules: [id] }))
  );
}

export function worthOf(items: readonly RubricItem[], id: string): number {
  return sum(items.filter(({ rules }) => rules.includes(id)).map((item) => shareOf(item, 1)));
}

/** `given` are the points that a person has given for whole items. */
export function scoreOf(
  items: readonly RubricItem[],
  verdictOn: (id: string) => Verdict | undefined,
  given: (item: RubricItem) => number | undefined = () => undefined,
): Score {
  const scored = items.map((item): ScoredItem => {
    const points = given(item);
    if (points !== undefined)
      return { ...item, earned: Math.min(points, item.points), setAside: 0 };
    if (item.rules.length === 0) return { ...item, earned: 0, setAside: item.points };
    const verdicts = item.rules.map((id) => verdictOn(id) ?? 'unknown');
    const count = (...wanted: Verdict[]): number =>
      verdicts.filter((each) => wanted.includes(each)).length;
    const earned = shareOf(item, count('pass', 'variant'));
    return {
      ...item,
      earned,
      setAside: sum([shareOf(item, count('pass', 'variant', 'unknown')), -earned]),
    };
  });
  const all = (field: 'earned' | 'setAside' | 'points'): number =>
    sum(scored.map((item) => item[field]));
  return { items: scored, earned: all('earned'), setAside: all('setAside'), total: all('points') };
}

/** A gradebook has two decimals. */
function shareOf({ points, rules }: RubricItem, count: number): number {
  return count === rules.length ? points : Number(((points * count) / rules.length).toFixed(2));
}

export function sum(values: readonly number[]): number {
  return Number(values.reduce((total, value) => total + value, 0).toFixed(6));
}
