import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import type { Access } from '../../classes/access.js';
import type { Checklists } from '../../classes/lab/checklists.js';
import type { Enrolment } from '../../classes/roster/enrolment.js';
import { NO_STUDENT } from '../../classes/state/class-state.js';
import type { Handlers } from './handlers.js';

interface Parts {
  readonly access: Access;
  readonly enrolment: Enrolment;
  readonly checklists: Checklists;
  readonly guard: Guard;
}

const CHECKLIST_LIMIT = { bytes: SIZES.checklistBytes, message: 'A checklist may have 128 KiB.' };
const NO_TOKEN = refuse('bad-key', 'That needs the token of a student in this class.');

/** The routes of a class that students use with their token, and the instructor's view of what they send. */
export function labHandlers({ access, enrolment, checklists, guard }: Parts) {
  return {
    async enrolStudent(call, readBody) {
      const body = await readBody();
      const joined = body.ok ? await enrolment.join(call, call.code, body.value) : body;
      if (!joined.ok) return joined;
      return accept({
        ...joined.value,
        link: `${call.shareUrl}/join/${call.code}#${joined.value.token}`,
      });
    },

    leaveClass: (call) =>
      access.withClass(call, call.code, async (liveClass, identity) => {
        if (typeof identity !== 'object') return guard.wrongGuess(call, NO_TOKEN);
        await enrolment.leave(liveClass, identity);
        return accept({});
      }),

    sendChecklist: (call, readBody) =>
      access.withClass(call, call.code, async (liveClass, identity) => {
        if (typeof identity !== 'object') return guard.wrongGuess(call, NO_TOKEN);
        const body = await readBody(CHECKLIST_LIMIT);
        return body.ok ? checklists.add(liveClass, identity, body.value, call) : body;
      }),

    getChecklist: (call) =>
      access.asInstructor(call, call.code, ({ state }) => {
        const student = state.students.get(String(call.request.params.student));
        return student ? checklists.of(student) : NO_STUDENT;
      }),
  } satisfies Partial<Handlers>;
}
