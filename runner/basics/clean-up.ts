import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const chores = new Set<() => void>();
let isListening = false;

/** Makes sure that `chore` is done, also after Ctrl-C, a hang-up or a fault. Gives the function that does it now. */
export function atLatestOnExit(chore: () => void): () => void {
  if (!isListening) {
    isListening = true;
    // The newest first, so that programs die before their folder goes.
    process.on('exit', () => [...chores].reverse().forEach((each) => each()));
    for (const signal of SIGNALS)
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const once = (): void => {
    if (chores.delete(once)) chore();
  };
  chores.add(once);
  return once;
}
