import type { JSX } from 'preact';
import type { AttendedClass } from '../../sdk/index.js';
import { Waiting } from '../parts/page.js';
import { navigate } from '../router.js';
import { client, useSession } from '../server.js';
import { studentInTab } from './my-students.js';
import { JoinAgain } from './student.js';

interface Place {
  readonly session: AttendedClass;
  readonly code: string;
  readonly token: string;
}

/** For a student's view that has no game. It draws `view` once this tab's student is in the class. */
export function useAttendance(id: string, view: (place: Place) => JSX.Element): JSX.Element {
  const code = id.toUpperCase();
  const token = studentInTab(code);
  const { value: session, failure } = useSession(
    async (signal) => {
      if (token) return client.attend(code, token, { signal });
      navigate(`join/${code}`, { replace: true });
      return undefined;
    },
    [code],
  );
  if (session && token && !failure) return view({ session, code, token });
  return (
    <Waiting problem={failure?.message}>
      {failure?.code === 'bad-token' && <JoinAgain code={code} />}
    </Waiting>
  );
}
