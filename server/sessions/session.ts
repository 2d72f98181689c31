import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Echo } from '@mazecast/shared/protocol/client-messages';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Account } from '../basics/account.js';
import type { Refused } from '../basics/failures.js';
import type { Rate } from '../basics/limits.js';
import {
  costOfBytes,
  REQUEST_MS,
  skipQueue,
  waitForThread,
  waitToAnswer,
} from '../basics/main-thread.js';
import { deriveSecret, newSecret } from '../basics/secrets.js';
import { sleep, time } from '../basics/time.js';
import type { Connection } from '../games/publishing.js';
import { costOfReading, Inbox, type Incoming } from './inbox.js';
import type { Role } from './roles.js';
import { BEHIND_BYTES, type Wire } from './wire.js';

/** What all of a server's sessions share. */
export interface SessionParts {
  readonly gameSet: GameSet;
  readonly messageRate: Rate;
  readonly byteRate: Rate;
  /** Answers one message. It never rejects. */
  readonly answer: (session: Session, incoming: Incoming) => Promise<void>;
  readonly countRefusal: (refusal: Refused) => void;
}

/** How long a run of one connection's requests may go on before it must queue. */
const RUN_MS = 2;

/** A shorter request id could be guessed, or chosen by two clients. */
const SHORTEST_SECRET = 16;

/** One client, over any transport. It answers requests strictly in the order of their arrival. */
export class Session implements Connection {
  role: Role | undefined;
  /** Why the server last took this connection's role away. */
  dismissal: Refused | undefined;
  /** Remembered so that a person typing by hand need not repeat it. */
  studentToken: string | undefined;
  /** Called if the client leaves while a request is being answered. */
  onEnd: (() => void) | undefined;
  readonly inbox: Inbox;
  /** Settles when the requests being handled have been answered. */
  private working: Promise<void> | undefined;
  private isStopped = false;
  private unchargedBytes = 0;
  private secret: string | undefined;

  constructor(
    private readonly parts: SessionParts,
    readonly wire: Wire,
    readonly account: Account,
  ) {
    this.inbox = new Inbox(parts.gameSet, parts.messageRate);
  }

  get isBehind(): boolean {
    return this.wire.isBehind;
  }

  /** Each move is answered with a board, so a batch is kept small enough for its boards not to swamp the wire. */
  get mostMovesAtOnce(): number {
    return Math.ceil(BEHIND_BYTES / Math.max(1, this.boardBytes));
  }

  /** A short id is mixed with a secret of this connection's, so it leads nobody else to its game. */
  secretFor(requestId: string): string {
    return requestId.length >= SHORTEST_SECRET
      ? requestId
      : deriveSecret((this.secret ??= newSecret()), requestId);
  }

  /** `text` is undefined for bytes that are no text. */
  receive(text: string | undefined): void {
    if (this.isStopped) return;
    this.inbox.add(text);
    if (this.inbox.isFull) this.wire.setReading(false);
    this.wake();
  }

  send(message: ServerMessage): void {
    this.wire.send(message);
  }

  refuse(refusal: Refused, { seq, id }: Echo = {}): void {
    const { code, message } = refusal;
    this.parts.countRefusal(refusal);
    this.send({ type: 'error', code, message, retryable: isRetryable(code), seq, id });
  }

  /** Leaves the old role, and sends `joined` ahead of anything that the new one brings. */
  enter(joined: Message<'joined' | 'attending' | 'terminal'>, takeRole: () => Role): void {
    if (!this.wire.isOpen) return;
    this.flush();
    this.leave();
    this.dismissal = undefined;
    this.send(joined);
    this.role = takeRole();
  }

  leave(): void {
    const { role } = this;
    this.role = undefined;
    role?.subscription?.end();
    role?.leave();
  }

  dismiss(why: Refused): void {
    this.flush();
    this.leave();
    this.dismissal = why;
    this.send({ type: 'left', code: why.code, message: why.message });
  }

  flush(): void {
    this.role?.subscription?.flush();
  }

  /** Takes no more requests. Those not yet begun get no answer, so the client sends them again. */
  stop(): Promise<void> | undefined {
    this.isStopped = true;
    this.inbox.clear();
    this.wire.setReading(true);
    return this.working;
  }

  /** The client has gone. */
  end(): void {
    this.account.isGone = true;
    void this.stop();
    this.leave();
    this.onEnd?.();
  }

  private get boardBytes(): number {
    return this.role?.kind === 'player' ? this.role.player.live.boardBytes : 0;
  }

  /** Nothing shows beforehand how long judging a cast's turn will take. Work that queues is charged by the clock. */
  private get needsTiming(): boolean {
    return this.role?.kind === 'player' && this.role.player.live.state.kind.name === 'cast';
  }

  private get nextCostMs(): number {
    const { inbox, boardBytes } = this;
    const boards = boardBytes === 0 ? 0 : inbox.countMoves(this.mostMovesAtOnce);
    return REQUEST_MS + costOfReading(inbox.nextSize) + costOfBytes(boards * boardBytes);
  }

  private wake(): void {
    // Waits until the transport has handed over every message of the chunk, so that moves sent together are seen together.
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    const { inbox, wire, account } = this;
    let runEnd = time.now() + RUN_MS;
    while (!wire.isBehind && !inbox.isEmpty) {
      // The rest of a snapshot is waiting for its own turn, and no answer may overtake it.
      if (this.role?.subscription?.isCatchingUp) {
        await waitForThread(account);
        continue;
      }
      const owedMs = this.chargeSentBytes();
      if (owedMs > 0) await sleep(owedMs);
      const costMs = this.nextCostMs;
      if (time.now() > runEnd || this.needsTiming || !skipQueue(account, costMs)) {
        await waitToAnswer(account, costMs);
        runEnd = time.now() + RUN_MS;
      }
      wire.keepAlive();
      const next = inbox.take();
      if (next) await this.parts.answer(this, next);
    }

    if (inbox.isEmpty) {
      this.working = undefined;
      inbox.clear();
      wire.setReading(true);
      return;
    }
    wire.whenDrained(() => {
      this.working = undefined;
      this.wake();
    });
  }

  /** Returns how long the connection must now wait. Small sums are saved up, so most connections need no allowance. */
  private chargeSentBytes(): number {
    this.unchargedBytes += this.wire.takeSentBytes();
    if (this.unchargedBytes < BEHIND_BYTES) return 0;
    const allowance = this.account.allowance(this.parts.byteRate);
    allowance.spend(this.unchargedBytes);
    this.unchargedBytes = 0;
    return allowance.overdrawnMs;
  }
}
