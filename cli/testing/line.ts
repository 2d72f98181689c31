import { once } from 'node:events';
import { connect as connectTcp, createServer } from 'node:net';
import type { AddressInfo, Socket } from 'node:net';
import { connect } from '@mazecast/client';
import type { Client, SessionOptions } from '@mazecast/client';

interface Pair {
  readonly client: Socket;
  readonly server: Socket;
}

export type Traffic = 'both' | 'to-client' | 'to-server';

/** A network between a client and a server, which a test can break. */
export class Line {
  url = '';
  private readonly pairs = new Set<Pair>();
  private readonly clients: Client[] = [];
  private readonly listener = createServer({ noDelay: true }, (client) => this.accept(client));
  private stalled: Traffic | undefined;
  private isDown = false;

  private constructor(private readonly target: URL) {}

  static async to(serverUrl: string): Promise<Line> {
    const line = new Line(new URL(serverUrl));
    await once(line.listener.listen(0, '127.0.0.1'), 'listening');
    line.url = `http://127.0.0.1:${(line.listener.address() as AddressInfo).port}`;
    return line;
  }

  /** A client whose connections run over this line. */
  connect(options?: SessionOptions): Client {
    const client = connect(this.url, options);
    this.clients.push(client);
    return client;
  }

  /** Drops every connection, with whatever is in transit. New ones work, unless `stayDown` is set. */
  cut({ stayDown = false } = {}): void {
    for (const pair of this.pairs) this.drop(pair);
    this.stalled = undefined;
    this.isDown = stayDown;
  }

  /** Holds traffic back while both ends still see an open connection. */
  stall(traffic: Traffic = 'both'): void {
    this.stalled = traffic;
    for (const pair of this.pairs) this.route(pair);
  }

  /** Ends a stall, delivering what was held back, or a lasting cut. */
  restore(): void {
    this.stalled = undefined;
    this.isDown = false;
    for (const pair of this.pairs) this.route(pair);
  }

  async close(): Promise<void> {
    for (const client of this.clients) client.close();
    this.cut({ stayDown: true });
    await new Promise((resolve) => this.listener.close(resolve));
  }

  private accept(client: Socket): void {
    if (this.isDown) return void client.destroy();
    const server = connectTcp({
      host: this.target.hostname,
      port: Number(this.target.port),
      noDelay: true,
    });
    const pair = { client, server };
    this.pairs.add(pair);
    for (const socket of [client, server]) socket.on('error', () => this.drop(pair));
    client.on('close', () => this.drop(pair));
    this.route(pair);
  }

  private route({ client, server }: Pair): void {
    client.unpipe(server);
    server.unpipe(client);
    if (this.stalled !== 'both' && this.stalled !== 'to-server') client.pipe(server);
    if (this.stalled !== 'both' && this.stalled !== 'to-client') server.pipe(client);
  }

  private drop(pair: Pair): void {
    this.pairs.delete(pair);
    pair.client.destroy();
    pair.server.destroy();
  }
}
