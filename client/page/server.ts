import { useEffect, useReducer, useRef, useState } from 'preact/hooks';
import { BasicClient } from '../sdk/basic-client.js';
import { MazecastError } from '../sdk/errors.js';
import type { Session } from '../sdk/index.js';
import { PLAIN_HOST } from '../sdk/host.js';
import { mayHoldRequest } from './held-requests.js';
import { useWindowEvent } from './parts/window-event.js';
import { whileHere } from './router.js';

const RETRY_MS = 2000;

export const client = new BasicClient(document.baseURI, {
  waitForServer: true,
  timeoutMs: Infinity,
  transport: 'auto',
  keepUp: true,
  host: {
    ...PLAIN_HOST,
    mayHoldRequest,
    whenLeaving: (action, signal) => addEventListener('pagehide', action, { signal }),
  },
});
export const { api } = new BasicClient(document.baseURI);

export function asFailure(error: unknown): MazecastError {
  if (!(error instanceof MazecastError)) return new MazecastError('internal', String(error));
  if (error.code === 'timeout')
    return new MazecastError(error.code, 'The server did not answer in time. Try again.');
  // The server words a bad field for programmers.
  const [, field, fault] = /"(name|text)": (must [^;.]+)/.exec(error.message) ?? [];
  return error.code === 'bad-message' && field && fault
    ? new MazecastError(error.code, `The ${field} ${fault}.`)
    : error;
}

function isOutage(failure: MazecastError | undefined): boolean {
  return failure?.code === 'unreachable' || failure?.code === 'timeout';
}

export interface Loading<Value> {
  readonly value?: Value | undefined;
  readonly failure?: MazecastError | undefined;
}

/** Loads once for each change of `inputs`, and again every `refreshMs` while the tab is in view. It waits out an outage. */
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
        (error: unknown) => {
          if (signal.aborted) return;
          const failure = asFailure(error);
          setLoading(({ value }) => ({ value, failure }));
          if ((isOutage(failure) || failure.code === 'store-away') && !refreshMs)
            setTimeout(() => signal.aborted || run(), RETRY_MS);
        },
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
      // Drawing every turn would put a slow phone behind. A player's view must also act while it is hidden.
      cancelAnimationFrame(frame);
      if ('move' in session) redraw(undefined);
      else frame = requestAnimationFrame(() => redraw(undefined));
    });
    const noteConnected = (): boolean => dispatchEvent(new Event('server-back'));
    noteConnected();
    session.on('connection', ({ state }) => state === 'connected' && noteConnected());
    const check = (): void => {
      if (!document.hidden) session.checkConnection();
    };
    for (const event of ['online', 'pageshow', 'focus']) addEventListener(event, check, { signal });
    document.addEventListener('visibilitychange', check, { signal });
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
  // The state is too slow for this: both clicks can come before the next render.
  const running = useRef(0);
  useWindowEvent('server-back', () =>
    setState((now) => (isOutage(now.failure) ? { isBusy: now.isBusy } : now)),
  );
  const run = (action: (signal: AbortSignal) => Promise<unknown>): void => {
    if (running.current > 0 && !overlap) return;
    running.current++;
    setState({ isBusy: true });
    action(whileHere())
      .finally(() => running.current--)
      .then(
        () => setState({ isBusy: false }),
        (error: unknown) => setState({ isBusy: false, failure: asFailure(error) }),
      );
  };
  return { ...state, run };
}
