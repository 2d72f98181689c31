import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLoaded, type Loading } from '../server.js';
import { Waiting } from './page.js';

type View = (props: { id: string }) => JSX.Element;

const RETRY_MS = 2000;

/** Fetches code once it is needed. */
export function useLazy<Code>(
  load: () => Promise<Code>,
  isNeeded = true,
): Loading<Code | undefined> {
  const loading = useLoaded(async () => (isNeeded ? load() : undefined), [isNeeded]);
  const { failure } = loading;
  // A browser remembers a failed import until the page is loaded again, and an upgraded server has other files.
  useEffect(() => {
    if (!failure) return undefined;
    const stopping = new AbortController();
    const reloadIfReachable = (): unknown =>
      fetch('healthz', { signal: stopping.signal }).then(
        ({ ok }) => ok && (clearInterval(timer), location.reload()),
        () => undefined,
      );
    const timer = setInterval(reloadIfReachable, RETRY_MS);
    return () => {
      clearInterval(timer);
      stopping.abort();
    };
  }, [failure]);
  return loading;
}

/** A view whose code is fetched when it is first shown. */
export function lazyView(load: () => Promise<View>): View {
  return function Lazy({ id }) {
    const { value: Loaded, failure } = useLazy(load);
    if (Loaded) return <Loaded id={id} />;
    return (
      <Waiting problem={failure && 'This part of the page could not be loaded. Trying again…'} />
    );
  };
}
