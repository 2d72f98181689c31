import type { Logger } from 'pino';
import { accept, refuse } from '@mazecast/shared/basics/result';
import type { ClassResults } from '@mazecast/shared/protocol/class-results';
import { resultLines } from '@mazecast/shared/protocol/result-lines';
import type { Guard } from '../../basics/guard.js';
import { BAD_KEY, type Access } from '../../classes/access.js';
import { mayAssistantSend } from '../../classes/assistants.js';
import type { Classes } from '../../classes/classes.js';
import { editionsField } from '../../classes/course.js';
import type { Controls } from '../../classes/lecture/controls.js';
import { identify, isStaff, NOT_INSTRUCTOR, WATCHING_OFF } from '../../classes/permissions.js';
import type { Results } from '../../classes/results/results.js';
import { enrolledStudents, NO_STUDENT, shownGameId } from '../../classes/state/class-state.js';
import type { Attempt } from '../../classes/state/class-state.js';
import type { ClassEntry } from '../../classes/state/class-state.js';
import type { Workers } from '../../workers/workers.js';
import type { Handlers } from './handlers.js';
import { Pieces, type Call } from './responder.js';
import { asCsv, asWorkbook, isTimeZone } from './result-files.js';

interface Parts {
  /** The server's course file, which each new class begins with. */
  readonly courses: readonly ClassEntry[];
  readonly access: Access;
  readonly classes: Classes;
  readonly controls: Controls;
  readonly results: Results;
  readonly guard: Guard;
  readonly workers: Workers;
  readonly log: Logger;
}

const LISTED_CASTS = 10;

export function classHandlers({
  courses,
  access,
  classes,
  controls,
  results,
  guard,
  workers,
  log,
}: Parts) {
  const withResults = <Value>(call: Call, use: (found: ClassResults) => Value | Promise<Value>) =>
    access.asInstructor(call, call.code, async (liveClass) =>
      accept(await use(await results.of(liveClass, call.shareUrl, call))),
    );

  return {
    async createClass(call, readBody) {
      const notStaff = access.refuseNewClass(call);
      if (notStaff) return notStaff;
      const body = await readBody();
      if (!body.ok) return body;
      const refusal = guard.refuseClass(call);
      if (refusal) return refusal;
      const { name } = body.value;
      const { code, classKey } = await classes.create(name, [
        ...(access.hasStaffKey(call) ? [{ type: 'approved' } as const] : []),
        ...courses,
      ]);
      guard.noteCode(call, code);
      log.info({ class: code, className: name, address: call.account.address }, 'class created');
      return accept({ code, key: classKey, name, link: `${call.shareUrl}/join/${code}` });
    },

    getClass: (call) =>
      access.withClass(call, call.code, ({ id, state }) =>
        accept({
          code: id,
          name: state.name,
          link: `${call.shareUrl}/join/${id}`,
          ...(classes.takesHandIns && { handIns: state.isApproved }),
          ...editionsField(classes.gameSet, state),
          ...(state.courses.size > 0 && {
            courses: Object.fromEntries([...state.courses].map(([game, { text }]) => [game, text])),
          }),
        }),
      ),

    deleteClass: (call) =>
      access.asDeleter(call, call.code, async (liveClass) => {
        await classes.delete(liveClass);
        log.info(
          { class: call.code, by: 'instructor', address: call.account.address },
          'class deleted',
        );
        return accept({});
      }),

    listClassmates: (call) =>
      access.asMember(call, call.code, ({ state }, identity) => {
        if (!isStaff(identity) && !state.settings.watching) return WATCHING_OFF;
        const classmates = enrolledStudents(state).flatMap((student) => {
          const game = shownGameId(student);
          return student === identity || !game ? [] : { name: student.name, game };
        });
        return accept({ classmates });
      }),

    shareSpotlight: (call) =>
      access.asInstructor(call, call.code, async (liveClass) => {
        await classes.shareSpotlight(liveClass);
        const id = liveClass.state.spotlightId;
        return accept({ id, link: `${call.shareUrl}/embed/${id}` });
      }),

    async getSpotlight({ id }) {
      const game = await access.gameInSpotlight(id);
      return game.ok ? accept({ game: game.value ?? null }) : game;
    },

    controlClass: (call, readBody) =>
      access.asStaff(call, call.code, async (liveClass) => {
        const body = await readBody();
        if (!body.ok) return body;
        // A body can be held back until after its key has been revoked.
        const identity = identify(liveClass.state, call.credential);
        if (!isStaff(identity)) return BAD_KEY;
        if (identity === 'assistant' && !mayAssistantSend(body.value)) return NOT_INSTRUCTOR;
        return controls.apply(liveClass, body.value, call);
      }),

    listAttempts: (call) =>
      access.asStaff(call, call.code, async ({ state, scores }) => {
        const student = state.students.get(String(call.request.params.student));
        if (!student) return NO_STUDENT;
        const summarise = async (attempts: readonly Attempt[]) =>
          (await scores.of({ student, attempts }, call)).map(
            ({ game, round, level, status, turns, broken }) => ({
              game,
              round,
              level,
              status,
              turns,
              broken: broken && [...broken],
            }),
          );
        return accept({
          attempts: await summarise(student.attempts),
          ...(student.casts.length > 0 && {
            casts: await summarise(student.casts.slice(-LISTED_CASTS)),
          }),
        });
      }),

    getResults: (call) => withResults(call, (found) => found),

    getResultsCsv: (call) =>
      withResults(call, (found) => {
        call.response.attachment(`mazecast-${call.code}.csv`);
        return new Pieces(asCsv(resultLines(found)));
      }),

    getResultsWorkbook: (call) =>
      access.asInstructor(call, call.code, async (liveClass) => {
        const { zone = 'UTC' } = call.request.query;
        if (typeof zone !== 'string' || !isTimeZone(zone))
          return refuse('bad-message', '"zone" must be a time zone, such as Europe/Berlin.');
        const lines = resultLines(await results.of(liveClass, call.shareUrl, call));
        const file = await asWorkbook(lines, zone, workers, call);
        call.response.attachment(`mazecast-${call.code}.xlsx`);
        return accept(file);
      }),
  } satisfies Partial<Handlers>;
}
