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
import { resultLines } from '@mazecast/shared/protocol/result-lines';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { Pacer } from '../../basics/pacer.js';
import { BAD_KEY } from '../../classes/access.js';
import type { Access } from '../../classes/access.js';
import type { Classes } from '../../classes/classes.js';
import type { Controls } from '../../classes/lecture/controls.js';
import type { LiveClass } from '../../classes/live-class.js';
import { WATCHING_OFF } from '../../classes/permissions.js';
import type { Results } from '../../classes/results/results.js';
import { enrolledStudents, shownGameId } from '../../classes/state/class-state.js';
import type { Attempt } from '../../classes/state/class-state.js';
import type { Workers } from '../../workers/workers.js';
import { readBody } from './body.js';
import { Pieces } from './responder.js';
import type { Call, Responder } from './responder.js';
import { asCsv, asWorkbook, isTimeZone } from './result-files.js';

interface Parts {
  readonly access: Access;
  readonly classes: Classes;
  readonly controls: Controls;
  readonly results: Results;
  readonly guard: Guard;
  readonly workers: Workers;
}

const LISTED_CASTS = 10;

export function classRoutes(
  responder: Responder,
  { access, classes, controls, results, guard, workers }: Parts,
): Router {
  const forInstructor = (
    work: (liveClass: LiveClass, call: Call) => Promise<Answer<object | string>>,
  ) =>
    responder.answering((call) =>
      access.asInstructor(call, call.id.toUpperCase(), (liveClass) => work(liveClass, call)),
    );

  const create = responder.answering(async (call) => {
    const body = await readBody(call, newClass);
    if (!body.ok) return body;
    const refusal = guard.refuseClass(call.account);
    if (refusal) return refusal;
    const { code, classKey } = await classes.create(body.value.name);
    guard.noteCode(call.account, code);
    call.response.status(201);
    return accept<CreatedClass>({
      code,
      key: classKey,
      name: body.value.name,
      link: `${call.shareUrl}/join/${code}`,
    });
  });

  const facts = responder.answering((call) =>
    access.withClass(call, call.id.toUpperCase(), ({ id, state }) =>
      accept<ClassFacts>({
        code: id,
        name: state.name,
        link: `${call.shareUrl}/join/${id}`,
        ...(state.courses.size > 0 && {
          courses: Object.fromEntries([...state.courses].map(([game, { text }]) => [game, text])),
        }),
      }),
    ),
  );

  const classmates = responder.answering((call) =>
    access.withClass(call, call.id.toUpperCase(), ({ state }, identity) => {
      if (!identity) return guard.wrongGuess(call.account, BAD_KEY);
      if (identity !== 'instructor' && !state.settings.watching) return WATCHING_OFF;
      const others = enrolledStudents(state).filter(
        (student) => student !== identity && shownGameId(student),
      );
      return accept<Classmates>({
        classmates: others.map((student) => ({
          name: student.name,
          game: shownGameId(student) ?? '',
        })),
      });
    }),
  );

  const control = forInstructor(async (liveClass, call) => {
    const body = await readBody(call, classControl);
    return body.ok ? controls.apply(liveClass, body.value, call.account) : body;
  });

  const attempts = forInstructor(async ({ state, scores }, { request, account }) => {
    const student = state.students.get(String(request.params.student));
    if (!student) return refuse('no-student', 'There is no such student in this class.');
    const summarise = async (list: readonly Attempt[]): Promise<AttemptList['attempts']> =>
      (await scores.of({ student, attempts: list }, new Pacer(account))).map(
        ({ game, round, level, status, turns, broken }) => ({
          game,
          round,
          level,
          status,
          turns,
          broken,
        }),
      );
    return accept<AttemptList>({
      attempts: await summarise(student.attempts),
      ...(student.casts.length > 0 && {
        casts: await summarise(student.casts.slice(-LISTED_CASTS)),
      }),
    });
  });

  const json = forInstructor(async (liveClass, { shareUrl, account }) =>
    accept<ClassResults>(await results.of(liveClass, shareUrl, account)),
  );

  const csv = forInstructor(async (liveClass, { shareUrl, account, response }) => {
    const lines = resultLines(await results.of(liveClass, shareUrl, account));
    response.attachment(`mazecast-${liveClass.id}.csv`);
    return accept(new Pieces(asCsv(lines)));
  });

  const xlsx = forInstructor(async (liveClass, { shareUrl, account, request, response }) => {
    const { zone = 'UTC' } = request.query;
    if (typeof zone !== 'string' || !isTimeZone(zone))
      return refuse('bad-message', '"zone" must be a time zone, such as Europe/Berlin.');
    const lines = resultLines(await results.of(liveClass, shareUrl, account));
    const file = await asWorkbook(lines, zone, workers, account);
    response.attachment(`mazecast-${liveClass.id}.xlsx`);
    return accept(file);
  });

  const remove = responder.answering((call) =>
    access.asDeleter(call, call.id.toUpperCase(), async (liveClass) => {
      await classes.delete(liveClass);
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
    .get('/:id/results', json)
    .get('/:id/results.csv', csv)
    .get('/:id/results.xlsx', xlsx);
}
