import { accept, refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Referee } from '@mazecast/shared/referee/referee';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import type { Access } from '../../classes/access.js';
import type { Classes } from '../../classes/classes.js';
import type { Desk } from '../../classes/desk/desk.js';
import { exportMarks } from '../../classes/desk/export.js';
import { papersOf } from '../../classes/desk/papers.js';
import { refereeFor, TOO_LARGE } from '../../classes/hand-ins/files.js';
import type { HandIns } from '../../classes/hand-ins/hand-ins.js';
import { findAssistant, NOT_INSTRUCTOR } from '../../classes/permissions.js';
import type { Store } from '../../store/store.js';
import type { Workers } from '../../workers/workers.js';
import type { Handlers } from './handlers.js';
import type { Call } from './responder.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly store: Store;
  readonly workers: Workers;
  readonly access: Access;
  readonly classes: Classes;
  readonly handIns: HandIns;
  readonly desk: Desk;
  readonly guard: Guard;
}

const GRADEBOOK_LIMIT = { bytes: SIZES.handInBodyBytes, message: 'A gradebook may have 4 MB.' };
const BAD_SINCE = refuse('bad-message', '"since" must be a whole number.');

export function deskHandlers(parts: Parts) {
  const { gameSet, access, classes, handIns, desk, guard } = parts;
  const refereeOf = ({ request }: Call): Answer<Referee> => {
    const { ruleset } = request.query;
    return refereeFor(gameSet, typeof ruleset === 'string' ? ruleset : '');
  };
  const paperOf = ({ request }: Call): string => String(request.params.paper);

  return {
    addPaper: (call, readBody) =>
      access.asStaff(call, call.code, async (liveClass) => {
        const refusal =
          handIns.refuseClass(liveClass.state) ?? guard.refuseControl(liveClass.id, 1);
        if (refusal) return refusal;
        const body = await readBody({
          bytes: SIZES.paperBodyBytes,
          message: TOO_LARGE.message,
          charge: (bytes) => guard.refuseHandInBytes(call, bytes),
        });
        if (!body.ok) return body;
        const referee = refereeFor(gameSet, body.value.ruleset);
        return referee.ok ? desk.add(liveClass, body.value) : referee;
      }),

    listPapers: (call) =>
      access.asStaff(call, call.code, (liveClass) => {
        const [referee, since] = [refereeOf(call), Number(call.request.query.since ?? 0)];
        if (!Number.isInteger(since)) return BAD_SINCE;
        return referee.ok ? accept(desk.list(liveClass, referee.value, since)) : referee;
      }),

    getPaperPictures: (call) =>
      access.asStaff(call, call.code, (liveClass) => desk.pictures(liveClass, paperOf(call))),

    saveDecision: (call, readBody) =>
      access.asStaff(call, call.code, async (liveClass) => {
        const body = guard.refuseControl(liveClass.id, 10) ?? (await readBody());
        const by = findAssistant(liveClass.state, call.credential ?? '')?.name ?? 'The instructor';
        return body.ok ? desk.decide(liveClass, paperOf(call), body.value, by) : body;
      }),

    runPapersAgain: (call, readBody) =>
      access.asStaff(call, call.code, async (liveClass, identity) => {
        const body =
          handIns.refuseClass(liveClass.state) ??
          guard.refuseControl(liveClass.id, 100) ??
          (await readBody());
        if (!body.ok) return body;
        const { ruleset, paper } = body.value;
        return paper === undefined && identity !== 'instructor'
          ? NOT_INSTRUCTOR
          : desk.runAgain(liveClass, ruleset, paper);
      }),

    clearPapers: (call) =>
      access.asInstructor(call, call.code, async (liveClass) => {
        const referee = refereeOf(call);
        if (!referee.ok) return referee;
        await classes.removePapers(liveClass, papersOf(liveClass.state, referee.value.ruleset.id));
        return accept({});
      }),

    exportMarks: (call, readBody) =>
      access.asInstructor(call, call.code, async ({ id, journal }) => {
        const body = guard.refuseControl(id, 1000) ?? (await readBody(GRADEBOOK_LIMIT));
        if (!body.ok) return body;
        const referee = refereeFor(gameSet, body.value.ruleset);
        return referee.ok
          ? exportMarks(parts, journal.state, referee.value, body.value, call)
          : referee;
      }),
  } satisfies Partial<Handlers>;
}
