import NodeSocket from 'ws';
import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';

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
  private timer: ReturnType<typeof setTimeout> | undefined;
  private silences = 0;
  /** Runs from a `check` until anything arrives. */
  private checking: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly url: string,
    private readonly quietMs: number,
    private readonly events: LinkEvents,
  ) {}

  open(delayMs = 0): void {
    this.close();
    if (delayMs > 0) {
      this.timer = setTimeout(() => this.open(), delayMs);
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
    if (this.checking !== undefined) return;
    this.send({ type: 'ping' });
    this.checking = setTimeout(() => this.drop(SILENT), CHECK_MS);
  }

  drop(cause: string): void {
    this.close();
    this.events.dropped(cause);
  }

  close(): void {
    clearTimeout(this.timer);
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
    clearTimeout(this.checking);
    this.checking = undefined;
  }

  private listenForSilence(): void {
    this.timer = setTimeout(() => {
      if (++this.silences > 2) return this.drop(SILENT);
      if (this.silences === 2) this.send({ type: 'ping' });
      this.listenForSilence();
    }, this.quietMs);
  }
}

function parse(data: unknown): ServerMessage | undefined {
  try {
    return JSON.parse(String(data)) as ServerMessage;
  } catch {
    return undefined;
  }
}
