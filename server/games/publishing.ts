// All that games and classes know of the network. Sessions are the connections, and each transport has its publishers.
import type { Echo } from '@mazecast/shared/protocol/client-messages';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Refused } from '../basics/failures.js';

/** One client's connection. */
export interface Connection {
  /** Whether so much waits to be sent that news which can be skipped should be. */
  readonly isBehind: boolean;
  send(message: ServerMessage): void;
  /** Answers a request with an error. `seq` names the move, if it was one. */
  refuse(refusal: Refused, echo?: Echo): void;
  /** Takes the connection out of its game or class, and tells it why. */
  dismiss(why: Refused): void;
}

export interface Publisher {
  /** How many it sends to. */
  readonly size: number;
  publish(message: ServerMessage): void;
}

/**
 * News that many connections get alike, such as a game's for its spectators. The transport encodes a
 * message object once, however often it is sent, so a message must not be changed afterwards.
 */
export class Topic {
  /** A transport adds one for its first subscriber. Until then, news goes nowhere. */
  readonly publishers: Publisher[] = [];

  /** `snapshot` brings a new subscriber, or one that has fallen behind, up to date. */
  constructor(readonly snapshot: () => ServerMessage[]) {}

  get subscribers(): number {
    return this.publishers.reduce((sum, { size }) => sum + size, 0);
  }

  add<Added extends Publisher>(publisher: Added): Added {
    this.publishers.push(publisher);
    return publisher;
  }

  publish(message: ServerMessage): void {
    for (const publisher of this.publishers) publisher.publish(message);
  }
}
