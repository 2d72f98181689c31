import { oncePer } from '@mazecast/shared/basics/once';
import { refuse } from '@mazecast/shared/basics/result';
import { INSTRUCTOR } from '@mazecast/shared/protocol/constants';
import type { Refused } from '../basics/failures.js';
import { hashOf, matchesHash } from '../basics/secrets.js';
import type { LiveGame } from '../games/live-game.js';
import { ownerOf } from './host-class.js';
import { litGameId, type Assistant, type ClassState, type Student } from './state/class-state.js';

export type Identity = 'instructor' | 'assistant' | Student | undefined;

export const REMOVED = refuse('removed', 'The instructor has removed you from this class.');
export const WATCHING_OFF = refuse('watching-off', 'The instructor has turned watching off.');
export const NOT_ENROLLED = refuse(
  'bad-token',
  'This device no longer holds that name in the class. Join again.',
);
export const KEY_REPLACED = refuse('bad-key', 'This class has been given a new secret link.');
export const KEY_REVOKED = refuse('bad-key', 'The instructor has revoked this link.');
export const NOT_INSTRUCTOR = refuse(
  'not-instructor',
  'Only the instructor can do that, and not an assistant.',
);
const SEED_HIDDEN = refuse(
  'seed-hidden',
  'This replay would give the monsters away, so it opens when the round ends.',
);

/** A credential is the instructor's class key, an assistant's key or a student's token. */
export function identify(state: ClassState, credential: string | undefined): Identity {
  if (credential === undefined) return undefined;
  if (matchesHash(credential, state.keyHash)) return 'instructor';
  const student = findByToken(state, credential);
  if (student) return student.isRemoved ? undefined : student;
  return findAssistant(state, credential) && 'assistant';
}

export function findAssistant({ assistants }: ClassState, key: string): Assistant | undefined {
  const hash = hashOf(key);
  return assistants.find(({ keyHash }) => keyHash === hash);
}

export function isStaff(identity: Identity): identity is 'instructor' | 'assistant' {
  return typeof identity === 'string';
}

/** What a game calls one of its spectators. All staff share the instructor's turn at the controls. */
export function viewerOf(identity: Identity): string | undefined {
  return isStaff(identity) ? INSTRUCTOR : identity?.id;
}

/** A whole hall is identified again after each control. */
const byTokenHash = oncePer(
  (students: ClassState['students']) =>
    new Map([...students.values()].map((student) => [student.tokenHash, student])),
);

export function findByToken({ students }: ClassState, token: string): Student | undefined {
  return byTokenHash(students).get(hashOf(token));
}

export function refuseWatching(
  state: ClassState,
  live: LiveGame,
  credential: string | undefined,
): Refused | undefined {
  if (state.settings.watching) return undefined;
  const viewer = identify(state, credential);
  if (isStaff(viewer)) return undefined;
  const isOwn = viewer !== undefined && viewer === ownerOf(state, live);
  if (isOwn || litGameId(state) === live.id) return undefined;
  return credential !== undefined && findByToken(state, credential)?.isRemoved
    ? REMOVED
    : WATCHING_OFF;
}

export function refuseReplay(
  { rounds }: ClassState,
  live: LiveGame,
  viewer: Identity,
): Refused | undefined {
  const number = live.state.created.class?.round ?? null;
  if (number === null || isStaff(viewer)) return undefined;
  const round = rounds[number - 1];
  return !round || (round.isOpen && round.seed !== undefined) ? SEED_HIDDEN : undefined;
}
