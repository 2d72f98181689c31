import { strToU8, zipSync } from 'fflate';
import { useEffect, useRef, useState } from 'preact/hooks';
import { choicesIn } from '@mazecast/shared/games/options';
import { startPlaying } from '../game/starting.js';
import { gameSet } from '../games.js';
import { recall } from '../memory.js';
import { download } from '../parts/forms.js';
import { Progress } from '../parts/progress.js';
import { Share } from '../parts/share.js';
import { api, useAction } from '../server.js';
import type { Saving } from './saving.js';

/** Play, share or download what has been written. */
export function Finishing({ saving, isSound }: { saving: Saving; isSound: boolean }) {
  const action = useAction();
  const { name, files, link, isEdited } = saving.level;
  const [shares, setShares] = useState(0);
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (shares > 0) card.current?.scrollIntoView({ block: 'nearest' });
  }, [shares]);

  const upload = async () => {
    const sent = saving.keep();
    const uploaded = await api.upload(
      { name: sent.name, files: [...sent.files], editions: gameSet.editions },
      { timeoutMs: 60_000 },
    );
    saving.noteUpload(sent, uploaded);
    return uploaded;
  };
  const play = async (signal: AbortSignal): Promise<void> => {
    const { id: level, ruleset } = await upload();
    const choices = choicesIn(gameSet, {}, gameSet.editions[ruleset ?? '']);
    await startPlaying({ level, ...choices, name: recall('name') || undefined }, { signal });
  };
  const share = async (): Promise<void> => {
    await upload();
    setShares((count) => count + 1);
  };
  const save = (): void => {
    const [only, ...more] = files;
    if (only && more.length === 0) return download(only.name, only.content, 'text/plain');
    const zip = zipSync(
      Object.fromEntries(files.map((file) => [file.name, strToU8(file.content)])),
    );
    download(`${name}.zip`, new Uint8Array(zip), 'application/zip');
  };

  return (
    <>
      <div class="row">
        <button class="primary" disabled={!isSound} onClick={() => action.run(play)}>
          Play
        </button>
        <button disabled={!isSound} onClick={() => action.run(share)}>
          Share
        </button>
        <button onClick={save}>Download</button>
      </div>
      <Progress {...action} />
      {link && (
        <div ref={card}>
          <Share heading="Anyone with this link can play it" link={link}>
            {isEdited && (
              <p class="hint">This link is to an earlier version. Share again for a new one.</p>
            )}
          </Share>
        </div>
      )}
    </>
  );
}
