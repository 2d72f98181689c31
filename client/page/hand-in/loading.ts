// The page asks how hand-ins stand, which works on every node and over any link.
import { useEffect, useState } from 'preact/hooks';
import type { HandInDetail, HandInList } from '../../sdk/index.js';
import { asFailure, type Loading } from '../server.js';
import { api } from '../whole-api.js';

/** A class, and the token or the key with which one is in it. */
export interface Pass {
  readonly code: string;
  readonly key: string;
}

export type Summary = HandInList['handIns'][number];
export type Game = HandInList['games'][number];

const GAP_MS = { running: 250, queued: 1000, list: 5000, failed: 2000 };

/** Asks again after the gap that the last answer calls for, and never twice at once. */
export function usePolled<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  gapAfter: (value: Value) => number | undefined,
): Loading<Value> {
  const [loading, setLoading] = useState<Loading<Value>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const ask = async (): Promise<void> => {
      let gap: number | undefined = GAP_MS.failed;
      try {
        const value = await load(signal);
        signal.throwIfAborted();
        setLoading({ value });
        gap = gapAfter(value);
      } catch (error) {
        if (signal.aborted) return;
        const failure = asFailure(error);
        setLoading(({ value }) => ({ value, failure }));
        // Each try with a key that is no longer good would count as a guess.
        if (['bad-key', 'no-class', 'not-found', 'no-student'].includes(failure.code)) return;
      }
      if (gap !== undefined) setTimeout(() => signal.aborted || void ask(), gap);
    };
    void ask();
    return () => controller.abort();
  }, inputs);
  return loading;
}

/** Gives the list, and the function that has it loaded again at once. `student` is for the staff. */
export function useHandInList({ code, key }: Pass, student?: string) {
  const [version, setVersion] = useState(0);
  const loading = usePolled(
    (signal) => api.handIns(code, key, { signal, ...(student && { student }) }),
    [code, key, student, version],
    () => GAP_MS.list,
  );
  return { ...loading, refresh: () => setVersion((last) => last + 1) };
}

/** One that is done is loaded again if the list shows that it has been run again. */
export function useHandIn({ code, key }: Pass, summary: Summary): Loading<HandInDetail> {
  return usePolled(
    (signal) => api.handInDetail(code, key, summary.id, { signal, timeoutMs: 60_000 }),
    [code, key, JSON.stringify(summary)],
    ({ state, place = 1 }) =>
      state === 'done' ? undefined : GAP_MS[place > 1 ? 'queued' : 'running'],
  );
}
