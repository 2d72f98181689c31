import { useState } from 'preact/hooks';
import { MazecastError } from '../../sdk/errors.js';
import type { CreatedAssistant } from '../../sdk/index.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { CopyButton } from '../parts/share.js';
import { useAction, useLoaded } from '../server.js';
import { api } from '../whole-api.js';
import { Confirm, Dialog } from '../parts/dialog.js';

interface Props {
  readonly code: string;
  readonly classKey: string;
  readonly close: () => void;
}

const NAME_TAKEN = new MazecastError(
  'name-taken',
  'An assistant has that name. Choose another, so that you can tell their links apart.',
);

/** A link is never drawn, since the page may be on a projector. */
export function AssistantsDialog({ code, classKey, close }: Props) {
  const [made, setMade] = useState<CreatedAssistant[]>([]);
  const [changes, setChanges] = useState(0);
  const [asking, setAsking] = useState<{ id: string; name: string }>();
  const changing = useAction();
  const { value, failure } = useLoaded(
    (signal) => api.assistants(code, classKey, { signal }),
    [changes],
  );
  const change = (action: () => Promise<void>): void =>
    changing.run(() => action().finally(() => setChanges(changes + 1)));
  const add = (name: string): void =>
    change(async () => {
      if (value?.assistants.some((each) => each.name === name)) throw NAME_TAKEN;
      setMade([...made, await api.addAssistant(code, classKey, name)]);
    });
  return (
    <Dialog title="Assistants" close={close}>
      <div class="fields">
        <p>
          An assistant watches, helps, pauses and spotlights. They cannot start rounds, remove
          students, see results or delete the class.
        </p>
        <ul class="fields assistants">
          {value?.assistants.map(({ id, name }) => {
            const link = made.find((each) => each.id === id)?.link;
            return (
              <li key={id} class="row">
                <Name text={name} />
                {link && <CopyButton text={link} label="Copy their link" />}
                <button aria-label={`Revoke ${name}`} onClick={() => setAsking({ id, name })}>
                  Revoke
                </button>
              </li>
            );
          })}
        </ul>
        {made.length > 0 && (
          <p class="warning">Copy a new link now. Once you close this, it cannot be shown again.</p>
        )}
        <form key={made.length} class="row" onSubmit={submitting((field) => add(field('name')))}>
          <input
            name="name"
            aria-label="Assistant's name"
            placeholder="Name"
            required
            pattern=".*\S.*"
            maxLength={64}
            autocomplete="off"
          />
          <button class="primary">Make a link</button>
        </form>
        <Problem failure={changing.failure ?? failure} />
      </div>
      {asking && (
        <Confirm
          question={[
            'Revoke the link of ',
            <Name text={asking.name} />,
            '? It stops working at once.',
          ]}
          yes="Revoke it"
          close={() => setAsking(undefined)}
          confirm={() => change(() => api.revokeAssistant(code, classKey, asking.id))}
        />
      )}
    </Dialog>
  );
}
