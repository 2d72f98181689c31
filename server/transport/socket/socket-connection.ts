import type { WebSocket } from 'ws';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Joined, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Refused } from '../../basics/failures.js';
import type { Rate } from '../../basics/limits.js';
import type { Connection } from '../../games/publishing.js';
import { PING_FRAME } from './frames.js';
import { Inbox } from './inbox.js';
import type { Incoming } from './inbox.js';
import type { Role } from './roles.js';
import type { SocketWriter } from './socket-writer.js';

/** What all of a server's connections share. */
export interface ConnectionParts {
  readonly messageRate: Rate;
  /** Answers one message. It never rejects. */
  readonly answer: (connection: SocketConnection, incoming: Incoming) => Promise<void>;
  readonly countRefusal: (refusal: Refused) => void;
}

/** How long one connection's requests may keep the others waiting. */
const SLICE_MS = 2;

/** One socket. It answers requests strictly in the order of their arrival. */
export class SocketConnection implements Connection {
  role: Role | undefined;
  /** Why the server last took this connection's role away. */
  dismissal: Refused | undefined;
  /** Remembered so that a person typing by hand need not repeat it. */
  studentToken: string | undefined;
  /** Pings sent since the client was last heard. */
  unanswered = 0;
  /** Settles when the requests being handled have been answered. */
  working: Promise<void> | undefined;
  readonly inbox: Inbox;
  private isStopped = false;

  constructor(
    private readonly parts: ConnectionParts,
    readonly webSocket: WebSocket,
    readonly writer: SocketWriter,
    readonly address: string,
    readonly shareUrl: string,
  ) {
    this.inbox = new Inbox(parts.messageRate);
  }

  get isBehind(): boolean {
    return this.writer.isBehind;
  }

  /** `text` is undefined for a binary frame. */
  receive(text: string | undefined): void {
    this.unanswered = 0;
    if (this.isStopped) return;
    this.inbox.add(text);
    if (this.inbox.isFull) this.webSocket.pause();
    this.wake();
  }

  send(message: ServerMessage): void {
    this.writer.send(message);
  }

  refuse(refusal: Refused, seq?: number): void {
    const { code, message } = refusal;
    this.parts.countRefusal(refusal);
    this.send({ type: 'error', code, message, retryable: isRetryable(code), seq });
  }

  /** Leaves the old role, and sends `joined` ahead of anything that the new one brings. */
  enter(joined: Joined, takeRole: () => Role): void {
    if (!this.writer.isOpen) return;
    this.flush();
    this.leave();
    this.dismissal = undefined;
    this.send(joined);
    this.role = takeRole();
  }

  leave(): void {
    const { role } = this;
    this.role = undefined;
    role?.subscription?.channel.unsubscribe(role.subscription);
    role?.leave();
  }

  dismiss(why: Refused): void {
    this.flush();
    this.leave();
    this.dismissal = why;
    this.send({ type: 'left', code: why.code, message: why.message });
  }

  /** Sends at once whatever has been published to this connection and still waits for its turn. */
  flush(): void {
    const subscription = this.role?.subscription;
    subscription?.channel.serve(subscription);
  }

  /** Takes no more requests. Those not yet begun get no answer, so the client sends them again. */
  stop(): void {
    this.isStopped = true;
    this.inbox.clear();
    this.webSocket.resume();
  }

  ping(): void {
    this.writer.writeNow(PING_FRAME);
  }

  terminate(): void {
    this.webSocket.terminate();
  }

  private wake(): void {
    // Waits until `ws` has handed over every message of the chunk, so that moves sent together are seen together.
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    const { inbox, writer } = this;
    const deadline = performance.now() + SLICE_MS;
    for (let next; !writer.isBehind && performance.now() < deadline && (next = inbox.take());)
      await this.parts.answer(this, next);

    if (inbox.isEmpty) {
      this.working = undefined;
      inbox.clear();
      if (this.webSocket.isPaused) this.webSocket.resume();
      return;
    }
    const carryOn = (): void => {
      this.working = undefined;
      this.wake();
    };
    if (writer.isBehind) writer.whenDrained(carryOn);
    else setImmediate(carryOn);
  }
}
