import { useState } from 'preact/hooks';
import { MazecastError } from '../../sdk/errors.js';
import { recall, remember } from '../memory.js';
import { Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { useLazy } from '../parts/lazy-view.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useAction, useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import { useControl, type DialogProps } from './dialogs.js';
import type { Person } from './people.js';

type Props = Omit<DialogProps, 'close'>;

const RUNNER_GAP_MS = 10_000;

/** Opens one student's hand-ins, to read and to play. */
export function HandInsButton({ news, classKey, student, name }: Omit<Props, 'room'> & Person) {
  const [isOpen, setOpen] = useState(false);
  const code = useLazy(() => import('../hand-in/hand-ins.js'), isOpen).value;
  if (!news.handIns) return null;
  return (
    <>
      <button onClick={() => setOpen(true)}>Hand-ins: read and play</button>
      {isOpen && code && (
        <Dialog title={['Hand-ins of ', <Name text={name} />]} close={() => setOpen(false)} wide>
          <code.HandIns pass={{ code: news.class, key: classKey }} student={student} />
        </Dialog>
      )}
    </>
  );
}

/** For a class that staff have not made. */
export function ApprovalDialog({ news, close }: DialogProps) {
  const approving = useAction();
  const approve = async (key: string): Promise<void> => {
    // A header takes only ASCII, and so does a staff key.
    if (/[^!-~]/.test(key))
      throw new MazecastError('bad-key', 'That is not the staff key of this server.');
    await api.approveClass(news.class, key);
    remember('staff', key);
  };
  if (news.handIns)
    return (
      <Dialog title="Hand-ins are on" close={close}>
        <p>
          Students now find "Hand in my program" where they join. Those who are there already reload
          the page.
        </p>
      </Dialog>
    );
  return (
    <Dialog title="Hand-ins are off" close={close}>
      <form onSubmit={submitting((field) => approving.run(() => approve(field('key'))))}>
        <label for="staff-key" class="hint">
          To let students drop their programs on this class's page, give the server's staff key.
          Whoever runs the server has it.
        </label>
        <p class="row">
          <input
            id="staff-key"
            name="key"
            type="password"
            required
            defaultValue={recall('staff') ?? ''}
          />
          <button class="primary">Turn them on</button>
        </p>
        <Problem failure={approving.failure} />
      </form>
    </Dialog>
  );
}

export function RunnerWarning({ news, classKey }: Omit<Props, 'room'>) {
  const { value } = useLoaded(
    (signal) => api.handIns(news.class, classKey, { signal }),
    [classKey],
    RUNNER_GAP_MS,
  );
  if (value?.languages.length !== 0) return null;
  return (
    <p class="banner">
      No runner is there just now, so hand-ins wait. Tell whoever runs the server.
    </p>
  );
}

/** Above the grid, once the server has refereed anything. */
export function RunAgain({ room, news }: Omit<Props, 'classKey'>) {
  const { control, failure } = useControl(room, () => undefined);
  const rows = room.allChecklists.filter(({ handIn }) => handIn);
  if (!news.handIns || rows.length === 0) return null;
  const waiting = rows.filter(({ isWaiting }) => isWaiting).length;
  const stale = rows.filter(({ isStale, isWaiting }) => isStale && !isWaiting).length;
  return (
    <div class="row">
      {!room.joined.assistant && (
        <button
          class={stale > 0 ? 'primary' : undefined}
          onClick={() => control({ action: 'run-again' })}
        >
          Run everybody again
        </button>
      )}
      <span role="status">
        {stale > 0 && `The course file has changed since ${stale} of these verdicts. `}
        {waiting > 0 && `Being checked: ${waiting}.`}
      </span>
      <Problem failure={failure} />
    </div>
  );
}
