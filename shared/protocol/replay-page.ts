// A replay inside the page that plays it offline. Apart from the schemas, so that the page can import it without zod.
import type { Review } from './bodies.js';
import type { Replay } from './replay.js';

export interface Recording {
  readonly replay: Replay;
  readonly review?: Review | undefined;
  /** The source of each added game's module. */
  readonly modules: readonly string[];
}

/** Far above the longest game on the largest level. */
export const LARGEST_REPLAY_BYTES = 16 * 1024 * 1024;

const SLOT = /(?<=<script id="recording" type="application\/json">)[^<]*/;

export function pageWith(emptyPage: string, recording: Recording): string {
  // Without this, a name could end the element that holds it.
  return emptyPage.replace(SLOT, () => JSON.stringify(recording).replaceAll('<', '\\u003c'));
}

/** The replay's JSON, whether the text is that or a saved page. */
export function replayIn(text: string): string {
  const [recording] = SLOT.exec(text) ?? [];
  try {
    return recording ? JSON.stringify((JSON.parse(recording) as Recording).replay) : text;
  } catch {
    return text;
  }
}

/** The game's code goes too, since the server would tell anybody who has it the name. */
export function anonymous(replay: Replay): Replay {
  return { ...replay, name: undefined, game: undefined };
}
