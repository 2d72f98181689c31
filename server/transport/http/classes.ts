import { Router } from 'express';
import { accept, refuse } from '@mazecast/shared/basics/result';
import { classControl, newClass } from '@mazecast/shared/protocol/class-bodies';
import type {
  AttemptList,
  ClassFacts,
  Classmates,
  ClassResults,
  CreatedClass,
} from '@mazecast/shared/protocol/class-bodies';
import { asInstructor, BAD_KEY, withClass } from '../../classes/access.js';
import type { Classroom } from '../../classes/live-class.js';
import { applyControl } from '../../classes/controls.js';
import { identify, WATCHING_OFF } from '../../classes/permissions.js';
import { asCsv, resultsOf } from '../../classes/results.js';
import { currentGame, NO_CLASS, presentStudents } from '../../classes/class-state.js';
import type { Answer } from '../../basics/failures.js';
import type { Services } from '../../main/services.js';
import { answering } from './answers.js';
import type { Call } from './answers.js';
import { readBody } from './body.js';

export function classRoutes(services: Services): Router {
  const { classes, guard } = services;
  const forInstructor = (work: (room: Classroom, call: Call) => Promise<Answer<object | string>>) =>
    answering(services, (call) =>
      asInstructor(services, call, call.id.toUpperCase(), (room) => work(room, call)),
    );

  const create = answering(services, async (call) => {
    const body = await readBody(call, newClass);
    if (!body.ok) return body;
    const refusal = guard.refuseUpload(call.address, 1);
    if (refusal) return refusal;
    const { code, key } = await classes.create(body.value.name);
    guard.noteCode(call.address, code);
    call.response.status(201);
    return accept<CreatedClass>({
      code,
      key,
      name: body.value.name,
      link: `${call.shareUrl}/join/${code}`,
    });
  });

  const facts = answering(services, (call) =>
    withClass(services, call, call.id.toUpperCase(), ({ id, roster }) =>
      accept<ClassFacts>({ code: id, name: roster.name, link: `${call.shareUrl}/join/${id}` }),
    ),
  );

  const classmates = answering(services, (call) =>
    withClass(services, call, call.id.toUpperCase(), ({ roster }, identity) => {
      if (!identity) return guard.wrongGuess(call.address, BAD_KEY);
      if (identity !== 'instructor' && !roster.settings.watching) return WATCHING_OFF;
      const others = presentStudents(roster).filter((student) => student !== identity);
      return accept<Classmates>({
        classmates: others.map((student) => ({
          name: student.name,
          game: currentGame(student) ?? '',
        })),
      });
    }),
  );

  const control = forInstructor(async (room, call) => {
    const body = await readBody(call, classControl);
    return body.ok ? applyControl(services, room, body.value) : body;
  });

  const attempts = forInstructor(async ({ roster, scores }, { request }) => {
    const student = roster.students.get(String(request.params.student));
    if (!student) return refuse('no-student', 'There is no such student in this class.');
    const found = await scores.of(student.attempts);
    return accept<AttemptList>({
      attempts: found.map(({ game, round, level, status, turns }) => ({
        game,
        round,
        level,
        status,
        turns,
      })),
    });
  });

  const results = forInstructor(async (room, { shareUrl }) =>
    accept<ClassResults>({ results: await resultsOf(room, shareUrl) }),
  );

  const csv = forInstructor(async (room, { shareUrl, response }) => {
    const text = asCsv(await resultsOf(room, shareUrl));
    response.attachment(`mazecast-${room.id}.csv`);
    return accept(text);
  });

  // Not through `asInstructor`, to which a class that is half deleted is gone already.
  const remove = answering(services, ({ id, key, address }) =>
    classes.use(id.toUpperCase(), async (room) => {
      if (!room) return guard.wrongGuess(address, NO_CLASS);
      if (identify(room.roster, key) !== 'instructor') return guard.wrongGuess(address, BAD_KEY);
      await classes.delete(room);
      return accept({});
    }),
  );

  return Router()
    .post('/', create)
    .get('/:id', facts)
    .delete('/:id', remove)
    .get('/:id/classmates', classmates)
    .post('/:id/controls', control)
    .get('/:id/students/:student/attempts', attempts)
    .get('/:id/results', results)
    .get('/:id/results.csv', csv);
}
