import type { Guide } from '@mazecast/shared/engine/guide';
import type { GameView } from '@mazecast/shared/engine/scene';
import type { ChosenOptions } from '@mazecast/shared/games/options';

/** What a bot is told about its game, apart from the boards. */
export interface GameTerms {
  readonly ruleset: string;
  readonly options: ChosenOptions;
}

export interface RefusedKey {
  readonly code: string;
  readonly message: string;
}

/** A game as the terminal and the bots see it, whether it runs in this process or on a server. */
export interface GameHandle {
  readonly guide: Guide;
  readonly view: GameView;
  /** The title, and then the link and the state of the connection, if any. */
  readonly heading: readonly string[];
  /** News that hides the turn's events for as long as it holds. */
  readonly notice: string | undefined;
  /** Calls back when something has changed from outside, or the game can no longer be followed. */
  listen(changed: () => void, failed: (error: Error) => void): void;
}

/** The same, for the one who plays it. */
export interface PlayerHandle extends GameHandle {
  readonly terms: GameTerms;
  move(key: string): Promise<RefusedKey | undefined>;
  /** Gives the reason if no next game can be started. */
  again(): Promise<string | undefined>;
}
