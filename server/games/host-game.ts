import type { GameState } from './game-state.js';
import type { Connection, Topic } from './publishing.js';

/** The connection that plays a game on this node. */
export interface SeatedPlayer {
  readonly connection: Connection;
  readonly seat: number;
  readonly wantsOdds: boolean;
}

/** What a live game's parts, `Audience` and `LiveOdds`, see of it. */
export interface HostGame {
  readonly id: string;
  readonly state: GameState;
  readonly player: SeatedPlayer | undefined;
  readonly spectators: Topic;
  /** Whether anybody on this node plays it, watches it or has it on a wall. */
  readonly isAttended: boolean;
  notifyObservers(): void;
}
