import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { useControl } from './dialogs.js';
import { everybodyIn, peopleIn, type Person } from './people.js';
import { PersonPicker } from './person-picker.js';

interface Props extends Person {
  readonly room: MonitoredClass;
  readonly close: () => void;
  readonly merged: () => void;
}

export function MergeDialog({ room, student, name, close, merged }: Props) {
  const [into, setInto] = useState<Person>();
  const { control, failure } = useControl(room, merged);
  const others = everybodyIn(peopleIn(room)).filter((each) => each.student !== student);
  return (
    <Dialog title={['Who else is ', <Name text={name} />, '?']} close={close}>
      <p class="fields">Choose the name that is to stay. It gets the results of both.</p>
      <PersonPicker people={others} pick={setInto} />
      <Problem failure={failure} />
      {into && (
        <Confirm
          question={[
            'Merge ',
            <Name text={name} />,
            ' into ',
            <Name text={into.name} />,
            '? It cannot be undone.',
          ]}
          yes="Merge"
          close={() => setInto(undefined)}
          confirm={() => control({ action: 'merge', student, into: into.student })}
        />
      )}
    </Dialog>
  );
}
