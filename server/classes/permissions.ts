import { refuse } from '@mazecast/shared/basics/result';
import type { Refused } from '../basics/failures.js';
import type { LiveGame } from '../games/live-game.js';
import { hashOf, matchesHash } from '../basics/secrets.js';
import { currentGame } from './class-state.js';
import type { Roster, Student } from './class-state.js';

export type Identity = 'instructor' | Student | undefined;

export const REMOVED = refuse('removed', 'The instructor has removed you from this class.');
export const WATCHING_OFF = refuse('watching-off', 'The instructor has turned watching off.');
const SEED_HIDDEN = refuse(
  'seed-hidden',
  'This replay would give the monsters away, so it opens when the round ends.',
);

/** `key` may be the instructor's key or a student's token. */
export function identify(roster: Roster, key: string | undefined): Identity {
  if (key === undefined) return undefined;
  if (matchesHash(key, roster.keyHash)) return 'instructor';
  const student = findByToken(roster, key);
  return student?.isRemoved ? undefined : student;
}

export function findByToken({ students }: Roster, token: string): Student | undefined {
  const hash = hashOf(token);
  return [...students.values()].find((student) => student.tokenHash === hash);
}

export function refuseWatching(
  roster: Roster,
  game: LiveGame,
  viewer: Identity,
): Refused | undefined {
  if (roster.settings.watching || viewer === 'instructor') return undefined;
  const isOwn = viewer !== undefined && viewer.id === game.table.created.class?.student;
  const isLit =
    roster.spotlight !== null && currentGame(roster.students.get(roster.spotlight)) === game.id;
  return isOwn || isLit ? undefined : WATCHING_OFF;
}

export function refuseReplay(
  { rounds }: Roster,
  game: LiveGame,
  viewer: Identity,
): Refused | undefined {
  const number = game.table.created.class?.round ?? null;
  if (number === null || viewer === 'instructor') return undefined;
  const round = rounds[number - 1];
  return !round || (round.isOpen && round.seed !== undefined) ? SEED_HIDDEN : undefined;
}
