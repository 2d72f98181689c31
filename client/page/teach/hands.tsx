import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useControl } from './dialogs.js';
import type { Person } from './people.js';

const SHOWN_BESIDE_WALL = 8;

/** The wall may be on the projector, so the notes stay in the dialog. */
export function HandsCard({ room }: { room: MonitoredClass }) {
  const { hands } = room;
  if (hands.length === 0) return null;
  return (
    <section class="card leaderboard">
      <h2>Waiting for help</h2>
      <ol>
        {hands.slice(0, SHOWN_BESIDE_WALL).map(({ student, name }, index) => (
          <li key={student}>
            <b>{index + 1}</b> <Name text={name} />
          </li>
        ))}
      </ol>
      {hands.length > SHOWN_BESIDE_WALL && (
        <p class="hint">{`and ${hands.length - SHOWN_BESIDE_WALL} more`}</p>
      )}
    </section>
  );
}

export function HandsDialog({ room, close }: { room: MonitoredClass; close: () => void }) {
  const { control, failure } = useControl(room);
  return (
    <Dialog title="Raised hands" close={close}>
      {room.hands.length === 0 && <p>No hand is raised.</p>}
      <Problem failure={failure} />
      <ol class="hands">
        {room.hands.map(({ student, name, note }, index) => (
          <li key={student}>
            <p>
              <b>
                {index + 1}. <Name text={name} />
              </b>{' '}
              <bdi>{note}</bdi>
            </p>
            <div class="row">
              <ReplyForm {...{ room, student, name }} />
              <button onClick={() => control({ action: 'reply', student, text: null })}>
                Lower the hand
              </button>
            </div>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

export function ReplyForm({ room, student, name }: Person & { room: MonitoredClass }) {
  const [sent, setSent] = useState(0);
  const { control, failure } = useControl(room, () => setSent(sent + 1));
  return (
    <form
      key={sent}
      class="row"
      onSubmit={submitting((field) => control({ action: 'reply', student, text: field('text') }))}
    >
      <input
        name="text"
        aria-label={`Reply to ${name} alone`}
        placeholder={sent > 0 ? 'Sent' : 'To this student alone'}
        required
        maxLength={280}
        size={16}
        autocomplete="off"
      />
      <button>Send</button>
      <Problem failure={failure} />
    </form>
  );
}
