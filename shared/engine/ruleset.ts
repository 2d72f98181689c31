import type { Result } from '../basics/result.js';
import type { LevelGenerator } from './generator.js';
import type { Guide } from './guide.js';
import type { Level, LevelFormat, StarterLevel } from './level.js';
import type { OddsModel } from './odds.js';
import type { Chosen, GameOptions } from './options.js';
import type { Dice } from './random.js';
import type { GameEvent, GameView, Position, Scene } from './scene.js';
import type { Routes, Winnability } from './search.js';

export interface Turn<State> {
  readonly state: State;
  /** `ended` is for rules that have met a fault of their own. */
  readonly status: 'playing' | 'won' | 'lost' | 'ended';
  readonly events: readonly GameEvent[];
}

/** Gives the key to play. It sees what a player sees, and never the game's dice. */
export type Chooser = (view: GameView) => string;

/** Makes a chooser for one game, from its first board. */
export type Strategy = (first: GameView, options: GameOptions, dice: Dice) => Chooser;

/** What a game needs once it is under way. States are immutable, and `dice` is the only source of chance. */
export interface TurnRules<State = unknown, OptionName extends string = string> {
  readonly id: string;
  /** Stored with each game. Rules that would change a recorded game need a new version. */
  readonly version: number;
  readonly guide: Guide<OptionName>;
  readonly format: LevelFormat;
  /** `key` is one of the guide's commands, in lower case, and never `q`. */
  step(state: State, key: string, dice: Dice): Result<Turn<State>, 'blocked'>;
  /** The last line of `info` asks for a move; the engine replaces it once the game is over. */
  show(state: State): Scene;
  /** From 0 at the start to 1 at a win, for ranking games that are not won. */
  progress(state: State): number;
  readonly odds?: OddsModel<State>;
  /** Sets up a practice position. Undefined if the rules could not lead to it. */
  arrange?(start: State, position: Position): State | undefined;
}

/** One version of one game's rules. */
export interface Ruleset<State = unknown, OptionName extends string = string> extends TurnRules<
  State,
  OptionName
> {
  start(level: Level, options: GameOptions): State;
  /** Whether the level can be won. It gives up after about `steps`. Without it, that is unknown. */
  judge?(level: Level, steps: number, options?: Chosen): Winnability;
  /** The fewest moves. It gives up after about `steps`. Without it, they are unknown. */
  measure?(level: Level, steps: number, options?: Chosen): Routes;
  /** Gives the game a random level in the lobby, and a place in `mazecast new`. */
  readonly generator?: LevelGenerator;
  /** Gives the game a "New" button in the editor. */
  readonly starter?: StarterLevel;
  /** By name, from the weakest to the strongest. `mazecast bot` plays the last by default. */
  readonly strategies?: Readonly<Record<string, Strategy>>;
}

/** A mistake in a game that somebody else has written. Its message says which. */
export class RulesFault extends Error {}
