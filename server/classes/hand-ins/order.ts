// Whose turn it is. It follows from the classes' logs alone, so every node and every restart agree.
import type { ClassState } from '../state/class-state.js';
import type { HandIn } from '../state/hand-in-state.js';
import { isPaper, ownersIn, type Owned } from './stored.js';

export interface Waiting extends Owned {
  readonly code: string;
  readonly state: ClassState;
  /** What the runners call this try. */
  readonly job: string;
}

export function jobIdOf(code: string, { id, run }: HandIn): string {
  return `${code}-${id}-${run}`;
}

/** In the order of arrival. Papers, and those that are only run again, come last, since nobody sits waiting for them. */
export function waitingIn(code: string, state: ClassState): Waiting[] {
  const waiting: Waiting[] = [];
  for (const owner of state.isDeleted ? [] : ownersIn(state))
    for (const handIn of owner.handIns)
      if (handIn.waiting) waiting.push({ code, state, owner, handIn, job: jobIdOf(code, handIn) });
  const canWait = ({ owner, handIn }: Owned): number =>
    Number(isPaper(owner) || handIn.verdict !== undefined);
  return waiting.sort(
    (a, b) =>
      canWait(a) - canWait(b) || (a.handIn.waiting?.order ?? 0) - (b.handIn.waiting?.order ?? 0),
  );
}

/** Those that no runner has. Classes take turns, beginning with the one that has had to wait longest. */
export function inFairOrder(
  byClass: readonly (readonly Waiting[])[],
  isTaken: (each: Waiting) => boolean,
): Waiting[] {
  return byClass
    .flatMap((waiting) => {
      const { length: taken } = waiting.filter(isTaken);
      return waiting
        .filter((each) => !isTaken(each))
        .map((each, at) => ({ each, round: taken + at }));
    })
    .sort((a, b) => a.round - b.round || a.each.state.lastVerdictAt - b.each.state.lastVerdictAt)
    .map(({ each }) => each);
}
