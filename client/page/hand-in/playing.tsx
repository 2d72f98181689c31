import { useState } from 'preact/hooks';
import { useLazy } from '../parts/lazy-view.js';
import type { Pass } from './loading.js';
import type { Run } from './terminal-card.js';

/** Gives the terminal's card while there is a run. */
export function usePlaying(pass: Pass) {
  const [run, setRun] = useState<Run>();
  const code = useLazy(() => import('./terminal-card.js'), run !== undefined).value;
  const play = (wish: Omit<Run, 'number'>): void =>
    setRun({ ...wish, number: (run?.number ?? 0) + 1 });
  const close = (): void => setRun(undefined);
  const terminal =
    run &&
    (code ? (
      <code.TerminalCard key={run.number} {...{ pass, run, close }} again={() => play(run)} />
    ) : (
      <p class="card" role="status">
        Loading the terminal…
      </p>
    ));
  return { play, close, terminal };
}
