import { useRef, useState } from 'preact/hooks';
import { newRequestId } from '../../sdk/basic-client.js';
import type { ClassFacts } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { navigate } from '../router.js';
import { api, asFailure, useAction } from '../server.js';
import { claimTab } from './my-students.js';

/** The views in which a student has no game. */
type View = 'attend' | 'hand-in';

export function enterAs(code: string, token: string, view: View): void {
  claimTab(code, token);
  navigate(`${view}/${code}`, { replace: true });
}

/** Takes a newcomer's name. If it is like one that waits to be claimed, that one is offered first. */
export function NameForm({
  facts: { code, handIns },
  back,
}: {
  facts: ClassFacts;
  back: (() => void) | undefined;
}) {
  const [offer, setOffer] = useState<{ typed: string; names: string[] }>();
  const [requestIds] = useState(() => new Map<string, string>());
  const view = useRef<View>(undefined);
  const joining = useAction();

  const enter = async (name: string, signal: AbortSignal): Promise<void> => {
    // If the answer is lost on a poor link, a second try must not find the name taken by the first.
    const requestId = requestIds.get(name) ?? newRequestId();
    requestIds.set(name, requestId);
    if (view.current)
      enterAs(code, (await api.enrol(code, { name, requestId }, { signal })).token, view.current);
    else await startPlaying({ class: code, name, requestId, carryOn: true }, { replace: true });
  };
  const submit = (typed: string): void =>
    joining.run(async (signal) => {
      const { names } = await api.releasedNames(code, typed, { signal }).catch((error: unknown) => {
        // Joining says better what is wrong with the name.
        if (asFailure(error).code === 'bad-message') return { names: [] };
        throw error;
      });
      if (names.length > 0) setOffer({ typed, names });
      else await enter(typed, signal);
    });

  if (offer) {
    const choose = (name: string) => (): void => joining.run((signal) => enter(name, signal));
    return (
      <section class="card">
        <h2>Have you been in this class before?</h2>
        {offer.names.map((name) => (
          <button class="primary" onClick={choose(name)}>
            Yes, I am <Name text={name} />
          </button>
        ))}
        <button onClick={choose(offer.typed)}>
          No, join as <Name text={offer.typed} />
        </button>
        <Problem failure={joining.failure} />
        <button class="quiet" onClick={() => setOffer(undefined)}>
          Back
        </button>
      </section>
    );
  }
  return (
    <form class="card" onSubmit={submitting((field) => submit(field('name')))}>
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
      <button class="primary" onClick={() => (view.current = undefined)}>
        Join and play
      </button>
      {handIns && <button onClick={() => (view.current = 'hand-in')}>Hand in my program</button>}
      <button onClick={() => (view.current = 'attend')}>Just watch</button>
      <Problem failure={joining.failure} />
      {back && (
        <button type="button" class="quiet" onClick={back}>
          Back
        </button>
      )}
    </form>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}
