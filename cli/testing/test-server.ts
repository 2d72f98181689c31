import type { ClientOptions } from 'ws';
import { connect } from '@mazecast/client';
import type { Client, PlayedGame, StartOptions, WatchedGame, WatchOptions } from '@mazecast/client';
import { startServer } from '@mazecast/server';
import { liftedQuotas } from '@mazecast/server/basics/limits';
import { MemoryStore } from '@mazecast/server/store/memory';
import { drawLevel } from '@mazecast/shared/games/levels';
import type { Drawing } from '@mazecast/shared/levels/drawn';
import { Line } from './line.js';
import { RawSocket } from './raw-socket.js';

export interface TestServerOptions {
  /** Levels as drawn text, by name. The shipped levels are there too. */
  readonly levels?: Readonly<Record<string, Drawing>>;
  /** The seed of every game that names none: `"test"` by default. Null gives each a fresh one. */
  readonly seed?: string | null;
  /** Whether limits on rates and counts apply. False by default. */
  readonly rateLimit?: boolean;
}

/** A real server in this process. Closing it closes everything that was opened through it. */
export class TestServer {
  readonly url: string;
  readonly client: Client;
  private readonly opened: { close(): void | Promise<void> }[] = [];

  /** @internal `startTestServer` makes one. */
  constructor(private readonly running: { readonly url: string; close(): Promise<void> }) {
    this.url = running.url;
    this.client = connect(running.url);
  }

  start(start: StartOptions | string, more: StartOptions = {}): Promise<PlayedGame> {
    return this.client.start({
      ...(typeof start === 'string' ? { level: start } : start),
      ...more,
    });
  }

  watch(game: string | { readonly id: string }, options?: WatchOptions): Promise<WatchedGame> {
    return this.client.watch(typeof game === 'string' ? game : game.id, options);
  }

  /** A socket for sending anything at all. */
  async socket(options?: ClientOptions): Promise<RawSocket> {
    return this.closedLater(await RawSocket.open(this.url, options));
  }

  /** A way to this server that the test can cut or stall. */
  async line(): Promise<Line> {
    return this.closedLater(await Line.to(this.url));
  }

  async close(): Promise<void> {
    this.client.close();
    for (const thing of this.opened.splice(0)) await thing.close();
    await this.running.close();
  }

  private closedLater<Thing extends { close(): void | Promise<void> }>(thing: Thing): Thing {
    this.opened.push(thing);
    return thing;
  }
}

/** Starts on a free port of the loopback address, and keeps its games in memory. */
export async function startTestServer(options: TestServerOptions = {}): Promise<TestServer> {
  const { levels = {}, seed = 'test', rateLimit = false } = options;
  const running = await startServer({
    port: 0,
    store: new MemoryStore(),
    levels: Object.entries(levels).map(([name, drawing]) => drawLevel(drawing, name)),
    fixedSeed: seed ?? undefined,
    quotas: rateLimit ? undefined : liftedQuotas(),
  });
  return new TestServer(running);
}
