import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { switchTheme } from '../theme.js';

interface PageProps {
  readonly title: string;
  /** Shown in the top bar, after the title. */
  readonly badges?: ComponentChildren;
  readonly layout: string;
  readonly children: ComponentChildren;
}

export function Page({ title, badges, layout, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Mazecast`;
  }, [title]);
  return (
    <div class={`page ${layout}-page`}>
      <header class="bar">
        <a class="logo" href="./">
          Mazecast
        </a>
        <h1>{title}</h1>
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
