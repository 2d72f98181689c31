import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { Confirm } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useControl } from './dialogs.js';
import { ReplyForm } from './hands.js';
import { MergeDialog } from './merge-dialog.js';

interface Props {
  readonly room: MonitoredClass;
  readonly student: string;
  readonly name: string;
  readonly released: boolean;
  /** Called once the student has been removed or merged. */
  readonly close: () => void;
}

export function NameControls({ room, student, name, released, close }: Props) {
  const staying = useControl(room);
  const leaving = useControl(room, close);
  const [asking, setAsking] = useState<'remove' | 'merge'>();
  const answered = (): void => setAsking(undefined);
  const note = room.hands.find((hand) => hand.student === student)?.note;
  return (
    <>
      {note && (
        <p>
          Their note: <bdi>{note}</bdi>
        </p>
      )}
      <ReplyForm {...{ room, student, name }} />
      <form
        class="row"
        onSubmit={submitting((field) =>
          staying.control({ action: 'rename', student, name: field('name') }),
        )}
      >
        <input
          name="name"
          aria-label="New name"
          placeholder="New name"
          required
          maxLength={64}
          size={12}
        />
        <button>Rename</button>
      </form>
      <button disabled={released} onClick={() => staying.control({ action: 'release', student })}>
        {released ? 'Released: they can join again' : 'Release the name for another device'}
      </button>
      {!room.joined.assistant && (
        <>
          <button onClick={() => setAsking('merge')}>Merge with another name</button>
          <button onClick={() => setAsking('remove')}>Remove from the class</button>
        </>
      )}
      <Problem failure={staying.failure ?? leaving.failure} />
      {asking === 'merge' && (
        <MergeDialog {...{ room, student, name }} close={answered} merged={close} />
      )}
      {asking === 'remove' && (
        <Confirm
          question={[
            'Remove ',
            <Name text={name} />,
            ' from the wall and the results, and delete their hand-ins?',
          ]}
          yes="Remove"
          close={answered}
          confirm={() => leaving.control({ action: 'remove', student })}
        />
      )}
    </>
  );
}
