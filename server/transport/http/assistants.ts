import type { Logger } from 'pino';
import { accept } from '@mazecast/shared/basics/result';
import type { Guard } from '../../basics/guard.js';
import type { Access } from '../../classes/access.js';
import { addAssistant, revokeAssistant } from '../../classes/assistants.js';
import type { Handlers } from './handlers.js';

interface Parts {
  readonly access: Access;
  readonly guard: Guard;
  readonly log: Logger;
}

/** What making a link counts as against the class's limit on controls. */
const LINK_COST = 100;

export function assistantHandlers({ access, guard, log }: Parts) {
  return {
    listAssistants: (call) =>
      access.asInstructor(call, call.code, ({ state }) =>
        accept({ assistants: state.assistants.map(({ id, name }) => ({ id, name })) }),
      ),

    addAssistant: (call, readBody) =>
      access.asInstructor(call, call.code, async (liveClass) => {
        const body = await readBody();
        if (!body.ok) return body;
        const added =
          guard.refuseControl(liveClass.id, LINK_COST) ??
          (await addAssistant(liveClass, body.value.name));
        if (!added.ok) return added;
        const { id, key } = added.value;
        log.info(
          { class: call.code, assistant: id, address: call.account.address },
          'assistant link made',
        );
        return accept({ ...added.value, link: `${call.shareUrl}/teach/${call.code}#${key}` });
      }),

    revokeAssistant: (call) =>
      access.asInstructor(call, call.code, async (liveClass) => {
        const id = String(call.request.params.assistant);
        const refusal = await revokeAssistant(liveClass, id);
        if (refusal) return refusal;
        log.info(
          { class: call.code, assistant: id, address: call.account.address },
          'assistant link revoked',
        );
        return accept({});
      }),
  } satisfies Partial<Handlers>;
}
