// Decisions are saved in the order in which they were made, whichever paper the marker has gone on to.
import { useState } from 'preact/hooks';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { MazecastError, NewDecision, Paper } from '../../sdk/index.js';
import type { Pass } from '../hand-in/loading.js';
import { persisting } from '../hand-in/persisting.js';
import { useWindowEvent } from '../parts/window-event.js';
import { asFailure } from '../server.js';
import { api } from '../whole-api.js';

export interface Unsaved {
  readonly paper: Paper;
  readonly decision: NewDecision;
  readonly failure: MazecastError;
}

export type Saving = ReturnType<typeof useSaving>;

export function useSaving({ code, key }: Pass, refresh: () => void) {
  const [{ queue, ownNumbers }] = useState(() => ({
    queue: new TaskQueue(),
    ownNumbers: new Map<string, number>(),
  }));
  const [pending, setPending] = useState(0);
  const [delay, setDelay] = useState<string>();
  const [unsaved, setUnsaved] = useState<readonly Unsaved[]>([]);
  useLeavingGuard(pending + unsaved.length > 0);

  const save = async (paper: Paper, decision: NewDecision): Promise<void> => {
    const subject = `${paper.id} ${decision.about}`;
    // The marker may decide again before the list has their own last decision.
    const after = Math.max(decision.after, ownNumbers.get(subject) ?? 0);
    try {
      const { number } = await persisting(
        () => api.decide(code, key, paper.id, { ...decision, after }),
        setDelay,
      );
      ownNumbers.set(subject, number);
    } catch (error) {
      setUnsaved((all) => [...all, { paper, decision, failure: asFailure(error) }]);
    }
    setDelay(undefined);
    setPending((count) => count - 1);
    refresh();
  };
  return {
    isBusy: pending > 0,
    delay,
    unsaved,
    /** It settles once the decision is saved, or listed as unsaved. */
    decide: (paper: Paper, decision: NewDecision): Promise<void> => {
      setPending((count) => count + 1);
      return queue.run(() => save(paper, decision));
    },
    dismiss: (one: Unsaved): void => setUnsaved((all) => all.filter((each) => each !== one)),
  };
}

export function useLeavingGuard(isNeeded: boolean): void {
  useWindowEvent('beforeunload', (event) => isNeeded && event.preventDefault());
}
