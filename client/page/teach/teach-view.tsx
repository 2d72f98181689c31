import { useEffect } from 'preact/hooks';
import { isForgetful, recall, remember, type MyClass } from '../memory.js';
import { submitting } from '../parts/forms.js';
import { Page, Problem, StorageWarning, Waiting } from '../parts/page.js';
import { navigate, showAddress } from '../router.js';
import { api, client, useAction, useSession } from '../server.js';
import { addStyles } from '../styles/add-styles.js';
import labStyles from '../styles/lab.css' with { type: 'text' };
import projectorStyles from '../styles/projector.css' with { type: 'text' };
import styles from '../styles/teach.css' with { type: 'text' };
import { Lesson } from './lesson.js';

addStyles(styles + labStyles + projectorStyles);

const NO_KEY =
  'Only the instructor\'s secret link opens this page, and an old one stops working once it is replaced. If it is lost, whoever runs the server can issue a new one with "mazecast classes".';

export function TeachView({ id }: { id: string }) {
  return id === '' ? <NewClass /> : <Teaching code={id.toUpperCase()} />;
}

function NewClass() {
  const creating = useAction();
  const create = async (name: string): Promise<void> => {
    const { code, key } = await api.createClass(name);
    remember('class', { code, key, name, isUnsaved: true }, code);
    navigate(`teach/${code}`, { replace: true });
  };
  return (
    <Page title="New class" layout="notice">
      <form
        class="card"
        onSubmit={submitting((field) => creating.run(() => create(field('name'))))}
      >
        <h2>
          <label for="name">Name of the class</label>
        </h2>
        <input
          id="name"
          name="name"
          required
          pattern=".*\S.*"
          maxLength={64}
          placeholder="Tuesday lab"
        />
        <button class="primary">Create the class</button>
        <Problem failure={creating.failure} />
      </form>
      <StorageWarning loses="the class" />
    </Page>
  );
}

/** Where storage fails, the tab's history can still carry the class over a reload. */
function keep(mine: MyClass): void {
  remember('class', mine, mine.code);
  if (isForgetful()) history.replaceState(mine, '');
}

function Teaching({ code }: { code: string }) {
  const { value: room, failure } = useSession(
    async (signal) => {
      const known = recall('class', code) ?? (history.state as MyClass | null) ?? undefined;
      // The key travels after "#", which no server or proxy sees, and leaves the address bar at once.
      const key = location.hash.slice(1) || (known?.key ?? 'none');
      showAddress(`teach/${code}`);
      if (key === known?.key) keep(known);
      const monitored = await client.monitor(code, key, { signal });
      const isUnsaved = key === known?.key && known.isUnsaved === true;
      keep({ code, key, name: monitored.joined.name, isUnsaved });
      return monitored;
    },
    [code],
  );
  useEffect(() => {
    const known = recall('class', code);
    if (known && failure?.code === 'no-class') remember('class', { ...known, isGone: true }, code);
  }, [failure]);
  if (room && !failure) return <Lesson room={room} classKey={recall('class', code)?.key ?? ''} />;
  return <Waiting problem={failure?.code === 'bad-key' && !room ? NO_KEY : failure?.message} />;
}
