import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Answer } from '../../basics/failures.js';
import { SIZES } from '../../basics/limits.js';
import { hashOf, newSecret } from '../../basics/secrets.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Draft } from '../../store/journal.js';
import { ownerOf } from '../host-class.js';
import { findByToken, NOT_ENROLLED, REMOVED } from '../permissions.js';
import { enrolledStudents, findByName } from '../state/class-state.js';
import type { ClassEntry, ClassState } from '../state/class-state.js';

/** The student that a request to play is from. */
export interface Enrolled {
  readonly id: string;
  readonly name: string;
  /** Given if this request takes the name, whether it is new or has been released. */
  readonly entry?: Extract<ClassEntry, { type: 'student' }>;
}

/** Somebody who has no student token yet. `id` is theirs if the name is new. */
interface Newcomer {
  readonly id: string;
  readonly name: string | undefined;
}

/** Finds the student who holds the token, or else gives the token a name if it is a newcomer's. */
export function enrolByToken(
  state: ClassState,
  studentToken: string,
  newcomer: Newcomer | undefined,
): Answer<Enrolled> {
  const known = findByToken(state, studentToken);
  if (known) return known.isRemoved ? REMOVED : accept({ id: known.id, name: known.name });
  if (!newcomer) return NOT_ENROLLED;
  if (newcomer.name === undefined) return refuse('bad-message', 'Joining a class needs a "name".');

  const holder = findByName(state, newcomer.name);
  if (holder?.tokenHash)
    return refuse(
      'name-taken',
      'Somebody in this class has that name, or one that looks like it. If it is you, ask the instructor to release the name, or open your personal link if you have one.',
    );
  if (!holder && state.settings.locked)
    return refuse('class-locked', 'The instructor has locked this class.');
  if (!holder && enrolledStudents(state).length >= SIZES.students)
    return refuse('class-full', `A class takes ${SIZES.students} students.`);
  const { id, name } = holder ?? { id: newcomer.id, name: newcomer.name };
  const tokenHash = hashOf(studentToken);
  return accept({ id, name, entry: { type: 'student', student: id, name, tokenHash } });
}

/** For a name that is taken without a game. The device that held it before must not play on under it. */
export function takeName(draft: Draft<ClassState, ClassEntry>, { id, entry }: Enrolled): void {
  if (!entry) return;
  const last = draft.state.students.get(id)?.attempts.at(-1);
  draft.add({ ...entry, at: Date.now() });
  if (!last) return;
  const nobodys = hashOf(newSecret());
  draft.add({
    type: 'handover',
    student: id,
    attempt: { ...last, request: nobodys, tokenHash: nobodys },
  });
}

/** For "Play again": the token of a student's latest game stands in for the student token. */
export function enrolByGame(state: ClassState, live: LiveGame, token: string): Answer<Enrolled> {
  const student = ownerOf(state, live);
  if (student?.isRemoved) return REMOVED;
  const attempt = student?.attempts.at(-1);
  const holdsName =
    student?.tokenHash &&
    attempt?.game === live.id &&
    (attempt.tokenHash ?? hashOf(token)) === hashOf(token);
  return holdsName ? accept({ id: student.id, name: student.name }) : NOT_ENROLLED;
}
