import { useRef } from 'preact/hooks';
import type { Files } from './library.js';

const MOST_STEPS = 500;
/** Keys that follow each other as quickly as this are undone together. */
const TYPING_RUN_MS = 700;

/** A level's files, and which of them is shown. */
export interface Version {
  readonly files: Files;
  readonly shown: number;
}

interface Step {
  readonly before: Version;
  readonly after: Version;
}

/** One history for the whole level, since a text area forgets its own when it is given another floor. */
export function useUndo(restore: (version: Version) => void) {
  const past = useRef({ done: [] as Step[], undone: [] as Step[], typedAt: -Infinity }).current;
  const move = (from: Step[], to: Step[], side: keyof Step): void => {
    const step = from.pop();
    if (!step) return;
    to.push(step);
    past.typedAt = -Infinity;
    restore(step[side]);
  };
  return {
    canUndo: past.done.length > 0,
    canRedo: past.undone.length > 0,
    undo: () => move(past.done, past.undone, 'before'),
    redo: () => move(past.undone, past.done, 'after'),
    record: ({ before, after }: Step, isTyping: boolean): void => {
      const continues =
        isTyping &&
        performance.now() - past.typedAt < TYPING_RUN_MS &&
        past.done.at(-1)?.after.shown === before.shown;
      const run = continues ? past.done.pop() : undefined;
      past.done.push({ before: run?.before ?? before, after });
      if (past.done.length > MOST_STEPS) past.done.shift();
      past.undone.length = 0;
      past.typedAt = isTyping ? performance.now() : -Infinity;
    },
  };
}

export type Undoing = ReturnType<typeof useUndo>;
