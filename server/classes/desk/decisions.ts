import { accept, refuse } from '@mazecast/shared/basics/result';
import { describeDecision, isSaid, needsReason } from '@mazecast/shared/marking/mark';
import type { NewDecision } from '@mazecast/shared/protocol/papers';
import type { Answer } from '../../basics/failures.js';
import type { KeptDecision, Paper } from '../state/paper-state.js';
import type { Scheme } from './papers.js';

/** Gives undefined for a repeat of the decision that is there, as after a lost answer. */
export function planDecision(
  scheme: Scheme,
  paper: Paper,
  sent: NewDecision,
  by: string,
): Answer<KeptDecision | undefined> {
  const { about, verdict, points } = sent;
  const text = sent.text === '' ? undefined : sent.text;
  const shown = scheme.show(paper);
  const fault = faultIn(scheme, sent);
  if (fault) return refuse('bad-message', fault);
  if (sent.evidence !== shown.evidence)
    return refuse(
      'conflict',
      'Its files, its verdicts or the rubric have changed meanwhile. Look at it again.',
    );
  const last = shown.decisions.find((each) => each.about === about);
  const isSame = last?.verdict === verdict && last?.points === points && last?.text === text;
  if (last && isSame && !last.isFlagged) return accept(undefined);
  if (last && last.number !== sent.after)
    return refuse(
      'conflict',
      `${last.by} has ${isSaid(last) ? `meanwhile decided: ${describeDecision(last)}` : 'meanwhile withdrawn it.'}`,
    );
  // One that is only kept may have needed no reason when it was made.
  if (
    text === undefined &&
    isSaid(sent) &&
    !isSame &&
    needsReason(sent, scheme.items, shown.verdicts)
  )
    return refuse('bad-message', 'Give a reason, since that overrides the referee.');
  return accept({
    about,
    verdict,
    points,
    text,
    by,
    at: Date.now(),
    basis: scheme.basisOf(paper, about),
  });
}

function faultIn(
  { subjects }: Scheme,
  { about, verdict, points, text }: NewDecision,
): string | undefined {
  if (!subjects.has(about)) return `The rubric has no "${about}".`;
  const most = subjects.get(about);
  const isRule = about.startsWith('rule:');
  if (verdict && !isRule) return 'Only a rule takes a verdict.';
  if (points !== undefined && most === undefined)
    return 'Only an item or the whole mark takes points.';
  if ((points ?? 0) > (most ?? 0)) return `Give a number from 0 to ${most ?? 0}.`;
  if (text && about !== 'comment' && (verdict ?? points) === undefined)
    return `A reason needs ${isRule ? 'a verdict' : 'points'} beside it.`;
  return undefined;
}
