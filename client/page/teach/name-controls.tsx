import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { Confirm } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useControl } from './dialogs.js';

interface Props {
  readonly room: MonitoredClass;
  readonly student: string;
  readonly name: string;
  readonly released: boolean;
  /** Called once the student has been removed. */
  readonly close: () => void;
}

export function NameControls({ room, student, name, released, close }: Props) {
  const staying = useControl(room);
  const leaving = useControl(room, close);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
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
      <button onClick={() => setAsking(true)}>Remove from the class</button>
      <Problem failure={staying.failure ?? leaving.failure} />
      {isAsking && (
        <Confirm
          question={['Remove ', <Name text={name} />, ' from the wall and the results?']}
          yes="Remove"
          close={() => setAsking(false)}
          confirm={() => leaving.control({ action: 'remove', student })}
        />
      )}
    </>
  );
}
