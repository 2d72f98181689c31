import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isForgetful } from '../memory.js';
import { switchTheme } from '../theme.js';

interface PageProps {
  readonly title: ComponentChildren;
  /** Shown in the top bar, after the title. */
  readonly badges?: ComponentChildren;
  /** One class for the `main` element, or several. */
  readonly layout: string;
  /** False in a saved file, which has no lobby to link to. */
  readonly hasLobby?: boolean;
  readonly children: ComponentChildren;
}

export function Page({ title, badges, layout, hasLobby = true, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const text = `${heading.current?.textContent ?? ''} · Mazecast`;
    if (document.title !== text) document.title = text;
  }, [title]);
  return (
    <div class={`page ${layout.replace(/\S+/g, '$&-page')}`}>
      <header class="bar">
        <a class="logo" href={hasLobby ? './' : undefined} translate={false}>
          Mazecast
        </a>
        <h1 ref={heading}>{title}</h1>
        {badges}
        <button
          class="quiet theme"
          onClick={switchTheme}
          aria-label="Switch between light and dark"
        >
          ◐
        </button>
      </header>
      <main class={layout}>{children}</main>
    </div>
  );
}

/** Stands in for a view that is loading, or that cannot be shown. */
export function Waiting({
  problem,
  children,
}: {
  problem?: string | undefined;
  children?: ComponentChildren;
}) {
  return (
    <Page title={problem ? 'Sorry' : 'One moment'} layout="notice">
      <p role="status">{problem ?? 'Connecting…'}</p>
      {problem && (
        <p class="row">
          {children}
          <a class="button" href="./">
            Back to the lobby
          </a>
        </p>
      )}
    </Page>
  );
}

export function Problem({ failure }: { failure: Error | undefined }) {
  return failure ? (
    <p class="problem" role="alert">
      {failure.message}
    </p>
  ) : null;
}

/** `loses` is what would be lost, such as "your name". */
export function StorageWarning({ loses }: { loses: string }) {
  return isForgetful() ? (
    <p class="warning" role="status">
      This browser's storage is blocked or full, so it will forget {loses} when the page is reloaded
      or closed.
    </p>
  ) : null;
}
