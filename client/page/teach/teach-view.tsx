import { recall, remember } from '../memory.js';
import { submitting } from '../parts/forms.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { navigate, showAddress } from '../router.js';
import { api, client, useAction, useSession } from '../server.js';
import { Lesson } from './lesson.js';

export function TeachView({ id }: { id: string }) {
  return id === '' ? <NewClass /> : <Teaching code={id.toUpperCase()} />;
}

function NewClass() {
  const creating = useAction();
  const create = async (name: string): Promise<void> => {
    const { code, key } = await api.createClass(name);
    remember('class', { code, key, name }, code);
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
    </Page>
  );
}

function Teaching({ code }: { code: string }) {
  const { value: room, failure } = useSession(
    async (signal) => {
      // The key travels after "#", which no server or proxy sees, and leaves the address bar at once.
      const key = location.hash.slice(1) || (recall('class', code)?.key ?? 'none');
      showAddress(`teach/${code}`);
      const monitored = await client.monitor(code, key, { signal });
      remember('class', { code, key, name: monitored.joined.name }, code);
      return monitored;
    },
    [code],
  );
  if (room && !failure) return <Lesson room={room} classKey={recall('class', code)?.key ?? ''} />;
  return (
    <Waiting
      problem={
        failure?.code === 'bad-key'
          ? "Only the instructor's secret link opens this page."
          : failure?.message
      }
    />
  );
}
