import { refuse } from '@mazecast/shared/basics/result';
import type { Refused } from '../basics/failures.js';
import { hashOf, matchesHash } from '../basics/secrets.js';
import type { LiveGame } from '../games/live-game.js';
import { litGameId, type ClassState, type Student } from './state/class-state.js';

export type Identity = 'instructor' | Student | undefined;

export const REMOVED = refuse('removed', 'The instructor has removed you from this class.');
export const WATCHING_OFF = refuse('watching-off', 'The instructor has turned watching off.');
export const KEY_REPLACED = refuse('bad-key', 'This class has been given a new secret link.');
const SEED_HIDDEN = refuse(
  'seed-hidden',
  'This replay would give the monsters away, so it opens when the round ends.',
);

/** A credential is the instructor's class key or a student's token. */
export function identify(state: ClassState, credential: string | undefined): Identity {
  if (credential === undefined) return undefined;
  if (matchesHash(credential, state.keyHash)) return 'instructor';
  const student = findByToken(state, credential);
  return student?.isRemoved ? undefined : student;
}

export function findByToken({ students }: ClassState, token: string): Student | undefined {
  const hash = hashOf(token);
  return [...students.values()].find((student) => student.tokenHash === hash);
}

export function refuseWatching(
  state: ClassState,
  live: LiveGame,
  credential: string | undefined,
): Refused | undefined {
  if (state.settings.watching) return undefined;
  const viewer = identify(state, credential);
  if (viewer === 'instructor') return undefined;
  const isOwn = viewer !== undefined && viewer.id === live.state.created.class?.student;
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
  if (number === null || viewer === 'instructor') return undefined;
  const round = rounds[number - 1];
  return !round || (round.isOpen && round.seed !== undefined) ? SEED_HIDDEN : undefined;
}
