import type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import type { Carrier, CarrierEvents } from './carrier.js';
import { adviceOnCertificate } from './errors.js';
import type { Host } from './host.js';
import { LagMeter } from './lag-meter.js';
import { Polling } from './polling.js';
import { Rebuilder } from './rebuilder.js';
import type { Transport } from './transports.js';
import { openWebSocket } from './web-socket.js';

export interface LinkOptions {
  /** `http` is for a network that blocks WebSockets, and `auto` falls back to it. `websocket` by default. */
  readonly transport?: Transport | undefined;
  /** Whether boards travel as changes. They are given whole either way. True by default. */
  readonly changes?: boolean | undefined;
  /** Whether a slow link skips turns rather than fall behind, and `isBehind` is kept up to date. False by default. */
  readonly keepUp?: boolean | undefined;
  /** A connection that is silent for three of these spans counts as dead. 5 seconds by default. */
  readonly quietMs?: number | undefined;
}

export interface LinkEvents {
  opened(): void;
  received(message: ServerMessage): void;
  dropped(cause: string): void;
  measured(isBehind: boolean): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const CHECK_MS = 2000;
/** Some filters never answer an upgrade, so HTTP is tried beside one that takes this long. */
const FALL_BACK_MS = 2000;
/** A large first board takes long on a poor link, and a browser shows nothing of it until it is whole. */
const SPANS_FOR_FIRST_BOARD = 12;
const SILENT = 'The server has stopped answering.';

/** Doubles with each failure. Jitter keeps a whole room from coming back in the same instant. */
export function retryDelay(failures: number, random = Math.random()): number {
  return Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + random / 2);
}

/**
 * One connection at a time. It notices a dead one, which a browser can only do by asking. Reconnection
 * libraries resend a queue blindly; here the session must join again first, so it decides.
 */
export class Link {
  private carrier: Carrier | undefined;
  /** Those that are still opening. The first to open is used. */
  private readonly opening = new Set<Carrier>();
  private readonly meter: LagMeter;
  private cancelTimer: (() => void) | undefined;
  private cancelFallback: (() => void) | undefined;
  private silences = 0;
  /** Runs from a `check` until anything arrives. */
  private cancelCheck: (() => void) | undefined;

  constructor(
    private readonly url: string,
    private readonly options: LinkOptions,
    private readonly host: Host,
    private readonly events: LinkEvents,
  ) {
    this.meter = new LagMeter(host, (isBehind) => events.measured(isBehind));
  }

  open(delayMs = 0): void {
    this.close();
    if (delayMs > 0) {
      this.cancelTimer = this.host.after(delayMs, () => this.open());
      return;
    }
    const { transport } = this.options;
    this.attempt(transport === 'http');
    if (transport === 'auto')
      this.cancelFallback = this.host.after(FALL_BACK_MS, () => this.attempt(true));
    this.silences = 0;
    this.listenForSilence();
  }

  send(message: ClientMessage): void {
    this.carrier?.send(JSON.stringify(message));
  }

  /** Drops the connection unless it answers in a moment. One that died while the device slept still looks open. */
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
    this.endOpening();
    this.meter.reset();
    this.carrier?.close();
    this.carrier = undefined;
  }

  /** `socketCause` is why a WebSocket has just failed, which says more than a failed request does. */
  private attempt(overHttp: boolean, socketCause?: string): void {
    const { changes = true, keepUp } = this.options;
    const query = [changes && 'changes', keepUp && 'keep-up'].filter(Boolean).join('&');
    const rebuilder = new Rebuilder();
    const events: CarrierEvents = {
      opened: () => {
        this.opening.delete((this.carrier = carrier));
        this.endOpening();
        this.events.opened();
      },
      received: (text) => this.receive(rebuilder, text),
      dropped: (cause) => {
        this.opening.delete(carrier);
        if (this.cancelFallback) this.attempt(true, cause);
        else if (this.opening.size === 0) this.drop(socketCause ?? cause);
      },
    };
    this.endFallback();
    const carrier = overHttp
      ? new Polling(
          this.url.replace(/^ws(.*)ws$/, 'http$1api/connection'),
          `?${query}`,
          this.host,
          events,
        )
      : openWebSocket(query ? `${this.url}?${query}` : this.url, events);
    this.opening.add(carrier);
  }

  private receive(rebuilder: Rebuilder, text: string): void {
    this.endCheck();
    let message;
    try {
      message = rebuilder.read(text);
    } catch {
      // Joining again brings whole messages. Anything else that cannot be read is ignored.
      if (text.startsWith('[')) this.drop('The server has sent changes that do not fit.');
      return;
    }
    this.silences = message.type === 'joined' ? -SPANS_FOR_FIRST_BOARD : 0;
    if (message.type === 'clock') this.meter.read(message.ms);
    else this.events.received(message);
  }

  private endOpening(): void {
    this.endFallback();
    for (const carrier of this.opening) carrier.close();
    this.opening.clear();
  }

  private endFallback(): void {
    this.cancelFallback?.();
    this.cancelFallback = undefined;
  }

  private endCheck(): void {
    this.cancelCheck?.();
    this.cancelCheck = undefined;
  }

  private listenForSilence(): void {
    this.cancelTimer = this.host.after(this.options.quietMs ?? 5000, () => {
      if (++this.silences > 2) return this.drop(SILENT);
      if (this.silences === 2) this.send({ type: 'ping' });
      this.listenForSilence();
    });
  }
}

/** An HTTP answer to an upgrade, as the `ws` package reports it, often comes from a filter on the way. */
export function adviceOn(cause: string, { transport = 'websocket' }: LinkOptions): string {
  return transport === 'websocket' && cause.startsWith('Unexpected server response')
    ? '. If the network blocks WebSockets, choose the transport "http".'
    : adviceOnCertificate(cause);
}
