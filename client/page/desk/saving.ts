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
  /** Without one, it is an override that waits for its reason. */
  readonly failure?: MazecastError;
}

export type Saving = ReturnType<typeof useSaving>;

/** By desk. They outlast its view, which Back takes away without asking. */
const unsavedAt = new Map<string, readonly Unsaved[]>();

export function useSaving({ code, key }: Pass, desk: string, refresh: () => void) {
  const [{ queue, ownNumbers }] = useState(() => ({
    queue: new TaskQueue(),
    ownNumbers: new Map<string, number>(),
  }));
  const [pending, setPending] = useState(0);
  const [delay, setDelay] = useState<string>();
  const [unsaved, show] = useState(unsavedAt.get(desk) ?? []);
  const setUnsaved = (change: (all: readonly Unsaved[]) => readonly Unsaved[]): void => {
    const all = change(unsavedAt.get(desk) ?? []);
    unsavedAt.set(desk, all);
    show(all);
  };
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
    /** The override that waits for its reason. */
    heldOn: (paper: Paper, about: string) => unsaved.find(isHeld(paper, about))?.decision,
    hold: (paper: Paper, about: string, decision: NewDecision | undefined): void =>
      setUnsaved((all) => [
        ...all.filter((each) => !isHeld(paper, about)(each)),
        ...(decision ? [{ paper, decision }] : []),
      ]),
    dismiss: (one: Unsaved): void => setUnsaved((all) => all.filter((each) => each !== one)),
  };
}

const isHeld =
  ({ id }: Paper, about: string) =>
  ({ paper, decision, failure }: Unsaved): boolean =>
    !failure && paper.id === id && decision.about === about;

export function useLeavingGuard(isNeeded: boolean): void {
  useWindowEvent('beforeunload', (event) => isNeeded && event.preventDefault());
}
