import { useLayoutEffect } from 'preact/hooks';
import { MazecastError } from '../../sdk/errors.js';
import { forgetGamesOf, forgetStudent } from '../class/my-students.js';
import { JoinAgain } from '../class/student.js';
import { forget, type MyStudent } from '../memory.js';
import { Problem, Waiting } from '../parts/page.js';
import { navigate, showAddress } from '../router.js';
import { api, useAction, useLoaded } from '../server.js';
import { startPlaying } from './starting.js';

export const FORGOTTEN = new MazecastError(
  'not-player',
  "This browser's storage is blocked, so it has forgotten whose game this is. In a class, ask the instructor to release your name, and join again.",
);

interface Props {
  readonly id: string;
  readonly failure: MazecastError;
  /** Given for a game in a class. */
  readonly student: Pick<MyStudent, 'code' | 'token'> | undefined;
}

/** Says why a game cannot be played here, and offers the way on. */
export function LostGame({ id, failure, student }: Props) {
  useLayoutEffect(() => {
    // "no-game" may come from a server that was started in the wrong folder, so it costs no token.
    if (!['no-class', 'removed', 'bad-token'].includes(failure.code)) return;
    forget('game', id);
    if (!student) return;
    // A removed student's token is kept, so that the server can say so again.
    (failure.code === 'no-class' ? forgetStudent : forgetGamesOf)(student);
    if (failure.code !== 'no-class') showAddress(`join/${student.code}`);
  }, [failure]);
  if (student && ['replaced', 'bad-token'].includes(failure.code))
    return <Moved id={id} {...student} />;
  return (
    <Waiting problem={failure.message}>
      {failure === FORGOTTEN && <WatchLink id={id} text="Watch it" />}
      {failure.code === 'no-game' && (
        <>
          <a class="button primary" href={`play/${id}`}>
            Try again
          </a>
          <a class="button" href="./" onClick={() => forget('game', id)}>
            Take it off my list
          </a>
        </>
      )}
      {failure.code === 'replaced' && (
        <>
          <button class="primary" onClick={() => navigate(`play/${id}`, { replace: true })}>
            Play here instead
          </button>
          <WatchLink id={id} text="Watch" />
        </>
      )}
    </Waiting>
  );
}

function WatchLink({ id, text }: { id: string; text: string }) {
  return (
    <a class="button" href={`watch/${id}`}>
      {text}
    </a>
  );
}

/** Only the server knows whether the name has gone along with the game. */
function Moved({ id, code, token }: { id: string; code: string; token: string }) {
  const returning = useAction();
  const { value, failure } = useLoaded((signal) => api.enrol(code, {}, { key: token, signal }), []);
  if (failure?.code === 'bad-token')
    return (
      <Waiting problem="Your name in this class has moved to another device.">
        <JoinAgain code={code} />
      </Waiting>
    );
  if (!value) return <Waiting problem={failure?.message} />;
  const playHere = (): void =>
    returning.run(() =>
      startPlaying({ class: code, student: token, carryOn: true }, { replace: true }),
    );
  return (
    <Waiting problem="This game is now being played in another tab or on another device.">
      <button class="primary" onClick={playHere}>
        Play here instead
      </button>
      <WatchLink id={id} text="Watch" />
      <Problem failure={returning.failure} />
    </Waiting>
  );
}
