import type { WebSocket } from 'ws';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Echo } from '@mazecast/shared/protocol/client-messages';
import type { Joined, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Account } from '../../basics/account.js';
import type { Refused } from '../../basics/failures.js';
import type { Rate } from '../../basics/limits.js';
import {
  costOfBytes,
  REQUEST_MS,
  skipQueue,
  waitForThread,
  waitToAnswer,
} from '../../basics/main-thread.js';
import { performance, sleep } from '../../basics/real-time.js';
import { deriveSecret, newSecret } from '../../basics/secrets.js';
import type { Connection } from '../../games/publishing.js';
import { PING_FRAME } from './frames.js';
import { Inbox } from './inbox.js';
import type { Incoming } from './inbox.js';
import type { Role } from './roles.js';
import { BEHIND_BYTES } from './socket-writer.js';
import type { SocketWriter } from './socket-writer.js';

/** What all of a server's connections share. */
export interface ConnectionParts {
  readonly messageRate: Rate;
  readonly byteRate: Rate;
  /** Answers one message. It never rejects. */
  readonly answer: (connection: SocketConnection, incoming: Incoming) => Promise<void>;
  readonly countRefusal: (refusal: Refused) => void;
}

/** How long a run of one connection's requests may go on before it must queue. */
const RUN_MS = 2;
/** Checking a message against its schema is slower than writing one. */
const READING_COST = 10;
/** A shorter request id could be guessed, or chosen by two clients. */
const SHORTEST_SECRET = 16;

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
  private isReadingQueued = false;
  private secret: string | undefined;

  constructor(
    private readonly parts: ConnectionParts,
    readonly webSocket: WebSocket,
    readonly writer: SocketWriter,
    readonly account: Account,
    readonly shareUrl: string,
  ) {
    this.inbox = new Inbox(parts.messageRate);
  }

  get isBehind(): boolean {
    return this.writer.isBehind;
  }

  /** Each move is answered with a board, so a batch is kept small enough for its boards not to swamp the socket. */
  get mostMovesAtOnce(): number {
    return Math.ceil(BEHIND_BYTES / Math.max(1, this.boardBytes));
  }

  /** A short id is mixed with a secret of this connection's, so it leads nobody else to its game. */
  secretFor(requestId: string): string {
    return requestId.length >= SHORTEST_SECRET
      ? requestId
      : deriveSecret((this.secret ??= newSecret()), requestId);
  }

  /** Reads no more until it is this connection's turn. Thousands of empty frames are dear, though none is a message. */
  queueReading(bytes: number): void {
    if (this.isReadingQueued || this.isStopped) return;
    this.isReadingQueued = true;
    this.webSocket.pause();
    void waitForThread(this.account, costOfBytes(bytes * READING_COST)).then(() => {
      this.isReadingQueued = false;
      if (!this.inbox.isFull) this.webSocket.resume();
    });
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

  refuse(refusal: Refused, { seq, id }: Echo = {}): void {
    const { code, message } = refusal;
    this.parts.countRefusal(refusal);
    this.send({ type: 'error', code, message, retryable: isRetryable(code), seq, id });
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

  private get boardBytes(): number {
    return this.role?.kind === 'player' ? this.role.player.live.boardBytes : 0;
  }

  private get nextCostMs(): number {
    const { inbox, boardBytes } = this;
    const boards = boardBytes === 0 ? 0 : inbox.countMoves(this.mostMovesAtOnce);
    return REQUEST_MS + costOfBytes(inbox.nextSize * READING_COST + boards * boardBytes);
  }

  private wake(): void {
    // Waits until `ws` has handed over every message of the chunk, so that moves sent together are seen together.
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    const { inbox, writer, account } = this;
    let runEnd = performance.now() + RUN_MS;
    while (!writer.isBehind && !inbox.isEmpty) {
      // The rest of a snapshot is waiting for its own turn, and no answer may overtake it.
      if (this.role?.subscription?.stopWaiting) {
        await waitForThread(account);
        continue;
      }
      const owedMs = this.chargeSentBytes();
      if (owedMs > 0) await sleep(owedMs);
      const costMs = this.nextCostMs;
      if (performance.now() > runEnd || !skipQueue(account, costMs)) {
        await waitToAnswer(account, costMs);
        runEnd = performance.now() + RUN_MS;
      }
      // While the server is not reading, it cannot hear a pong.
      this.unanswered = 0;
      const next = inbox.take();
      if (next) await this.parts.answer(this, next);
    }

    if (inbox.isEmpty) {
      this.working = undefined;
      inbox.clear();
      if (this.webSocket.isPaused && !this.isReadingQueued) this.webSocket.resume();
      return;
    }
    writer.whenDrained(() => {
      this.working = undefined;
      this.wake();
    });
  }

  /** Returns how long the connection must now wait. Small sums are saved up, so most connections need no allowance. */
  private chargeSentBytes(): number {
    const { writer, account, parts } = this;
    if (writer.sentBytes < BEHIND_BYTES) return 0;
    const allowance = account.allowance(parts.byteRate);
    allowance.spend(writer.sentBytes);
    writer.sentBytes = 0;
    return allowance.overdrawnMs;
  }
}
