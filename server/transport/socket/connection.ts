import type { WebSocket } from 'ws';
import { refuse } from '@mazecast/shared/basics/result';
import { parseClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import { isRetryable } from '@mazecast/shared/protocol/errors';
import type { Joined } from '@mazecast/shared/protocol/server-messages';
import type { Refused } from '../../basics/failures.js';
import type { PendingMove } from '../../games/moves.js';
import { Allowance } from '../../basics/limits.js';
import type { Services } from '../../main/services.js';
import type { Peer } from './heartbeat.js';
import { PING_FRAME } from './socket-writer.js';
import type { Outlet } from './socket-writer.js';
import { PlayerPlace } from './places.js';
import type { Place } from './places.js';
import { handleRequest } from './requests.js';

interface Arrival {
  /** Undefined for a binary frame. */
  readonly text: string | undefined;
  readonly isTooFast: boolean;
}

type Reading =
  | { request: ClientMessage; refusal?: Refused }
  | { request?: undefined; refusal: Refused; seq?: number | undefined };

/** Past this many characters waiting, the socket is not read. A message counts as at least 256. */
const INBOX_SIZE = 128 * 1024;
const SLICE_MS = 2;

/** One socket. It answers requests strictly in the order of their arrival. */
export class Connection implements Peer {
  place: Place | undefined;
  /** Why the server last took this connection out of its place. */
  dismissal: Refused | undefined;
  /** Remembered so that a person typing by hand need not repeat it. */
  studentToken: string | undefined;
  unanswered = 0;
  /** Settles when the requests being handled have been answered. */
  working: Promise<void> | undefined;
  private inbox: Arrival[] = [];
  private inboxSize = 0;
  private isStopped = false;
  private readonly allowance: Allowance;

  constructor(
    readonly services: Services,
    readonly webSocket: WebSocket,
    readonly outlet: Outlet,
    readonly address: string,
    readonly shareUrl: string,
  ) {
    this.allowance = new Allowance(services.guard.quotas.messagesPerSocket);
  }

  receive(text: string | undefined): void {
    this.unanswered = 0;
    if (this.isStopped) return;
    this.inbox.push({ text, isTooFast: !this.allowance.take() });
    this.inboxSize += Math.max(256, text?.length ?? 0);
    if (this.inboxSize > INBOX_SIZE) this.webSocket.pause();
    this.wake();
  }

  /** Leaves the old place, and sends `joined` ahead of anything from the new one. */
  enter(joined: Joined, takePlace: () => Place): void {
    if (!this.outlet.isOpen) return;
    this.place?.flush();
    this.leave();
    this.dismissal = undefined;
    this.outlet.send(joined);
    this.place = takePlace();
  }

  leave(): void {
    this.place?.leave();
    this.place = undefined;
  }

  dismiss(why: Refused): void {
    this.place?.flush();
    this.leave();
    this.dismissal = why;
    this.outlet.send({ type: 'left', code: why.code, message: why.message });
  }

  refuse({ code, message }: Refused, seq?: number): void {
    this.services.metrics.refusals.inc({ code });
    this.outlet.send({ type: 'error', code, message, retryable: isRetryable(code), seq });
  }

  /** Takes no more requests. Those not yet begun get no answer, so the client sends them again. */
  stop(): void {
    this.isStopped = true;
    this.inbox = [];
    this.webSocket.resume();
  }

  ping(): void {
    this.outlet.writeNow(PING_FRAME);
  }

  terminate(): void {
    this.webSocket.terminate();
  }

  private wake(): void {
    // Begins once the whole chunk is parsed, so that moves sent together are seen together.
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    const startedAt = performance.now();
    while (
      this.inbox.length > 0 &&
      !this.outlet.isBehind &&
      performance.now() - startedAt < SLICE_MS
    ) {
      await this.answerNext();
    }
    if (this.inbox.length === 0) {
      this.working = undefined;
      this.inbox = [];
      this.inboxSize = 0;
      if (this.webSocket.isPaused) this.webSocket.resume();
      return;
    }
    const carryOn = (): void => {
      this.working = undefined;
      this.wake();
    };
    if (this.outlet.isBehind) this.outlet.whenDrained(carryOn);
    else setImmediate(carryOn);
  }

  private answerNext(): Promise<void> | undefined {
    const { place } = this;
    const moves: PendingMove[] = [];
    const runLength = place instanceof PlayerPlace ? place.runLength : 0;
    let other: Reading | undefined;
    for (const arrival of this.inbox) {
      other = this.read(arrival);
      if (other.request?.type !== 'move' || moves.length >= runLength) break;
      moves.push({ move: other.request, refusal: other.refusal });
    }
    this.inbox.splice(0, Math.max(1, moves.length));
    if (place instanceof PlayerPlace && moves.length > 0) return place.play(moves);
    return other && this.answer(other);
  }

  private async answer(reading: Reading): Promise<void> {
    if (!reading.request) return this.refuse(reading.refusal, reading.seq);
    const { request, refusal } = reading;
    const answer = refusal ?? (await handleRequest(this, request).catch(this.services.explain));
    if (!answer.ok) this.refuse(answer, request.type === 'move' ? request.seq : undefined);
  }

  private read({ text, isTooFast }: Arrival): Reading {
    if (text === undefined)
      return { refusal: refuse('bad-json', 'Send JSON in a text frame, not a binary one.') };
    const parsed = parseClientMessage(text);
    if (!parsed.ok) return { refusal: parsed, seq: parsed.seq };
    if (!isTooFast) return { request: parsed.value };
    const { perSecond } = this.services.guard.quotas.messagesPerSocket;
    const refusal = refuse(
      'too-fast',
      `Slow down: a connection may send ${perSecond} messages a second.`,
    );
    return { request: parsed.value, refusal };
  }
}
