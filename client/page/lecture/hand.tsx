import { useState } from 'preact/hooks';
import type { HandRequest, Session } from '../../sdk/index.js';
import { studentInTab } from '../class/my-students.js';
import { Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { api, useAction } from '../server.js';

const RELEASED = new Error('This device no longer holds your name in the class. Join again.');

function useHand(session: Session, done?: () => void) {
  const { run, failure } = useAction();
  const code = session.latest('class')?.class ?? '';
  const send = (hand: HandRequest): void =>
    run(() => api.setHand(code, studentInTab(code) ?? '', hand).then(done));
  return { send, failure: failure?.code === 'bad-key' ? RELEASED : failure };
}

export function HandDialog({ session, close }: { session: Session; close: () => void }) {
  const { send, failure } = useHand(session, close);
  return (
    <Dialog title="Ask for help" close={close}>
      <form
        class="fields"
        onSubmit={submitting((field) => send({ raised: true, note: field('note') || undefined }))}
      >
        <label for="note">A short note for the instructor, if you like</label>
        <input id="note" name="note" maxLength={140} autocomplete="off" />
        <Problem failure={failure} />
        <button class="primary">Raise my hand</button>
      </form>
    </Dialog>
  );
}

/** The student's place in the queue, or the instructor's reply. */
export function HandNews({ session }: { session: Session }) {
  const { hand, reply } = session.latest('standing') ?? {};
  const { send, failure } = useHand(session);
  const [closed, close] = useState<number>();
  return (
    <>
      {hand !== undefined && (
        <p class="banner hand">
          {`Hand up: you are number ${hand}.`}
          <button onClick={() => send({ raised: false })}>Lower my hand</button>
        </p>
      )}
      <Problem failure={failure} />
      {reply && reply.number !== closed && (
        <div class="banner announcement long reply">
          <p tabIndex={0}>
            From the instructor, to you: <bdi>{reply.text}</bdi>
          </p>
          <button class="quiet" aria-label="Close the reply" onClick={() => close(reply.number)}>
            ✕
          </button>
        </div>
      )}
    </>
  );
}
