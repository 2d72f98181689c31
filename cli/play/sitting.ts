import type { GameView } from '@mazecast/shared/engine/game';
import type { Guide } from '@mazecast/shared/engine/ruleset';

/** A game as the terminal sees it, whether it runs here or on a server. */
export interface Sitting {
  readonly guide: Guide;
  readonly view: GameView;
  /** The title, and then the link and the state of the connection, if any. */
  readonly heading: readonly string[];
  /** News that hides the turn's events for as long as it holds. */
  readonly notice: string | undefined;
  /** Calls back when something has changed from outside, or has ended the sitting. */
  listen(changed: () => void, failed: (error: Error) => void): void;
}

export interface PlayerSitting extends Sitting {
  /** Gives the reason if the move is refused. */
  move(key: string): Promise<string | undefined>;
  again(): Promise<string | undefined>;
}
