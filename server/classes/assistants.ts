import { accept, refuse } from '@mazecast/shared/basics/result';
import type { ClassControl } from '@mazecast/shared/protocol/class-controls';
import { isLectureControl } from '@mazecast/shared/protocol/lecture';
import type { Answer, Refused } from '../basics/failures.js';
import { SIZES } from '../basics/limits.js';
import { hashOf, newSecret } from '../basics/secrets.js';
import type { HostClass } from './host-class.js';
import { NO_CLASS } from './state/class-state.js';

const OPEN_TO_ASSISTANTS: readonly ClassControl['action'][] = [
  'spotlight',
  'numbers',
  'reply',
  'announce',
  'rename',
];

/** An assistant watches, helps, pauses and spotlights. A control that is added later is closed to them until it is named here. */
export function mayAssistantSend(control: ClassControl): boolean {
  if (control.action === 'set')
    return Object.keys(control).every((field) => field === 'action' || field === 'paused');
  if (control.action === 'release') return control.student !== null;
  return isLectureControl(control) || OPEN_TO_ASSISTANTS.includes(control.action);
}

export function addAssistant(
  { journal }: HostClass,
  name: string,
): Promise<Answer<{ id: string; name: string; key: string }>> {
  const [id, key] = [newSecret().slice(0, 10), newSecret()];
  return journal.commit((draft) => {
    if (draft.state.isDeleted) return NO_CLASS;
    if (draft.state.assistants.length >= SIZES.assistants)
      return refuse(
        'class-full',
        `A class takes ${SIZES.assistants} assistants. Revoke a link first.`,
      );
    draft.add({ type: 'assistant', id, name, keyHash: hashOf(key) });
    return accept({ id, name, key });
  });
}

export function revokeAssistant({ journal }: HostClass, id: string): Promise<Refused | undefined> {
  return journal.commit((draft) => {
    if (!draft.state.assistants.some((each) => each.id === id))
      return refuse(
        'not-found',
        'The class has no such assistant. The link may be revoked already.',
      );
    draft.add({ type: 'revoke', id });
    return undefined;
  });
}
