import { strToU8, zipSync } from 'fflate';
import { useState } from 'preact/hooks';
import { startPlaying } from '../game/starting.js';
import { recall, remember } from '../memory.js';
import type { Draft } from '../memory.js';
import { download } from '../parts/forms.js';
import { Problem } from '../parts/page.js';
import { Share } from '../parts/share.js';
import { api, useAction } from '../server.js';

interface Props {
  readonly draft: Draft;
  readonly isSound: boolean;
  readonly rename: (name: string) => void;
}

/** Play, share or download what has been written. */
export function Finishing({ draft, isSound, rename }: Props) {
  const action = useAction();
  const [shared, setShared] = useState<{ draft: Draft; link: string }>();
  const name = draft.name.trim() || 'my-level';

  const upload = async (): Promise<string> => {
    const { id, link } = await api.upload({ name, files: [...draft.files] }, { timeoutMs: 60_000 });
    remember('level', { id, name, at: Date.now() }, id);
    setShared({ draft, link });
    return id;
  };
  const play = async (): Promise<void> =>
    startPlaying({ level: await upload(), name: recall('name') || undefined });
  const save = (): void => {
    const [only, ...more] = draft.files;
    if (only && more.length === 0) return download(only.name, only.content, 'text/plain');
    const zip = zipSync(
      Object.fromEntries(draft.files.map((file) => [file.name, strToU8(file.content)])),
    );
    download(`${name}.zip`, new Uint8Array(zip), 'application/zip');
  };

  return (
    <>
      <div class="row">
        <input
          aria-label="Name of the level"
          value={draft.name}
          maxLength={64}
          onInput={(event) => rename(event.currentTarget.value)}
        />
        <button class="primary" disabled={!isSound} onClick={() => action.run(play)}>
          Play
        </button>
        <button disabled={!isSound} onClick={() => action.run(upload)}>
          Share
        </button>
        <button onClick={save}>Download</button>
      </div>
      <Problem failure={action.failure} />
      {shared?.draft === draft && (
        <Share heading="Anyone with this link can play it" link={shared.link} />
      )}
    </>
  );
}
