import { useState } from 'preact/hooks';
import type { ClassControl, Message, MonitoredClass } from '../../sdk/index.js';
import { myLevels } from '../lobby/my-levels.js';
import { forget } from '../memory.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { submitting } from '../parts/forms.js';
import { useOptionFields } from '../parts/option-fields.js';
import { Problem } from '../parts/page.js';
import { CopyButton } from '../parts/share.js';
import { navigate } from '../router.js';
import { api, useAction, useLoaded } from '../server.js';

export interface DialogProps {
  readonly room: MonitoredClass;
  readonly news: Message<'class'>;
  readonly classKey: string;
  readonly close: () => void;
}

/** Sends a control, and closes the dialog once it has been accepted. */
export function useControl(room: MonitoredClass, done?: () => void) {
  const { run, failure } = useAction({ overlap: true });
  const send = (control: ClassControl) => room.control(control, { timeoutMs: 15_000 }).then(done);
  return { failure, run, send, control: (control: ClassControl) => run(() => send(control)) };
}

export function RoundDialog({ room, close }: DialogProps) {
  const { run, send, failure } = useControl(room, close);
  const levels = useLoaded((signal) => api.levels({ signal }), []);
  const options = useOptionFields(levels.value?.guides);
  const start = (field: (name: string) => string): void =>
    run(async () => {
      const level = field('link').split('/').at(-1) || field('level');
      const listed = levels.value?.levels.find(({ id }) => id === level);
      const { ruleset } = listed ?? (await api.level(level));
      await send({
        action: 'start-round',
        level,
        floors: Number(field('floors')) || undefined,
        ...options.choicesFor(ruleset),
        sharedSeed: field('shared') !== '',
      });
    });
  return (
    <Dialog title="Start a round" close={close}>
      <form class="fields" onSubmit={submitting(start)}>
        <label>
          Level{' '}
          <select name="level" required>
            {[...(levels.value?.levels ?? []), ...myLevels()].map(({ id, name }) => (
              <option value={id}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          or a shared level's link <input name="link" />
        </label>
        <label>
          Floors <input name="floors" type="number" min={1} max={50} placeholder="all" />
        </label>
        {options.fields}
        <label>
          <input name="shared" type="checkbox" /> Fair race: one hidden seed for all
        </label>
        <p class="hint">
          A fair race ranks first attempts only, and turns watching off until it ends. Any round
          ends the games being played.
        </p>
        <Problem failure={failure ?? levels.failure} />
        <button class="primary">Start the round</button>
      </form>
    </Dialog>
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

const SWITCHES = {
  locked: 'Lock joining',
  watching: 'Classmates may watch each other',
  audience: 'Spectators may vote and react',
} as const;

export function SettingsDialog({ room, news, classKey, close }: DialogProps) {
  const { control, failure } = useControl(room);
  const deleting = useAction();
  const [isAsking, setAsking] = useState(false);
  const remove = async (): Promise<void> => {
    await api.deleteClass(news.class, classKey, { timeoutMs: 60_000 });
    forget('class', news.class);
    navigate('./', { replace: true });
  };
  return (
    <Dialog title="Settings" close={close}>
      {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => (
        <label>
          <input
            type="checkbox"
            checked={news[name]}
            onClick={(event) => {
              // The box follows the server, which answers in a moment.
              event.preventDefault();
              control({ action: 'set', [name]: !news[name] });
            }}
          />{' '}
          {SWITCHES[name]}
        </label>
      ))}
      <label>
        Live odds are shown to{' '}
        <select
          value={news.odds}
          onChange={(event) =>
            control({ action: 'set', odds: event.currentTarget.value as typeof news.odds })
          }
        >
          <option value="instructor">me only</option>
          <option value="spectators">me and spectators</option>
          <option value="everyone">everyone, players too</option>
        </select>
      </label>
      <p class="hint">
        This browser remembers the class. On another, only the secret link gives control, so keep a
        copy of it.
      </p>
      <Problem failure={failure ?? deleting.failure} />
      <p class="row spread">
        <CopyButton
          text={`${new URL(`../teach/${news.class}`, room.joined.link).href}#${classKey}`}
          label="Copy the secret link"
        />
        <button class="danger" onClick={() => setAsking(true)}>
          Delete the class
        </button>
      </p>
      {isAsking && (
        <Confirm
          question="Delete this class, with all its games and results?"
          yes="Delete for good"
          close={() => setAsking(false)}
          confirm={() => deleting.run(remove)}
        />
      )}
    </Dialog>
  );
}
