import { refuse } from '@mazecast/shared/basics/result';
import type { Answer } from '../basics/failures.js';
import type { Caller } from '../games/access.js';
import type { Services } from '../main/services.js';
import type { Classroom } from './live-class.js';
import { identify } from './permissions.js';
import type { Identity } from './permissions.js';
import { NO_CLASS } from './class-state.js';

type Work<Value> = (room: Classroom, identity: Identity) => Answer<Value> | Promise<Answer<Value>>;

export const BAD_KEY = refuse('bad-key', 'That needs the key of this class.');

/** For anybody who has the class's code. */
export function withClass<Value>(
  { classes, guard }: Services,
  { address, key }: Caller,
  code: string,
  work: Work<Value>,
): Promise<Answer<Value>> {
  return classes.use(code, (room) => {
    if (!room || room.roster.isDeleted) return guard.wrongGuess(address, NO_CLASS);
    const identity = identify(room.roster, key);
    if (identity) guard.noteCode(address, code);
    return guard.refuseCode(address, code) ?? work(room, identity);
  });
}

export function asInstructor<Value>(
  services: Services,
  caller: Caller,
  code: string,
  work: Work<Value>,
): Promise<Answer<Value>> {
  return withClass(services, caller, code, (room, identity) =>
    identity === 'instructor'
      ? work(room, identity)
      : services.guard.wrongGuess(caller.address, BAD_KEY),
  );
}
