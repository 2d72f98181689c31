import NodeSocket from 'ws';
import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Host } from './host.js';

export interface LinkEvents {
  opened(): void;
  received(message: ServerMessage): void;
  dropped(cause: string): void;
}

/** In a browser `ws` is an empty stub, and the built-in class has the same interface. */
const Socket = Object.hasOwn(NodeSocket, 'OPEN')
  ? NodeSocket
  : (globalThis as unknown as { WebSocket: typeof NodeSocket }).WebSocket;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const CHECK_MS = 2000;
const SILENT = 'The server has stopped answering.';

/** Doubles with each failure. Jitter keeps a whole room from coming back in the same instant. */
export function retryDelay(failures: number, random = Math.random()): number {
  return Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + random / 2);
}

/**
 * One socket at a time. It notices a dead one, which a browser can only do by asking. Reconnection
 * libraries resend a queue blindly; here the session must join again first, so it decides.
 */
export class Link {
  private socket: NodeSocket | undefined;
  private cancelTimer: (() => void) | undefined;
  private silences = 0;
  /** Runs from a `check` until anything arrives. */
  private cancelCheck: (() => void) | undefined;

  constructor(
    private readonly url: string,
    private readonly quietMs: number,
    private readonly host: Host,
    private readonly events: LinkEvents,
  ) {}

  open(delayMs = 0): void {
    this.close();
    if (delayMs > 0) {
      this.cancelTimer = this.host.after(delayMs, () => this.open());
      return;
    }
    const socket = (this.socket = new Socket(this.url));
    let cause = 'The connection was lost.';
    socket.onopen = () => this.events.opened();
    socket.onmessage = ({ data }) => {
      this.silences = 0;
      this.endCheck();
      const message = parse(data);
      if (message) this.events.received(message);
    };
    socket.onerror = ({ message }) => (cause = message || cause);
    socket.onclose = ({ reason }) => this.drop(reason || cause);
    this.silences = 0;
    this.listenForSilence();
  }

  send(message: ClientMessage): void {
    if (this.socket?.readyState === Socket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** Drops the socket unless it answers in a moment. One that died while the device slept still looks open. */
  check(): void {
    if (this.cancelCheck) return;
    this.send({ type: 'ping' });
    this.cancelCheck = this.host.after(CHECK_MS, () => this.drop(SILENT));
  }

  drop(cause: string): void {
    this.close();
    this.events.dropped(cause);
  }

  close(): void {
    this.cancelTimer?.();
    this.endCheck();
    const { socket } = this;
    if (!socket) return;
    this.socket = undefined;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // A polite close waits for an answer, and would keep Node alive if none came.
    if (Socket === NodeSocket) socket.terminate();
    else socket.close();
  }

  private endCheck(): void {
    this.cancelCheck?.();
    this.cancelCheck = undefined;
  }

  private listenForSilence(): void {
    this.cancelTimer = this.host.after(this.quietMs, () => {
      if (++this.silences > 2) return this.drop(SILENT);
      if (this.silences === 2) this.send({ type: 'ping' });
      this.listenForSilence();
    });
  }
}

function parse(data: unknown): ServerMessage | undefined {
  try {
    return JSON.parse(String(data)) as ServerMessage;
  } catch {
    return undefined;
  }
}
