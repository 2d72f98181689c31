import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Account } from '../../basics/account.js';
import { waitForThread } from '../../basics/main-thread.js';
import type { Topic } from '../../games/publishing.js';
import { costOfReading } from '../../sessions/inbox.js';
import type { Subscription, Wire } from '../../sessions/wire.js';
import type { BroadcastScheduler } from './broadcast-scheduler.js';
import { Channel } from './channel.js';
import { PING_FRAME } from './frames.js';
import { SocketWriter } from './socket-writer.js';

/** One WebSocket, as a session sees it. */
export class SocketWire extends SocketWriter implements Wire {
  /** Pings sent since the client was last heard. */
  unanswered = 0;
  private isReadingWanted = true;
  private isReadingQueued = false;

  constructor(
    webSocket: WebSocket,
    socket: Duplex,
    readonly shareUrl: string,
    private readonly scheduler: BroadcastScheduler,
  ) {
    super(webSocket, socket);
  }

  subscribe(topic: Topic): Subscription {
    return Channel.of(topic, this.scheduler).subscribe(this);
  }

  setReading(isWanted: boolean): void {
    this.isReadingWanted = isWanted;
    if (!isWanted) this.webSocket.pause();
    else if (this.webSocket.isPaused && !this.isReadingQueued) this.webSocket.resume();
  }

  /** Reads no more until it is this account's turn. Thousands of empty frames are costly, though none is a message. */
  queueReading(account: Account, bytes: number): void {
    if (this.isReadingQueued) return;
    this.isReadingQueued = true;
    this.webSocket.pause();
    void waitForThread(account, costOfReading(bytes)).then(() => {
      this.isReadingQueued = false;
      this.setReading(this.isReadingWanted);
    });
  }

  keepAlive(): void {
    this.unanswered = 0;
  }

  ping(): void {
    this.writeNow(PING_FRAME);
  }

  terminate(): void {
    this.webSocket.terminate();
  }
}
