import { useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.js';
import { useFileDrop } from '../parts/file-drop.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { navigate } from '../router.js';
import { useAction } from '../server.js';
import { starters } from './finding.js';
import { floorFormat, renumbered } from './floors.js';
import { addLevel, addressOf, keptCopyOf, type Files } from './library.js';
import { LibraryDialog } from './library-dialog.js';
import { openDropped, openFiles, type OpenedFiles } from './opening.js';
import type { OpenLevel } from './saving.js';

interface Props {
  readonly level: OpenLevel;
  /** For when the library has changed. */
  readonly changed: () => void;
  /** Missing where the level's game has no floors. */
  readonly putFloors: ((floors: Files) => void) | undefined;
}

/** The ways to another level. None of them changes the one that is open, unless the person asks. */
export function Sources({ level, changed, putFloors }: Props) {
  const opening = useAction();
  const [loose, setLoose] = useState<OpenedFiles>();
  const [showsLibrary, setShowsLibrary] = useState(false);
  const open = (read: () => Promise<OpenedFiles>): void =>
    opening.run(async () => {
      const opened = await read();
      const areFloors = !opened.isWhole && opened.files.every(({ name }) => floorFormat(name));
      if (areFloors && putFloors) setLoose(opened);
      else openAsNew(opened);
    });
  useFileDrop((transfer) => open(() => openDropped(transfer)));
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    if (files.length > 0) open(() => openFiles(files));
    input.value = '';
  };
  return (
    <section class="side sources" aria-label="Other levels">
      <div class="row">
        <button onClick={() => setShowsLibrary(true)}>Your levels</button>
        {starters().map(({ noun }) => (
          <button onClick={() => navigate(`level?new=${noun}`)}>New {noun}</button>
        ))}
        <label class="button">
          Open files <input class="unseen" type="file" multiple onChange={chosen} />
        </label>
        <label class="button">
          Open a folder{' '}
          <input class="unseen" type="file" {...{ webkitdirectory: true }} onChange={chosen} />
        </label>
        <span class="hint">or drop files here</span>
      </div>
      <Problem failure={opening.failure} />
      {showsLibrary && (
        <LibraryDialog openKey={level.key} changed={changed} close={() => setShowsLibrary(false)} />
      )}
      {loose && (
        <Dialog title="Add to this level?" close={() => setLoose(undefined)}>
          <p class="fields">
            <span>
              <Name text={loose.files.map(({ name }) => name).join(', ')} /> can go into{' '}
              <Name text={level.name} />, in place of any floor with the same number.
            </span>
          </p>
          <p class="row">
            <button onClick={() => openAsNew(loose)}>Open as a new level</button>
            <button
              onClick={() => {
                setLoose(undefined);
                putFloors?.(loose.files);
              }}
            >
              Put into this level
            </button>
          </p>
        </Dialog>
      )}
    </section>
  );
}

/** A floor that comes alone is the first. Among several, a gap is reported, since a file may be missing. */
function openAsNew({ name, files, isWhole }: OpenedFiles): void {
  const draft = { name, files: files.length === 1 && !isWhole ? renumbered(files) : files };
  navigate(addressOf(keptCopyOf(draft) ?? addLevel(draft)));
}
