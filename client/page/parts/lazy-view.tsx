import type { JSX } from 'preact';
import { useLoaded } from '../server.js';
import { Waiting } from './page.js';

type View = (props: { id: string }) => JSX.Element;

/** A view whose code is fetched when it is first shown. */
export function lazyView(load: () => Promise<View>): View {
  return function Lazy({ id }) {
    const { value, failure } = useLoaded(async () => ({ View: await load() }), []);
    if (value) return <value.View id={id} />;
    return (
      <Waiting
        problem={failure && 'This part of the page could not be loaded. Reload to try again.'}
      />
    );
  };
}
