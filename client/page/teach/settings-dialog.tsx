import { useState } from 'preact/hooks';
import { forget } from '../memory.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { Problem } from '../parts/page.js';
import { navigate } from '../router.js';
import { useAction } from '../server.js';
import { api } from '../whole-api.js';
import { AssistantsDialog } from './assistants.js';
import { DeleteDialog } from './delete-dialog.js';
import { isFairRace, RaceWarning, useControl, type DialogProps } from './dialogs.js';
import { SecretLinkButtons } from './secret-link.js';
import { SpotlightLink } from './spotlight-link.js';

const SWITCHES = {
  locked: 'Lock joining',
  watching: 'Classmates may watch each other',
  audience: 'Spectators may vote and react',
} as const;

export function SettingsDialog({ room, news, classKey, close }: DialogProps) {
  const { control, failure } = useControl(room);
  const deleting = useAction();
  const [asking, setAsking] = useState<
    'delete' | 'forget' | 'watching' | 'release' | 'assistants'
  >();
  const answered = (): void => setAsking(undefined);
  const remove = async (): Promise<void> => {
    await api.deleteClass(news.class, classKey, { timeoutMs: 60_000 });
    leave(news.class);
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
              if (name === 'watching' && !news.watching && isFairRace(news)) setAsking(name);
              else control({ action: 'set', [name]: !news[name] });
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
      <p class="row">
        <button onClick={() => setAsking('assistants')}>Assistants</button>
        <button onClick={() => setAsking('release')}>Release all names</button>
      </p>
      <SpotlightLink code={news.class} classKey={classKey} />
      <p class="hint">
        This browser remembers the class. On another, only the secret link gives control, so keep a
        copy of it.
      </p>
      <SecretLinkButtons code={news.class} classKey={classKey} link={room.joined.link} />
      <Problem failure={failure ?? deleting.failure} />
      <p class="row spread">
        <button onClick={() => setAsking('forget')}>Forget it on this computer</button>
        <button class="danger" onClick={() => setAsking('delete')}>
          Delete the class
        </button>
      </p>
      {asking === 'watching' && (
        <RaceWarning close={answered} confirm={() => control({ action: 'set', watching: true })} />
      )}
      {asking === 'release' && (
        <Confirm
          question="Release all names? Every student must then type theirs again, and keeps their results."
          yes="Release them"
          close={answered}
          confirm={() => control({ action: 'release', student: null })}
        />
      )}
      {asking === 'assistants' && (
        <AssistantsDialog code={news.class} classKey={classKey} close={answered} />
      )}
      {asking === 'forget' && <ForgetDialog news={news} close={answered} />}
      {asking === 'delete' && (
        <DeleteDialog name={news.name} close={answered} confirm={() => deleting.run(remove)} />
      )}
    </Dialog>
  );
}

/** It is for a shared computer, so the staff key goes too. */
export function ForgetDialog({ news, close }: Pick<DialogProps, 'news' | 'close'>) {
  const confirm = (): void => {
    forget('staff');
    leave(news.class);
  };
  return (
    <Confirm
      question="Forget the class here? You will need its secret link to come back."
      yes="Forget it"
      {...{ close, confirm }}
    />
  );
}

function leave(code: string): void {
  forget('class', code);
  navigate('./', { replace: true });
}
