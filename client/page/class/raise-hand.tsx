import { useState } from 'preact/hooks';
import type { Session } from '../../sdk/index.js';
import { useLecture } from '../game/use-lecture.js';

export function RaiseHand({ session }: { session: Session }) {
  const [isOpen, setOpen] = useState(false);
  const lecture = useLecture(isOpen);
  return (
    <>
      <button
        class="raise-hand"
        disabled={session.latest('standing')?.hand !== undefined}
        onClick={() => setOpen(true)}
      >
        Raise a hand
      </button>
      {lecture && <lecture.HandDialog session={session} close={() => setOpen(false)} />}
    </>
  );
}
