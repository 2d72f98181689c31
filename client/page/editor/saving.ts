import { useReducer, useRef } from 'preact/hooks';
import { isForgetful, type Draft, type MyLevel } from '../memory.js';
import { useWindowEvent } from '../parts/window-event.js';
import { showAddress } from '../router.js';
import { addLevel, addressOf, freeName, keptLevel, sameFiles, store } from './library.js';
import type { Files, KeptLevel } from './library.js';

/** A level in the editor. It has no key until it is first changed, played or shared. */
export type OpenLevel = Draft & Partial<Omit<MyLevel, keyof Draft>>;

export interface Saving {
  readonly level: OpenLevel;
  /** Set once this tab's work has gone into a copy, because another tab changed the level. */
  readonly hasSplit: boolean;
  /** Set while the open level has been removed from the library, here or in another tab. */
  readonly isGone: boolean;
  readonly refresh: () => void;
  readonly setFiles: (files: Files) => void;
  readonly rename: (name: string) => void;
  readonly keep: () => OpenLevel;
  readonly noteUpload: (sent: OpenLevel, upload: { id: string; link: string }) => void;
}

/** Stores every change at once. Text that this tab has not seen is never written over. */
export function useSaving(opened: OpenLevel): Saving {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  // The state is too slow for this: two changes can come before the next render.
  const now = useRef({ level: opened, hasSplit: false }).current;

  const save = (change: (kept: KeptLevel) => Partial<Draft & MyLevel>): OpenLevel => {
    const { key, name, files } = now.level;
    const stored = keptLevel(key);
    const isChangedElsewhere = stored?.files !== undefined && !sameFiles(stored.files, files);
    const kept = stored && !isChangedElsewhere ? stored : addLevel({ name, files });
    const level = {
      ...kept,
      files,
      ...(kept.isRemoved && { isRemoved: false, name: freeName(kept.name, kept.key) }),
      ...change(kept),
      key: kept.key,
      at: Date.now(),
    };
    store(level);
    // Safari refuses a page that changes its address on every key.
    if (level.key !== key) showAddress(addressOf(level));
    now.level = level;
    now.hasSplit ||= isChangedElsewhere;
    redraw(undefined);
    return level;
  };

  useWindowEvent('beforeunload', (event) => {
    if (now.level !== opened && isForgetful()) event.preventDefault();
  });

  const refresh = (): void => redraw(undefined);
  useWindowEvent('storage', refresh);

  const { key } = now.level;
  return {
    ...now,
    refresh,
    isGone: key !== undefined && (keptLevel(key) ?? { isRemoved: true }).isRemoved === true,
    setFiles: (files) => save(() => ({ files, isEdited: true })),
    rename: (name) => save((kept) => ({ name: freeName(name, kept.key), isEdited: true })),
    keep: () => save(() => ({})),
    noteUpload(sent, { id, link }) {
      const stored = keptLevel(sent.key);
      if (!stored) return;
      const isEdited = stored.name !== sent.name || !sameFiles(stored.files, sent.files);
      store({ ...stored, id, link, isEdited });
      if (now.level.key === sent.key) now.level = { ...now.level, id, link, isEdited };
      redraw(undefined);
    },
  };
}
