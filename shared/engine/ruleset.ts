import type { OddsModel } from '../odds/model.js';
import type { LevelGenerator } from './generating.js';
import type { DirectionName, Rows, Square } from './grid.js';
import type { Level, LevelFormat } from './level.js';
import type { Dice } from './random.js';
import type { Result } from '../basics/result.js';
import type { Routes, Verdict } from './search.js';
import type { Strategy } from './strategy.js';

export const STATUSES = ['playing', 'won', 'lost', 'quit', 'ended'] as const;
export type Status = (typeof STATUSES)[number];

/** What a tile is for. Clients colour by kind, so that they need not know the game. */
export const TILE_KINDS = [
  'wall',
  'player',
  'monster',
  'friend',
  'exit',
  'start',
  'key',
  'door',
  'magic',
  'treasure',
] as const;
export type TileKind = (typeof TILE_KINDS)[number];

export const TONES = ['good', 'bad', 'plain'] as const;

export interface GameEvent {
  readonly type: string;
  readonly text: string;
  /** Events that are not `plain` are the key moments of a game. */
  readonly tone: (typeof TONES)[number];
}

export interface GameOptions {
  readonly floors: number;
  readonly diagonal: boolean;
}

/** All that a client needs in order to present a game that it has never heard of. */
export interface Guide {
  readonly title: string;
  readonly goal: string;
  readonly tiles: readonly {
    readonly symbols: string;
    readonly name: string;
    readonly kind: TileKind;
  }[];
  readonly commands: readonly { readonly key: string; readonly name: string }[];
}

export interface Turn<State> {
  readonly state: State;
  readonly status: 'playing' | 'won' | 'lost';
  readonly events: readonly GameEvent[];
}

/** A position as it is shown: text for people, and the same facts as data for programs. */
export interface Scene {
  readonly rows: Rows;
  readonly info: readonly string[];
  readonly player: Square;
  readonly monsters: readonly Square[];
  /** Where to go next: the princess, a ladder or an exit. */
  readonly goals: readonly Square[];
  readonly inventory: Readonly<Record<string, number>>;
  readonly floor: number;
  readonly floors: number;
  /** The keys that would be accepted. */
  readonly legal: readonly string[];
  /** The directions in which the player would really move. */
  readonly open: readonly DirectionName[];
}

/** Where a practice game begins, in the terms of a board. */
export type Position = Pick<Scene, 'player' | 'monsters' | 'inventory'>;

/** One game. States are immutable, and `dice` is the only source of chance. */
export interface Ruleset<State = unknown> {
  readonly id: string;
  /** Stored with each game. Rules that would change a recorded game need a new version. */
  readonly version: number;
  readonly guide: Guide;
  readonly format: LevelFormat;
  start(level: Level, options: GameOptions): State;
  /** `key` is one of the guide's commands, in lower case, and never `q`. */
  step(state: State, key: string, dice: Dice): Result<Turn<State>, 'blocked'>;
  /** The last line of `info` asks for a move; the engine replaces it once the game is over. */
  show(state: State): Scene;
  /** From 0 at the start to 1 at a win, for ranking games that are not won. */
  progress(state: State): number;
  /** Both searches give up after about `steps`. */
  judge(level: Level, steps: number): Verdict;
  measure(level: Level, steps: number): Routes;
  readonly generator: LevelGenerator;
  /** Bots for this game, by name. */
  readonly strategies: Readonly<Record<string, Strategy>>;
  readonly odds?: OddsModel<State>;
  /** Sets up a practice position. Undefined if the rules could not lead to it. */
  arrange?(start: State, position: Position): State | undefined;
}

export const MOVE_COMMANDS = [
  { key: 'w', name: 'up' },
  { key: 'a', name: 'left' },
  { key: 's', name: 'down' },
  { key: 'd', name: 'right' },
] as const;

export const QUIT_COMMAND = { key: 'q', name: 'quit' } as const;
