// Finds a class's hand-ins, and reads their attachments.
import { refuse } from '@mazecast/shared/basics/result';
import type { CheckResult, Job } from '@mazecast/shared/protocol/jobs';
import type { Store } from '../../store/store.js';
import { isStaff, type Identity } from '../permissions.js';
import type { ClassState, Student } from '../state/class-state.js';
import type { HandIn } from '../state/hand-in-state.js';

export const NO_HAND_IN = refuse(
  'not-found',
  'There is no such hand-in. It may have made room for newer ones.',
);
export const NOT_TAKEN = refuse('hand-ins-off', 'This server takes no hand-ins.');

export interface Owned {
  readonly student: Student;
  readonly handIn: HandIn;
}

export function findHandIn({ students }: ClassState, id: string): Owned | undefined {
  for (const student of students.values()) {
    const handIn = student.handIns.find((each) => each.id === id);
    if (handIn) return { student, handIn };
  }
  return undefined;
}

/** To anybody but its student and the staff, a hand-in is not there. */
export function findVisible(state: ClassState, id: string, viewer: Identity): Owned | undefined {
  const found = findHandIn(state, id);
  return isStaff(viewer) || found?.student.id === viewer?.id ? found : undefined;
}

/** Undefined if its files have gone. */
export async function jobFor(
  store: Store,
  { courses }: ClassState,
  { ruleset, files }: HandIn,
): Promise<Job | undefined> {
  const content = files && (await store.readAttachment(files.hash));
  if (content === undefined) return undefined;
  const { text: course, number: courseNumber } = courses.get(ruleset) ?? {};
  return { ruleset, course, courseNumber, files: JSON.parse(content) as Job['files'] };
}

export async function readResult(
  store: Store,
  kept: { readonly hash: string } | undefined,
): Promise<CheckResult | undefined> {
  const content = kept && (await store.readAttachment(kept.hash));
  return content === undefined ? undefined : (JSON.parse(content) as CheckResult);
}
