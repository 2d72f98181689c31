import type { HandRequest } from '@mazecast/shared/protocol/class-bodies';
import type { Refused } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import type { HostClass } from '../host-class.js';
import { enrolledStudents, type ClassState, type Student } from '../state/class-state.js';

/** Lowering is never refused, and it stores nothing unless the hand is up. */
export async function setHand(
  { journal }: HostClass,
  { id: student, tokenHash }: Student,
  { raised, note }: HandRequest,
  guard: Guard,
): Promise<Refused | undefined> {
  const tooFast = raised ? guard.refuseHand(student) : undefined;
  if (tooFast) return tooFast;
  await journal.commit((draft) => {
    const now = draft.state.students.get(student);
    if (now?.tokenHash === tokenHash && (raised || now.hand))
      draft.add({ type: 'hand', student, isRaised: raised, note });
  });
  return undefined;
}

/** The oldest first. */
export function raisedHands(state: ClassState): Student[] {
  return enrolledStudents(state)
    .filter(({ hand }) => hand)
    .sort((a, b) => (a.hand?.order ?? 0) - (b.hand?.order ?? 0));
}
