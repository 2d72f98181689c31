// A student's mark: the referee's verdicts, with what people have decided on top.
import { counted } from '../basics/text.js';
import type { Verdict } from '../referee/verdict.js';
import type { RubricItem } from '../referee/referee.js';
import { scoreOf, sum, type Score } from '../referee/rubric.js';

export interface Decision {
  /** `rule:ID`, `item:NAME`, `mark` for the whole, or `comment`. */
  readonly about: string;
  readonly verdict?: 'pass' | 'fail' | undefined;
  readonly points?: number | undefined;
  /** The reason, or the comment. The student reads it. */
  readonly text?: string | undefined;
  /** What it was about has changed since, so somebody must look again. */
  readonly isFlagged?: boolean | undefined;
}

export interface Mark extends Score {
  /** Whether nothing is left for a person to do. */
  readonly isFinal: boolean;
}

export type Verdicts = Readonly<Partial<Record<string, Verdict>>>;

export const aboutRule = (id: string): string => `rule:${id}`;
export const aboutItem = ({ name }: RubricItem): string => `item:${name}`;

export function markOf(
  items: readonly RubricItem[],
  verdicts: Verdicts,
  decisions: readonly Decision[],
): Mark {
  const on = (about: string): Decision | undefined =>
    decisions.find((each) => each.about === about);
  const score = scoreOf(
    items,
    (id) => on(aboutRule(id))?.verdict ?? verdicts[id],
    (item) => on(aboutItem(item))?.points,
  );
  const whole = on('mark')?.points;
  const decided =
    whole === undefined ? score : { ...score, earned: Math.min(whole, score.total), setAside: 0 };
  return {
    ...decided,
    isFinal: decided.setAside === 0 && !decisions.some(({ isFlagged }) => isFlagged),
  };
}

/** The verdicts that a decision rests on. With the hand-in's hash, it shows whether the evidence is still the same. */
export function basisOf(about: string, items: readonly RubricItem[], verdicts: Verdicts): string {
  const rules =
    about === 'mark'
      ? items.flatMap((item) => item.rules)
      : (items.find((item) => aboutItem(item) === about)?.rules ??
        Object.keys(verdicts).filter((id) => aboutRule(id) === about));
  return rules.map((id) => verdicts[id]?.[0] ?? 'u').join('');
}

export function describeMark({ earned, setAside, total, isFinal }: Omit<Mark, 'items'>): string {
  if (isFinal) return `${earned} of ${total}`;
  return `${earned} of ${total} so far, ${setAside > 0 ? `with ${setAside} left to judge` : 'with a decision to look at again'}`;
}

/** One that says nothing has been withdrawn. */
export function isSaid({ verdict, points, text }: Decision): boolean {
  return (verdict ?? points) !== undefined || Boolean(text);
}

/** Whether deciding it overrides the referee, where otherwise it settles what the referee has left open. */
export function needsReason(
  { about, points }: Decision,
  items: readonly RubricItem[],
  verdicts: Verdicts,
): boolean {
  if (/^[^u]+$/.test(basisOf(about, items, verdicts))) return true;
  const score = scoreOf(items, (id) => verdicts[id]);
  const { earned, setAside } = score.items.find((item) => aboutItem(item) === about) ?? score;
  return points !== undefined && (points < earned || points > sum([earned, setAside]));
}

export function describeDecision({ verdict, points, text }: Decision): string {
  const what =
    points === undefined
      ? verdict && (verdict === 'pass' ? 'it holds' : 'it fails')
      : counted(points, 'point');
  return `${[what, text && `"${text}"`].filter(Boolean).join(', ') || 'nothing'}.`;
}
