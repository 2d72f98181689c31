import type { ClassFacts } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { forgetClass, recall } from '../memory.js';
import { submitting } from '../parts/forms.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { navigate } from '../router.js';
import { api, asFailure, useAction, useLoaded } from '../server.js';

/** A student who has joined before goes straight back to their game. Returns whether they did. */
async function comeBack(code: string): Promise<boolean> {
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
