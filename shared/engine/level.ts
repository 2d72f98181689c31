import type { Letters } from './edition.js';
import type { Rows, Square } from './grid.js';

/** A level as the reader gives it, with every character checked. */
export interface Level {
  readonly name: string;
  readonly ruleset: string;
  /** Cleaned boards, with the actors' letters where the files have them. */
  readonly floors: readonly Rows[];
}

export const LEVEL_LIMITS = { rows: 200, cols: 200, floors: 50, bytes: 1024 * 1024 } as const;

/** Something wrong with a board, before it is traced back to a line of a file. */
export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  /** The likely fix, as a sentence. */
  readonly fix?: string;
  readonly square?: Square;
  /** Set where the rules cannot run on the board at all, as when a piece is missing. */
  readonly preventsStart?: boolean;
}

/** How a game's levels are written. The reader in `levels/` does the rest for every game. */
export interface LevelFormat {
  /** The name of a level's file, or of its files before their `_1`, `_2`, … */
  readonly fileStem: string;
  /** Whether a level is a run of numbered files, each with a size header. */
  readonly hasFloors: boolean;
  readonly walls: string;
  /** Every other character of a board but the blank. A letter is also read in its other case. */
  readonly letters: string;
  /** Characters that are read as another one, with a warning. */
  readonly aliases: Readonly<Record<string, { readonly tile: string; readonly message: string }>>;
  /** The character that marks a file as this game's when its name does not say. */
  readonly signature: string;
  /** Given where files have a course's letters, as the fields above then do. */
  readonly spelling?: Letters;
  checkFloor(rows: Rows, isLast: boolean): Finding[];
  /** What the rules can run on, but the course's handout does not allow. */
  checkHandout?(rows: Rows): Finding[];
}

/** What the editor offers to begin with. */
export interface StarterLevel {
  /** What a level of this game is called, as in "New maze". */
  readonly noun: string;
  /** The text of its first file. */
  readonly text: string;
  /** The text of each floor that is added, for a game that has floors. */
  readonly addedFloor?: string;
}
