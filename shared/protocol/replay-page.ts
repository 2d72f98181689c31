// A replay inside the page that plays it offline. Apart from the schemas, so that the page can import it without zod.
import type { Review } from './bodies.js';
import { RECORDING_SLOT } from './recording-slot.js';
import type { Replay } from './replay.js';

export interface Recording {
  readonly replay: Replay;
  readonly review?: Review | undefined;
  /** The source of each added game's module. */
  readonly modules: readonly string[];
}

/** Far above the longest game on the largest level. */
export const LARGEST_REPLAY_BYTES = 16 * 1024 * 1024;

export function pageWith(emptyPage: string, recording: Recording): string {
  // Without this, a name could end the element that holds it.
  return emptyPage.replace(RECORDING_SLOT, () =>
    JSON.stringify(recording).replaceAll('<', '\\u003c'),
  );
}

/** The game's code goes too, since the server would tell anybody who has it the name. */
export function anonymous(replay: Replay): Replay {
  return { ...replay, name: undefined, game: undefined };
}
