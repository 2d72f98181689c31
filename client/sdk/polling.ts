import { LOST, type Carrier, type CarrierEvents } from './carrier.js';
import type { Host } from './host.js';

/** How long the server may hold a fetch while it has nothing to say. */
const HOLD_MS = 2000;
/** Where requests must not be held for long, a quiet connection rests between them. */
const SHORT_HOLD_MS = 150;
const REST_MS = 300;
/** The server takes 128 KiB in a request, and escaping can double a message of 16 KiB. */
const MOST_AT_ONCE = { messages: 100, characters: 32_000 };

/** Carries messages in plain HTTP requests, each of which is answered whole. Any failure ends it, as it would a socket. */
export class Polling implements Carrier {
  private readonly stopping = new AbortController();
  private readonly unsent: string[] = [];
  private key = '';
  private sendings = 0;
  private isSending = false;
  private endRest: (() => void) | undefined;

  constructor(
    private readonly url: string,
    query: string,
    private readonly host: Host,
    private readonly events: CarrierEvents,
  ) {
    void this.fetchAll(query);
    // A tab that is closed between two fetches would be counted as watching for a minute.
    host.whenLeaving?.(() => this.drop(LOST), this.stopping.signal);
  }

  send(text: string): void {
    this.unsent.push(text);
    this.endRest?.();
    if (!this.isSending) void this.sendAll();
  }

  close(): void {
    if (this.isClosed()) return;
    this.stopping.abort();
    if (!this.key) return;
    const signal = AbortSignal.timeout(HOLD_MS);
    // The server also finds out by itself, a little later.
    fetch(this.url, { method: 'DELETE', headers: this.headers, signal, keepalive: true }).catch(
      () => undefined,
    );
  }

  private isClosed(): boolean {
    return this.stopping.signal.aborted;
  }

  private get headers(): Record<string, string> {
    return { 'Content-Type': 'application/json', Authorization: `Bearer ${this.key}` };
  }

  private async fetchAll(query: string): Promise<void> {
    if ((await this.post(query, {})) === undefined) return;
    this.events.opened();
    for (let number = 1; !this.isClosed(); number++) {
      const mayHold = this.host.mayHoldRequest?.(this.key) ?? true;
      const lines = await this.post('/fetch', {
        number,
        waitMs: mayHold ? HOLD_MS : SHORT_HOLD_MS,
      });
      for (const line of lines?.split('\n') ?? [])
        if (line && !this.isClosed()) this.events.received(line);
      if (lines === '' && !mayHold && !this.isSending) await this.rest();
    }
  }

  private async sendAll(): Promise<void> {
    this.isSending = true;
    // Messages that are sent in a row share a request.
    await Promise.resolve();
    while (this.unsent.length > 0 && !this.isClosed()) {
      let size = 0;
      const fitting = this.unsent
        .slice(0, MOST_AT_ONCE.messages)
        .filter(({ length }) => (size += length) <= MOST_AT_ONCE.characters);
      const messages = this.unsent.splice(0, fitting.length || 1);
      await this.post('/send', { number: ++this.sendings, messages });
    }
    this.isSending = false;
  }

  /** Undefined once the connection has ended. */
  private async post(path: string, body: object): Promise<string | undefined> {
    let cause = LOST;
    try {
      const { headers, stopping } = this;
      const request = { method: 'POST', headers, body: JSON.stringify(body) };
      // A signal of its own, since Node lets go of a request's listener only when that is collected.
      const own = new AbortController();
      const abort = (): void => own.abort();
      stopping.signal.throwIfAborted();
      stopping.signal.addEventListener('abort', abort);
      const response = await fetch(this.url + path, { ...request, signal: own.signal });
      const text = await response.text();
      stopping.signal.removeEventListener('abort', abort);
      // A filter may answer with a page of its own, under any status.
      if (response.ok) this.key ||= (JSON.parse(text) as { key: string }).key;
      if (response.ok) return this.isClosed() ? undefined : text;
      if (response.status === 429 && this.key)
        return await this.rest().then(() => this.post(path, body));
      cause = (JSON.parse(text) as { message?: string }).message ?? cause;
    } catch {
      // The network has failed, or the answer is not the server's.
    }
    this.drop(cause);
    return undefined;
  }

  private drop(cause: string): void {
    if (this.isClosed()) return;
    this.close();
    this.events.dropped(cause);
  }

  private rest(): Promise<void> {
    return new Promise((resolve) => this.host.after(REST_MS, (this.endRest = () => resolve())));
  }
}
