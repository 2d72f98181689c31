import type { Rows } from '../engine/grid.js';
import type { Guide, TileKind } from '../engine/guide.js';
import type { Dice } from '../engine/random.js';
import type { GameEvent } from '../engine/scene.js';

interface Kind {
  /** What the player is told. */
  readonly text: string;
  /** What a student's checklist says of it. */
  readonly rule?: string;
}

/** What a key has done: a turn with the names of its events, or the name of a refusal. */
export type Step<State> =
  | {
      readonly state: State;
      readonly events?: readonly string[];
      readonly status?: 'playing' | 'won' | 'lost';
    }
  | { readonly refused: string };

/** What `game.js` exports. A state is plain data, and is never changed. */
export interface Game<State = unknown> {
  readonly id: string;
  readonly title: string;
  readonly goal: string;
  readonly tiles: readonly {
    readonly symbols: string;
    readonly name: string;
    readonly kind: TileKind | 'floor';
  }[];
  /** Beside w, a, s, d and q. */
  readonly commands?: Guide['commands'];
  /** A switch, or with `usual`, `least` and `most` a whole number. */
  readonly options?: readonly {
    readonly name: string;
    readonly label: string;
    readonly usual?: number;
    readonly least?: number;
    readonly most?: number;
  }[];
  readonly events: Readonly<Record<string, Kind & { readonly tone?: GameEvent['tone'] }>>;
  readonly refusals?: Readonly<Record<string, Kind>>;
  /** What is wrong with a level, as a sentence, if anything is. */
  check?(rows: Rows): string | undefined;
  start(rows: Rows, options: Readonly<Record<string, number | boolean>>): State;
  step(state: State, key: string, dice: Dice): Step<State>;
  draw(state: State): Rows;
  /** The lines under the board, such as `{ Gems: 2 }`. */
  info?(state: State): Readonly<Record<string, number | string>>;
  /** From 0 at the start to 1 at a win. It ranks the games that are not won. */
  progress?(state: State): number;
}

/** @internal What loading has found out, and has added to the game's module. */
export interface Findings {
  /** It follows from the text of `game.js`. */
  readonly version: number;
  readonly levels: readonly Rows[];
  readonly hasChance: boolean;
}
