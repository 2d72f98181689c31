import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLoaded } from '../server.js';
import { Waiting } from './page.js';

type View = (props: { id: string }) => JSX.Element;

const RETRY_MS = 2000;

/** A view whose code is fetched when it is first shown. */
export function lazyView(load: () => Promise<View>): View {
  return function Lazy({ id }) {
    const { value, failure } = useLoaded(async () => ({ View: await load() }), []);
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
    if (value) return <value.View id={id} />;
    return (
      <Waiting problem={failure && 'This part of the page could not be loaded. Trying again…'} />
    );
  };
}
