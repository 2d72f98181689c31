import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { anonymous, pageWith } from '@mazecast/shared/protocol/replay-page';
import { MazecastError } from '../../sdk/errors.js';
import type { Replay, Review } from '../../sdk/index.js';
import { gameSet } from '../games.js';
import { download } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { useAction } from '../server.js';

async function textAt(url: string): Promise<string> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response.text();
  throw new MazecastError(
    'unreachable',
    'Cannot reach the server, which has the rest of that page.',
  );
}

interface Props {
  readonly replay: Replay;
  readonly review?: Review | undefined;
  readonly children?: ComponentChildren;
}

export function Saving({ replay, review, children }: Props) {
  const [hasName, setHasName] = useState(true);
  const saving = useAction();
  const saved = hasName ? replay : anonymous(replay);
  const file = `mazecast-${saved.game ?? 'replay'}`;
  const savePage = async (): Promise<void> => {
    const [empty = '', ...modules] = await Promise.all(
      ['assets/offline.html', ...gameSet.modules].map(textAt),
    );
    download(`${file}.html`, pageWith(empty, { replay: saved, review, modules }), 'text/html');
  };
  const saveData = (): void =>
    download(`${file}.json`, `${JSON.stringify(saved)}\n`, 'application/json');
  return (
    <section class="card">
      <h2>Keep it</h2>
      <div class="row">
        <button onClick={() => saving.run(savePage)}>Save as a page</button>
        <button onClick={saveData}>Download</button>
        {children}
      </div>
      <p class="hint">The page plays offline. The lobby and the terminal open either file.</p>
      {replay.name !== undefined && (
        <label>
          <input type="checkbox" checked={hasName} onChange={() => setHasName(!hasName)} /> With the
          player's name
        </label>
      )}
      <Problem failure={saving.failure} />
    </section>
  );
}
