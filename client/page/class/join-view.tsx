import { useState } from 'preact/hooks';
import type { ClassFacts } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { recall, type MyStudent } from '../memory.js';
import { Name } from '../parts/name.js';
import { Page, Problem, StorageWarning, Waiting } from '../parts/page.js';
import { navigate, showAddress } from '../router.js';
import { api, asFailure, useAction, useLoaded } from '../server.js';
import {
  claimTab,
  forgetStudent,
  hideStudentsOf,
  myStudents,
  rememberStudent,
} from './my-students.js';
import { enterAs, NameForm } from './name-form.js';

type Student = Pick<MyStudent, 'code' | 'token' | 'game'>;

interface Door {
  readonly facts: ClassFacts;
  /** Those who have used this browser, and still hold their name. */
  readonly known: readonly (Student & { readonly name: string })[];
  readonly note: string | undefined;
}

/** A game that a round or a lesson has ended is not worth going back to. */
async function continueAs({ code, token, game }: Student, signal: AbortSignal): Promise<void> {
  claimTab(code, token);
  const last =
    recall('game', game) && (await api.game(game, { key: token }).catch(() => undefined));
  signal.throwIfAborted();
  if (last && last.status !== 'ended' && last.next === undefined)
    navigate(`play/${game}`, { replace: true });
  else await startPlaying({ class: code, student: token, carryOn: true }, { replace: true });
}

/** Undefined if a personal link, which brings its token after a "#", has led straight in. */
async function openDoor(code: string, signal: AbortSignal): Promise<Door | undefined> {
  const linked = /^#(\w+)$/.exec(location.hash)?.[1];
  const remembered = myStudents(code);
  const facts = await api.classFacts(code, { signal }).catch((error: unknown) => {
    if (asFailure(error).code === 'no-class') hideStudentsOf(code);
    throw error;
  });
  let note: string | undefined;
  const stillKnown = async (student: Student): Promise<Door['known']> => {
    try {
      return [{ ...student, name: (await api.enrol(code, {}, { key: student.token })).name }];
    } catch (error) {
      const { code: why } = asFailure(error);
      if (why !== 'bad-token' && why !== 'removed') throw error;
      if (why === 'removed')
        note = 'The instructor has removed a name that was used here from this class.';
      else if (student.token === linked) note = 'That personal link no longer holds a name.';
      forgetStudent(student);
      return [];
    }
  };
  if (linked) {
    const game = remembered.find(({ token }) => token === linked)?.game ?? '';
    const [owner] = await stillKnown({ code, token: linked, game });
    if (owner && !facts.handIns) return continueAs(owner, signal).then(() => undefined);
    // They may have come to hand in, so no game is begun for them.
    if (owner)
      rememberStudent({ code, token: linked, game, className: facts.name, at: Date.now() });
    showAddress(`join/${code}`);
  }
  const known = (await Promise.all(myStudents(code).map(stillKnown))).flat();
  return { facts, known, note };
}

export function JoinView({ id }: { id: string }) {
  const { value, failure } = useLoaded((signal) => openDoor(id.toUpperCase(), signal), [id]);
  return value ? <WhoAreYou {...value} /> : <Waiting problem={failure?.message} />;
}

function WhoAreYou({ facts, known, note }: Door) {
  const [isNew, setNew] = useState(known.length === 0);
  const joining = useAction();
  return (
    <Page title={['Join ', <Name text={facts.name} />]} layout="notice">
      {note && <p role="status">{note}</p>}
      {isNew ? (
        <NameForm facts={facts} back={known.length > 0 ? () => setNew(false) : undefined} />
      ) : (
        <section class="card">
          <h2>Who is playing?</h2>
          {known.map((student) => (
            <>
              <button
                class="primary"
                onClick={() => joining.run((signal) => continueAs(student, signal))}
              >
                Continue as <Name text={student.name} />
              </button>
              {facts.handIns && (
                <button onClick={() => enterAs(student.code, student.token, 'hand-in')}>
                  Hand in as <Name text={student.name} />
                </button>
              )}
              <button onClick={() => enterAs(student.code, student.token, 'attend')}>
                Just watch as <Name text={student.name} />
              </button>
            </>
          ))}
          <button onClick={() => setNew(true)}>Join as someone else</button>
          <Problem failure={joining.failure} />
        </section>
      )}
      <StorageWarning loses="your name" />
    </Page>
  );
}
