import { useEffect, useReducer, useState } from 'preact/hooks';
import { connect, MazecastError } from '../sdk/index.js';
import type { Session } from '../sdk/index.js';

export const client = connect(document.baseURI, { waitForServer: true, timeoutMs: Infinity });
export const { api } = connect(document.baseURI);

export function asFailure(error: unknown): MazecastError {
  return error instanceof MazecastError ? error : new MazecastError('internal', String(error));
}

export interface Loading<Value> {
  readonly value?: Value | undefined;
  readonly failure?: MazecastError | undefined;
}

/** Loads once for each change of `inputs`, and again every `refreshMs` while the tab is in view. */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  refreshMs?: number,
): Loading<Value> {
  const [loading, setLoading] = useState<Loading<Value>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const run = (): void => {
      load(signal).then(
        (value) => signal.aborted || setLoading({ value }),
        (error: unknown) =>
          signal.aborted || setLoading(({ value }) => ({ value, failure: asFailure(error) })),
      );
    };
    run();
    const timer = refreshMs && setInterval(() => document.hidden || run(), refreshMs);
    return () => {
      controller.abort();
      clearInterval(timer);
    };
  }, inputs);
  return loading;
}

/** Keeps a session open for as long as the view is shown, and draws again on its every event. */
export function useSession<Opened extends Session>(
  open: (signal: AbortSignal) => Promise<Opened | undefined>,
  inputs: unknown[],
): Loading<Opened> {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const { value, failure } = useLoaded(async (signal) => {
    const session = await open(signal);
    if (!session) return undefined;
    if (signal.aborted) session.close();
    let frame = 0;
    session.onAny(() => {
      // A wall gets hundreds of messages in a row, and needs drawing only once for all of them.
      cancelAnimationFrame(frame);
      if ('students' in session) frame = requestAnimationFrame(() => redraw(undefined));
      else redraw(undefined);
    });
    const hurry = (): void => session.reconnectNow();
    addEventListener('online', hurry, { signal });
    document.addEventListener('visibilitychange', hurry, { signal });
    signal.addEventListener('abort', () => session.close());
    return session;
  }, inputs);
  return { value, failure: failure ?? value?.failure };
}

/** Runs an action, and keeps the reason if it fails. Unless they may overlap, a double click runs one. */
export function useAction({ overlap = false } = {}) {
  const [state, setState] = useState<{ isBusy: boolean; failure?: MazecastError }>({
    isBusy: false,
  });
  const run = (action: () => Promise<unknown>): void => {
    if (state.isBusy && !overlap) return;
    setState({ isBusy: true });
    action().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, failure: asFailure(error) }),
    );
  };
  return { ...state, run };
}
