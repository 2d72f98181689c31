import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Account } from '../../basics/account.js';
import { waitForThread } from '../../basics/main-thread.js';
import type { Topic } from '../../games/publishing.js';
import { costOfReading } from '../../sessions/inbox.js';
import type { Subscription, Wire } from '../../sessions/wire.js';
import type { BroadcastScheduler } from '../delivery/broadcast-scheduler.js';
import { Channel } from '../delivery/channel.js';
import type { Wishes } from '../delivery/wishes.js';
import { SocketWriter } from './socket-writer.js';

/** One WebSocket, as a session sees it. */
export class SocketWire extends SocketWriter implements Wire {
  private isReadingQueued = false;

  constructor(
    webSocket: WebSocket,
    socket: Duplex,
    readonly shareUrl: string,
    wishes: Wishes,
    scheduler: BroadcastScheduler,
  ) {
    super(webSocket, socket, wishes, scheduler);
  }

  subscribe(topic: Topic): Subscription {
    return Channel.of(topic, this.scheduler).subscribe(this);
  }

  setReading(isWanted: boolean): void {
    this.isReadingWanted = isWanted;
    if (!isWanted) {
      this.webSocket.pause();
      this.goOn();
    } else if (this.webSocket.isPaused && !this.isReadingQueued) this.webSocket.resume();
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
}
