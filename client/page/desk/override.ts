import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { NewDecision } from '../../sdk/index.js';
import { useLeavingGuard } from './saving.js';

/** Holds a decision against the referee until the field `reason` has been filled in. */
export function useOverride(decide: (decision: NewDecision) => void) {
  const [wanted, show] = useState<NewDecision>();
  // One key may both ask for it and go on to the next student, with no drawing in between.
  const unsent = useRef<NewDecision>(undefined);
  const reason = useRef<HTMLInputElement>(null);
  const want = (decision: NewDecision | undefined): void => show((unsent.current = decision));
  const send = (): void => {
    if (unsent.current) decide({ ...unsent.current, text: reason.current?.value.trim() ?? '' });
    want(undefined);
  };
  useLayoutEffect(() => reason.current?.focus(), [wanted]);
  // It is sent when the marker goes on. Without a reason it is refused, and listed as unsaved.
  useLayoutEffect(() => send, []);
  useLeavingGuard(wanted !== undefined);
  return { wanted, want, reason, send };
}
