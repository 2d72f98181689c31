import type { ComponentChildren } from 'preact';
import type { ClassControl, Message, MonitoredClass } from '../../sdk/index.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { useAction } from '../server.js';

export interface DialogProps {
  readonly room: MonitoredClass;
  readonly news: Message<'class'>;
  readonly classKey: string;
  readonly close: () => void;
}

/** Sends a control, and closes the dialog once it has been accepted. Such a dialog sends only one at a time. */
export function useControl(room: MonitoredClass, done?: () => void) {
  const { run, failure } = useAction({ overlap: done === undefined });
  const send = (control: ClassControl) => room.control(control, { timeoutMs: 15_000 }).then(done);
  return { failure, run, send, control: (control: ClassControl) => run(() => send(control)) };
}

export function isFairRace({ round }: Message<'class'>): boolean {
  return round?.open === true && round.sharedSeed;
}

interface WarningProps {
  readonly yes?: string;
  readonly close: () => void;
  readonly confirm: () => void;
  readonly children?: ComponentChildren;
}

/** Asked before anything that shows one student's game to the others during a fair race. */
export function RaceWarning({ yes = 'Show it anyway', close, confirm, children }: WarningProps) {
  return (
    <Confirm question="Give the fair race away?" yes={yes} close={close} confirm={confirm}>
      <div class="fields">
        <p>
          Everybody has the same monsters in this round, so whoever sees another game learns where
          they will go.{children}
        </p>
      </div>
    </Confirm>
  );
}

export function AnnounceDialog({ room, close }: DialogProps) {
  const { control, failure } = useControl(room, close);
  return (
    <Dialog title="Announce" close={close}>
      <form
        class="fields"
        onSubmit={submitting((field) => control({ action: 'announce', text: field('text') }))}
      >
        <input name="text" aria-label="Announcement" required maxLength={280} size={40} autofocus />
        <Problem failure={failure} />
        <button class="primary">Send to everyone</button>
      </form>
    </Dialog>
  );
}

export function NewLessonDialog({ room, close }: DialogProps) {
  const { control, failure } = useControl(room, close);
  const begin = (field: (name: string) => string): void =>
    control({ action: 'new-lesson', releaseNames: field('release') !== '' });
  return (
    <Dialog title="New lesson" close={close}>
      <form class="fields" onSubmit={submitting(begin)}>
        <p>
          This ends the round and all games, and takes down the announcement. Earlier results are
          kept, under their own lesson and date.
        </p>
        <label>
          <input name="release" type="checkbox" /> Release all names
        </label>
        <p class="hint">
          Tick this if the computers have been wiped since the last lesson, or if students sit at
          other ones. Each student then types their name again, and keeps their results.
        </p>
        <Problem failure={failure} />
        <button class="primary">Begin the lesson</button>
      </form>
    </Dialog>
  );
}
