import { once } from 'node:events';
import { connect as connectTcp, createServer, type AddressInfo, type Socket } from 'node:net';
import { inspect } from 'node:util';
import { connect, type Client, type SessionOptions } from '@mazecast/client';
import { REAL_TIME_HOST } from './kit-host.js';
import { Relay, type Conditions } from './relay.js';

interface Pair {
  readonly sockets: readonly Socket[];
  readonly relays: readonly Relay[];
}

export type Traffic = 'both' | 'to-client' | 'to-server';

export interface LineOptions {
  /** How long bytes take in each direction. None by default. */
  readonly delayMs?: number | undefined;
}

/** The longest that a timer can wait. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** A network between a client and a server, which a test can slow down or break. */
export class Line {
  url = '';
  private readonly pairs = new Set<Pair>();
  private readonly clients: Client[] = [];
  private readonly listener = createServer({ noDelay: true }, (client) => this.accept(client));
  private readonly toClient: Conditions = { delayMs: 0, isStalled: false, bandwidth: undefined };
  private readonly toServer: Conditions = { delayMs: 0, isStalled: false, bandwidth: undefined };
  private isDown = false;

  private constructor(
    private readonly target: URL,
    private readonly clientOptions: SessionOptions,
  ) {}

  /** `clientOptions` are the defaults of `connect`. */
  static async to(
    serverUrl: string,
    options: LineOptions = {},
    clientOptions: SessionOptions = { host: REAL_TIME_HOST },
  ): Promise<Line> {
    if (typeof options !== 'object' || Object.keys(options).some((name) => name !== 'delayMs'))
      throw new TypeError(`A line takes options such as { delayMs: 50 }, not ${inspect(options)}.`);
    const line = new Line(new URL(serverUrl), clientOptions);
    line.delay(options.delayMs ?? 0);
    await once(line.listener.listen(0, '127.0.0.1'), 'listening');
    line.url = `http://127.0.0.1:${(line.listener.address() as AddressInfo).port}`;
    return line;
  }

  /** A client whose connections run over this line. */
  connect(options?: SessionOptions): Client {
    const client = connect(this.url, { ...this.clientOptions, ...options });
    this.clients.push(client);
    return client;
  }

  /** From now on bytes take so long, and still arrive in order. It outlasts a cut, and 0 ends it. */
  delay(ms: number, traffic: Traffic = 'both'): void {
    if (!Number.isFinite(ms) || ms < 0 || ms > LONGEST_DELAY_MS)
      throw new RangeError(`A delay is a number of milliseconds from 0, not ${inspect(ms)}.`);
    for (const conditions of this.directionsOf(traffic)) conditions.delayMs = ms;
  }

  /** From now on the line's connections share so many bytes a second. It outlasts a cut, and `Infinity` ends it. */
  throttle(bytesPerSecond: number, traffic: Traffic = 'both'): void {
    if (typeof bytesPerSecond !== 'number' || !(bytesPerSecond >= 1))
      throw new RangeError(
        `A throttle is a number of bytes a second from 1, not ${inspect(bytesPerSecond)}. To let nothing through, use stall().`,
      );
    for (const conditions of this.directionsOf(traffic))
      conditions.bandwidth =
        bytesPerSecond === Infinity ? undefined : { bytesPerSecond, freeAt: 0 };
    this.advance();
  }

  /** Drops every connection, with whatever is in transit. New ones work, unless `stayDown` is set. */
  cut({ stayDown = false } = {}): void {
    for (const pair of this.pairs) this.drop(pair);
    this.stallOnly([]);
    this.isDown = stayDown;
  }

  /** Holds traffic back while both ends still see an open connection. */
  stall(traffic: Traffic = 'both'): void {
    this.stallOnly(this.directionsOf(traffic));
  }

  /** Ends a stall, delivering what was held back, or a lasting cut. */
  restore(): void {
    this.isDown = false;
    this.stallOnly([]);
  }

  async close(): Promise<void> {
    for (const client of this.clients) client.close();
    this.cut({ stayDown: true });
    await new Promise((resolve) => this.listener.close(resolve));
  }

  /** A misspelt direction would leave the line perfect, and its test would pass for nothing. */
  private directionsOf(traffic: Traffic): Conditions[] {
    const { toClient, toServer } = this;
    const all = { both: [toClient, toServer], 'to-client': [toClient], 'to-server': [toServer] };
    if (Object.hasOwn(all, traffic)) return all[traffic];
    throw new RangeError(
      `A direction is one of ${Object.keys(all).join(', ')}, not ${inspect(traffic)}.`,
    );
  }

  private stallOnly(stalled: readonly Conditions[]): void {
    for (const each of this.directionsOf('both')) each.isStalled = stalled.includes(each);
    this.advance();
  }

  private advance(): void {
    for (const { relays } of this.pairs) for (const relay of relays) relay.advance();
  }

  private accept(client: Socket): void {
    if (this.isDown) return void client.destroy();
    const server = connectTcp({
      host: this.target.hostname,
      port: Number(this.target.port),
      noDelay: true,
    });
    const outward = new Relay(client, server, this.toServer);
    const pair = {
      sockets: [client, server],
      relays: [outward, new Relay(server, client, this.toClient)],
    };
    this.pairs.add(pair);
    for (const socket of pair.sockets) socket.on('error', () => this.drop(pair));
    client.on('close', () => outward.whenIdle(() => this.drop(pair)));
  }

  private drop(pair: Pair): void {
    this.pairs.delete(pair);
    for (const relay of pair.relays) relay.stop();
    for (const socket of pair.sockets) socket.destroy();
  }
}
