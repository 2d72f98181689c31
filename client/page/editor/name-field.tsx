import { useState } from 'preact/hooks';
import { isForgetful } from '../memory.js';
import { freeName, LONGEST_NAME } from './library.js';
import type { OpenLevel } from './saving.js';

interface Props {
  readonly level: OpenLevel;
  readonly isGone: boolean;
  readonly rename: (name: string) => void;
}

/** A name that is empty or taken is kept as another one, which shows once the typing is over. */
export function NameField({ level, isGone, rename }: Props) {
  const [typed, setTyped] = useState<string>();
  const isKept = level.key !== undefined;
  return (
    <div class="row">
      <input
        aria-label="Name of the level"
        translate={false}
        value={typed ?? (isKept ? level.name : freeName(level.name))}
        maxLength={LONGEST_NAME}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          rename(value);
        }}
        onBlur={() => setTyped(undefined)}
      />
      <span class="hint">
        {isForgetful()
          ? 'Not saved'
          : isGone
            ? 'Removed. A change saves it again'
            : isKept
              ? 'Saved in this browser'
              : 'Saved as you type'}
      </span>
    </div>
  );
}
