import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Journal } from '../store/journal.js';
import type { GameEntry, GameState } from './game-state.js';
import type { Connection, Topic } from './publishing.js';

/** The connection that plays a game on this node. */
export interface SeatedPlayer {
  readonly connection: Connection;
  readonly seat: number;
  readonly wantsOdds: boolean;
}

/** What a live game's parts, such as `Audience` and `LiveOdds`, see of it. */
export interface HostGame {
  readonly id: string;
  readonly journal: Journal<GameState, GameEntry>;
  readonly state: GameState;
  readonly boardBytes: number;
  readonly player: SeatedPlayer | undefined;
  readonly spectators: Topic;
  /** Whether anybody on this node plays it, watches it or has it on a wall. */
  readonly isAttended: boolean;
  tellAll(message: ServerMessage): void;
  notifyObservers(): void;
}
