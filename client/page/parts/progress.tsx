import { useState } from 'preact/hooks';
import { Problem } from './page.js';

/** How an action is going, at the bottom of the window, since its button may be far down the page. */
export function Progress({ isBusy, failure }: { isBusy: boolean; failure?: Error | undefined }) {
  const [closed, close] = useState<Error>();
  if (isBusy)
    return (
      <p class="toast waiting" role="status">
        Waiting for the server…
      </p>
    );
  if (!failure || failure === closed) return null;
  return (
    <div class="toast row">
      <Problem failure={failure} />
      <button onClick={() => close(failure)}>OK</button>
    </div>
  );
}
