import { useState } from 'preact/hooks';
import { MazecastError } from '../../sdk/errors.js';
import { forget, recall, remember } from '../memory.js';
import { submitting, takeFocus } from '../parts/forms.js';
import { Page, Problem, StorageWarning } from '../parts/page.js';
import { navigate } from '../router.js';
import { asFailure, useAction } from '../server.js';
import { api } from '../whole-api.js';

const WRONG_KEY = new MazecastError('bad-key', 'That is not the staff key of this server.');
const OLD_KEY = new MazecastError('bad-key', 'The staff key has changed since you gave it.');

/** The page learns that a server wants its staff key by being refused, and then remembers the key. */
export function NewClass() {
  const creating = useAction();
  const [needsKey, setNeedsKey] = useState(false);
  const create = async (name: string, typed: string): Promise<void> => {
    // A header takes only ASCII, and so does a staff key.
    if (/[^!-~]/.test(typed)) throw WRONG_KEY;
    const staffKey = typed || recall('staff');
    try {
      const { code, key } = await api.createClass(name, { key: staffKey });
      if (typed) remember('staff', typed);
      remember('class', { code, key, name, isUnsaved: true }, code);
      navigate(`teach/${code}`, { replace: true });
    } catch (error) {
      if (asFailure(error).code !== 'bad-key') throw error;
      forget('staff');
      setNeedsKey(true);
      if (staffKey) throw typed ? WRONG_KEY : OLD_KEY;
    }
  };
  return (
    <Page title="New class" layout="notice">
      <form
        class="card"
        onSubmit={submitting((field) => creating.run(() => create(field('name'), field('key'))))}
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
        {needsKey && (
          <>
            <h2>
              <label for="key">Staff key</label>
            </h2>
            <p class="hint" role="status">
              Only staff create classes here. Whoever runs this server has the key, and this browser
              will remember it.
            </p>
            <input id="key" name="key" type="password" required ref={takeFocus} />
          </>
        )}
        <button class="primary">Create the class</button>
        <Problem failure={creating.failure} />
      </form>
      <StorageWarning loses="the class" />
    </Page>
  );
}
