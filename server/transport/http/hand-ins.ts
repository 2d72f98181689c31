import type { Logger } from 'pino';
import { accept } from '@mazecast/shared/basics/result';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import type { Access } from '../../classes/access.js';
import { TOO_LARGE } from '../../classes/hand-ins/files.js';
import type { HandIns } from '../../classes/hand-ins/hand-ins.js';
import { findVisible, NO_HAND_IN, NOT_TAKEN } from '../../classes/hand-ins/stored.js';
import type { LiveClass } from '../../classes/live-class.js';
import { isStaff } from '../../classes/permissions.js';
import { findStudent, NO_STUDENT } from '../../classes/state/class-state.js';
import type { HandIn } from '../../classes/state/hand-in-state.js';
import type { Handlers } from './handlers.js';
import type { Call } from './responder.js';

interface Parts {
  readonly access: Access;
  readonly handIns: HandIns;
  readonly takesHandIns: boolean;
  readonly guard: Guard;
  readonly log: Logger;
}

export function handInHandlers({ access, handIns, takesHandIns, guard, log }: Parts) {
  const withHandIn = <Value>(
    call: Call,
    use: (liveClass: LiveClass, handIn: HandIn) => Promise<Answer<Value>>,
  ) =>
    access.asMember(call, call.code, (liveClass, identity) => {
      const found = findVisible(liveClass.state, String(call.request.params.handIn), identity);
      return found ? use(liveClass, found.handIn) : NO_HAND_IN;
    });

  return {
    approveClass: (call) =>
      access.withClass(call, call.code, async (liveClass) => {
        const refusal = takesHandIns ? access.refuseApproval(call) : NOT_TAKEN;
        if (refusal) return refusal;
        await handIns.approve(liveClass);
        log.info({ class: call.code, address: call.account.address }, 'class approved');
        return accept({});
      }),

    handIn: (call, readBody) =>
      access.asStudent(call, call.code, async (liveClass, { id }) => {
        const refusal = handIns.refuseClass(liveClass.state) ?? guard.refuseHandIn(id);
        if (refusal) return refusal;
        const body = await readBody({
          bytes: SIZES.handInBodyBytes,
          message: TOO_LARGE.message,
          charge: (bytes) => guard.refuseHandInBytes(call, bytes),
        });
        return body.ok ? handIns.add(liveClass, id, body.value) : body;
      }),

    listHandIns: (call) =>
      access.asMember(call, call.code, (liveClass, identity) => {
        const { student: named } = call.request.query;
        if (isStaff(identity) && !named) return accept(handIns.list(liveClass, { handIns: [] }));
        const student = isStaff(identity)
          ? findStudent(liveClass.state, typeof named === 'string' ? named : '')
          : identity;
        return student ? accept(handIns.list(liveClass, student)) : NO_STUDENT;
      }),

    getHandIn: (call) =>
      withHandIn(call, (liveClass, handIn) => handIns.describe(liveClass, handIn)),

    getHandInSource: (call) =>
      withHandIn(call, async (_liveClass, handIn) => accept(await handIns.sourceOf(handIn))),
  } satisfies Partial<Handlers>;
}
