// Finds a class's hand-ins, and reads their attachments.
import { refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { CheckResult, Job } from '@mazecast/shared/protocol/jobs';
import type { Store } from '../../store/store.js';
import { isStaff, type Identity } from '../permissions.js';
import type { ClassState, Student } from '../state/class-state.js';
import { bytesOf, type HandIn } from '../state/hand-in-state.js';
import type { Paper } from '../state/paper-state.js';

export const NO_HAND_IN = refuse(
  'not-found',
  'There is no such hand-in. It may have made room for newer ones.',
);
export const NOT_TAKEN = refuse('hand-ins-off', 'This server takes no hand-ins.');

/** A paper's pictures are kept with its files. */
export type StoredFile = Job['files'][number] & { readonly isPicture?: boolean };

export interface Owned {
  readonly owner: Student | Paper;
  readonly handIn: HandIn;
}

export function ownersIn({ students, papers }: ClassState): Owned['owner'][] {
  return [...students.values(), ...papers.values()];
}

export function isPaper(owner: Owned['owner']): owner is Paper {
  return 'bundle' in owner;
}

export function storedBytes(state: ClassState): number {
  return ownersIn(state).reduce((sum, { handIns }) => sum + bytesOf(handIns), 0);
}

export function findHandIn(state: ClassState, id: string): Owned | undefined {
  for (const owner of ownersIn(state)) {
    const handIn = owner.handIns.find((each) => each.id === id);
    if (handIn) return { owner, handIn };
  }
  return undefined;
}

/** To anybody but its student and the staff, a hand-in is not there. */
export function findVisible(state: ClassState, id: string, viewer: Identity): Owned | undefined {
  const found = findHandIn(state, id);
  return isStaff(viewer) || (found && !isPaper(found.owner) && found.owner.id === viewer?.id)
    ? found
    : undefined;
}

/** Undefined if its files have gone, or its game. */
export async function jobFor(
  { store, gameSet }: { readonly store: Store; readonly gameSet: GameSet },
  { courses }: ClassState,
  handIn: HandIn,
): Promise<Job | undefined> {
  const [{ ruleset }, files] = [handIn, await readFiles(store, handIn)];
  const { version } = gameSet.findRuleset(ruleset) ?? {};
  if (!files || version === undefined) return undefined;
  const { text: course, number: courseNumber } = courses.get(ruleset) ?? {};
  return {
    ruleset,
    version,
    course,
    courseNumber,
    files: files.filter(({ isPicture }) => !isPicture),
  };
}

export async function readFiles(
  store: Store,
  { files }: HandIn,
): Promise<StoredFile[] | undefined> {
  const content = files && (await store.readAttachment(files.hash));
  return content === undefined ? undefined : (JSON.parse(content) as StoredFile[]);
}

export async function readResult(
  store: Store,
  kept: { readonly hash: string } | undefined,
): Promise<CheckResult | undefined> {
  const content = kept && (await store.readAttachment(kept.hash));
  return content === undefined ? undefined : (JSON.parse(content) as CheckResult);
}
