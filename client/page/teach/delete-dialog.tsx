import { useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';

interface Props {
  readonly name: string;
  readonly close: () => void;
  readonly confirm: () => void;
}

/** A name may hold what cannot be typed, or not on this keyboard. */
const typeable = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase() || text.trim();

export function DeleteDialog({ name, close, confirm }: Props) {
  const [typed, setTyped] = useState('');
  const agree = (): void => {
    close();
    confirm();
  };
  return (
    <Dialog title="Delete this class, with all its games, results and hand-ins?" close={close}>
      <form class="fields" onSubmit={submitting(agree)}>
        <label for="class-name">
          To go on, type its name:{' '}
          <b>
            <Name text={name} />
          </b>
        </label>
        <input
          id="class-name"
          autocomplete="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <p class="row">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button class="danger" disabled={typeable(typed) !== typeable(name)}>
            Delete for good
          </button>
        </p>
      </form>
    </Dialog>
  );
}
