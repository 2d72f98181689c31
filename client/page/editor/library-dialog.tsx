import { useRef, useState } from 'preact/hooks';
import { Confirm, Dialog } from '../parts/dialog.js';
import { ignoreSecondClick } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { useWindowEvent } from '../parts/window-event.js';
import { addressOf, bringBack, deleteForGood, keptLevels, removeLevel } from './library.js';
import type { KeptLevel } from './library.js';

interface Props {
  readonly openKey: string | undefined;
  readonly changed: () => void;
  readonly close: () => void;
}

export function LibraryDialog({ openKey, changed, close }: Props) {
  const [levels, setLevels] = useState(keptLevels);
  const [doomed, setDoomed] = useState<KeptLevel>();
  const list = useRef<HTMLDivElement>(null);
  useWindowEvent('storage', () => setLevels(keptLevels()));
  const apply = (change: (key: string) => void, { key }: KeptLevel): void => {
    change(key);
    changed();
    setLevels(keptLevels());
    // The button that was pressed is about to go.
    list.current?.focus({ preventScroll: true });
  };
  const action = (label: string, level: KeptLevel, act: () => void) => (
    <button aria-label={`${label}: ${level.name}`} onClick={act}>
      {label}
    </button>
  );
  const about = ({ key, at }: KeptLevel) => (
    <p class="hint">
      {new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
      {key === openKey && ', open now'}
    </p>
  );
  const kept = levels.filter(({ isRemoved }) => !isRemoved);
  const removed = levels.filter(({ isRemoved }) => isRemoved);
  return (
    <>
      <Dialog title="Your levels" close={close}>
        <div class="fields library" ref={list} tabIndex={-1} onClickCapture={ignoreSecondClick}>
          <p class="hint">This browser keeps each level from your first change to it.</p>
          <ul class="side" aria-label="Kept">
            {kept.map((level) => (
              <li class="row" key={level.key}>
                <div>
                  <a href={addressOf(level)}>
                    <Name text={level.name} />
                  </a>
                  {about(level)}
                </div>
                {action('Remove', level, () => apply(removeLevel, level))}
              </li>
            ))}
          </ul>
          {removed.length > 0 && <h3>Removed, and earlier versions</h3>}
          <ul class="side" aria-label="Removed">
            {removed.map((level) => (
              <li class="row" key={level.key}>
                <div>
                  <Name text={level.name} />
                  {about(level)}
                </div>
                {action('Bring back', level, () => apply(bringBack, level))}
                {action('Delete', level, () => setDoomed(level))}
              </li>
            ))}
          </ul>
        </div>
      </Dialog>
      {doomed && (
        <Confirm
          question={['Delete ', <Name text={doomed.name} />, ' for good?']}
          yes="Delete for good"
          close={() => setDoomed(undefined)}
          confirm={() => apply(deleteForGood, doomed)}
        />
      )}
    </>
  );
}
