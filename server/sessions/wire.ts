// All that a session needs of a transport. The transport implements these interfaces.
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Topic } from '../games/publishing.js';

/** Past this many unsent bytes a client has fallen behind. One more write may follow. */
export const BEHIND_BYTES = 256 * 1024;

/** The way to one client. */
export interface Wire {
  /** The server's address, as this client should pass it on. */
  readonly shareUrl: string;
  readonly isOpen: boolean;
  readonly isBehind: boolean;
  send(message: ServerMessage): void;
  /** Sends the topic's snapshot, and then its news. */
  subscribe(topic: Topic): Subscription;
  /** Only for a wire that is behind; any other may never drain. */
  whenDrained(action: () => void): void;
  /** How much `send` has been given since this was last asked. */
  takeSentBytes(): number;
  /** The session says so when its inbox is full, and when it has room again. */
  setReading(isWanted: boolean): void;
  /** A client whose messages are being answered is alive, though it cannot be heard while it is not read. */
  keepAlive(): void;
}

export interface Subscription {
  /** Whether a snapshot, or the rest of one, is still to be sent. */
  readonly isCatchingUp: boolean;
  /** Sends at once whatever has been published and still waits for its turn. */
  flush(): void;
  end(): void;
}
