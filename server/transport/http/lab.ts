import { accept, refuse } from '@mazecast/shared/basics/result';
import { name } from '@mazecast/shared/protocol/fields';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import type { Access } from '../../classes/access.js';
import type { Checklists } from '../../classes/lab/checklists.js';
import { setHand } from '../../classes/lecture/hands.js';
import type { Enrolment } from '../../classes/roster/enrolment.js';
import { releasedNamesLike } from '../../classes/roster/released-names.js';
import { NO_STUDENT } from '../../classes/state/class-state.js';
import type { Handlers } from './handlers.js';

interface Parts {
  readonly access: Access;
  readonly enrolment: Enrolment;
  readonly checklists: Checklists;
  readonly guard: Guard;
}

const CHECKLIST_LIMIT = { bytes: SIZES.checklistBytes, message: 'A checklist may have 128 KiB.' };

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

    findReleasedNames: (call) =>
      access.withClass(call, call.code, ({ state }) => {
        const like = name.safeParse(call.request.query.like);
        return like.success
          ? accept({ names: releasedNamesLike(state, like.data) })
          : refuse('bad-message', '"like" must be a name of up to 64 characters.');
      }),

    leaveClass: (call) =>
      access.asStudent(call, call.code, async (liveClass, student) => {
        await enrolment.leave(liveClass, student);
        return accept({});
      }),

    setHand: (call, readBody) =>
      access.asStudent(call, call.code, async (liveClass, student) => {
        const body = await readBody();
        if (!body.ok) return body;
        return (await setHand(liveClass, student, body.value, guard)) ?? accept({});
      }),

    sendChecklist: (call, readBody) =>
      access.asStudent(call, call.code, async (liveClass, student) => {
        const body = await readBody(CHECKLIST_LIMIT);
        return body.ok ? checklists.add(liveClass, student.id, body.value, call) : body;
      }),

    getChecklist: (call) =>
      access.asStaff(call, call.code, (liveClass) => {
        const student = liveClass.state.students.get(String(call.request.params.student));
        const { ruleset } = call.request.query;
        const game = typeof ruleset === 'string' ? ruleset : undefined;
        return student ? checklists.of(liveClass, student.id, game) : NO_STUDENT;
      }),
  } satisfies Partial<Handlers>;
}
