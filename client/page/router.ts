import { useLayoutEffect, useState } from 'preact/hooks';

export interface Route {
  readonly view: string;
  readonly id: string;
  /** Changes with each navigation, so that a view starts afresh. */
  readonly visit: number;
}

let visits = 0;
let staying = new AbortController();

/** Aborts once the user goes to another view, so that a late answer cannot pull them back. */
export function whileHere(): AbortSignal {
  return staying.signal;
}

function currentRoute(): Route {
  const base = new URL(document.baseURI).pathname;
  const path = location.pathname.startsWith(base)
    ? location.pathname.slice(base.length)
    : location.pathname.slice(1);
  const [view = '', id = ''] = path.split('/');
  return { view, id, visit: visits++ };
}

/** `path` is relative to the server's address, as in `watch/K7MP4Q`. */
export function navigate(
  path: string,
  { replace = false, state = null }: { replace?: boolean; state?: File | null } = {},
): void {
  history[replace ? 'replaceState' : 'pushState'](state, '', new URL(path, document.baseURI));
  dispatchEvent(new PopStateEvent('popstate'));
  scrollTo(0, 0);
}

/** Changes the address, and leaves the view as it is. `state` outlasts a reload, and Back. */
export function showAddress(path: string, state: string | null = null): void {
  history.replaceState(state, '', new URL(path, document.baseURI));
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link?.href.startsWith(document.baseURI) || link.target || link.download || wantsNewTab)
    return;
  event.preventDefault();
  navigate(link.href);
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  // Before any view's effect, since one may navigate at once.
  useLayoutEffect(() => {
    addEventListener('popstate', () => {
      staying.abort();
      staying = new AbortController();
      setRoute(currentRoute());
    });
    addEventListener('click', followLink);
  }, []);
  return route;
}
