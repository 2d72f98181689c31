import type { ClassFacts } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { forgetClass, recall, remember } from '../memory.js';
import { submitting } from '../parts/forms.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { navigate, showAddress } from '../router.js';
import { api, asFailure, useAction, useLoaded } from '../server.js';

/** A personal link brings its student's token after a "#". One that no longer holds a name is ignored. */
async function takePersonalLink(code: string): Promise<void> {
  const token = location.hash.slice(1);
  if (!/^\w+$/.test(token) || token === recall('student', code)?.token) return;
  try {
    await api.enrol(code, {}, { key: token });
  } catch (error) {
    if (asFailure(error).code === 'bad-token') return showAddress(`join/${code}`);
    throw error;
  }
  forgetClass(code);
  remember('student', { code, token, game: '', className: undefined, at: Date.now() }, code);
}

/** A student who has joined before goes straight back to their game. Returns whether they did. */
async function comeBack(code: string): Promise<boolean> {
  await takePersonalLink(code);
  const known = recall('student', code);
  if (!known) return false;
  try {
    // Only a token that still holds its name is told who else is there, or that watching is off.
    await api.classmates(code, known.token);
  } catch (error) {
    const { code: why } = asFailure(error);
    if (why === 'bad-key' || why === 'no-class') forgetClass(code);
    if (why === 'bad-key') return false;
    if (why !== 'watching-off') throw error;
  }
  if (recall('game', known.game)) navigate(`play/${known.game}`, { replace: true });
  else await startPlaying({ class: code, student: known.token }, { replace: true });
  return true;
}

export function JoinView({ id }: { id: string }) {
  const { value, failure } = useLoaded(
    async (signal) =>
      (await comeBack(id.toUpperCase())) ? undefined : api.classFacts(id, { signal }),
    [id],
  );
  return value ? <NameForm facts={value} /> : <Waiting problem={failure?.message} />;
}

function NameForm({ facts }: { facts: ClassFacts }) {
  const joining = useAction();
  const join = (name: string): void =>
    joining.run(() => startPlaying({ class: facts.code, name }, { replace: true }));
  return (
    <Page title={`Join ${facts.name}`} layout="notice">
      <form class="card" onSubmit={submitting((field) => join(field('name')))}>
        <h2>
          <label for="name">Your name</label>
        </h2>
        <input
          id="name"
          name="name"
          required
          pattern=".*\S.*"
          maxLength={64}
          autocomplete="off"
          ref={focus}
        />
        <button class="primary">Join and play</button>
        <Problem failure={joining.failure} />
      </form>
    </Page>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}
