import { Router } from 'express';
import { accept, refuse } from '@mazecast/shared/basics/result';
import { checklist } from '@mazecast/shared/protocol/checklists';
import { newStudent } from '@mazecast/shared/protocol/class-bodies';
import type { EnrolledStudent } from '@mazecast/shared/protocol/class-bodies';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import type { Access } from '../../classes/access.js';
import type { Checklists } from '../../classes/lab/checklists.js';
import type { Enrolment } from '../../classes/roster/enrolment.js';
import { readBody } from './body.js';
import type { Responder } from './responder.js';

interface Parts {
  readonly access: Access;
  readonly enrolment: Enrolment;
  readonly checklists: Checklists;
  readonly guard: Guard;
}

const CHECKLIST_LIMIT = { bytes: SIZES.checklistBytes, message: 'A checklist may have 128 KiB.' };
const NO_STUDENT = refuse('bad-key', 'That needs the token of a student in this class.');

/** The routes of a class that students use with their token, and the instructor's view of what they send. */
export function labRoutes(
  responder: Responder,
  { access, enrolment, checklists, guard }: Parts,
): Router {
  const join = responder.answering(async (call) => {
    const body = await readBody(call, newStudent);
    if (!body.ok) return body;
    const code = call.id.toUpperCase();
    const joined = await enrolment.join(call, code, body.value);
    if (!joined.ok) return joined;
    const link = `${call.shareUrl}/join/${code}#${joined.value.token}`;
    return accept<EnrolledStudent>({ ...joined.value, link });
  });

  const leave = responder.answering((call) =>
    access.withClass(call, call.id.toUpperCase(), async (liveClass, identity) => {
      if (typeof identity !== 'object') return guard.wrongGuess(call.account, NO_STUDENT);
      await enrolment.leave(liveClass, identity);
      return accept({});
    }),
  );

  const report = responder.answering((call) =>
    access.withClass(call, call.id.toUpperCase(), async (liveClass, identity) => {
      if (typeof identity !== 'object') return guard.wrongGuess(call.account, NO_STUDENT);
      const body = await readBody(call, checklist, CHECKLIST_LIMIT);
      return body.ok ? checklists.add(liveClass, identity, body.value, call.account) : body;
    }),
  );

  const evidence = responder.answering((call) =>
    access.asInstructor(call, call.id.toUpperCase(), ({ state }) => {
      const student = state.students.get(String(call.request.params.student));
      return student
        ? checklists.of(student)
        : refuse('no-student', 'There is no such student in this class.');
    }),
  );

  return Router()
    .post('/:id/students', join)
    .post('/:id/leave', leave)
    .post('/:id/checklists', report)
    .get('/:id/students/:student/checklist', evidence);
}
