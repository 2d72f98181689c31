import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { oncePer } from '@mazecast/shared/basics/once';
import { required } from '@mazecast/shared/basics/result';
import { TaskQueue } from '@mazecast/shared/basics/task-queue';
import type { Account } from '../../basics/account.js';
import type { Guard } from '../../basics/guard.js';
import { waitForThread } from '../../basics/main-thread.js';
import type { Addresses } from '../addresses.js';

const HTTP_REQUEST_MS = 0.3;
/** Node reads pipelined requests without end, so a connection with this many waiting is closed. */
const MOST_WAITING = 2000;
const FREE_CHUNKS = 1000;
const BYTES_PER_FURTHER_CHUNK = 64;

interface Line {
  /** By address, since a proxy may send many visitors' requests over one connection. */
  readonly accounts: Map<string, Account>;
  readonly requests: TaskQueue;
  waiting: number;
}

const lineOf = oncePer((socket: Socket) => {
  const line: Line = { accounts: new Map(), requests: new TaskQueue(), waiting: 0 };
  socket.once('close', () => {
    for (const account of line.accounts.values()) account.isGone = true;
  });
  return line;
});

/** Gives each HTTP request its connection's account, and lets it in when it is that account's turn. */
export class RequestQueue {
  private readonly accounts = new WeakMap<IncomingMessage, Account>();

  constructor(
    private readonly addresses: Addresses,
    private readonly guard: Guard,
  ) {}

  before(app: RequestListener): RequestListener {
    return (request, response) => {
      const line = lineOf(request.socket);
      if (++line.waiting > MOST_WAITING) return void request.socket.destroy();
      const address = this.addresses.clientOf(request);
      const account = line.accounts.get(address) ?? this.guard.openAccount(address);
      if (line.accounts.size > MOST_WAITING) line.accounts.clear();
      line.accounts.set(address, account);
      this.accounts.set(request, account);
      if (request.headers['transfer-encoding']) limitChunks(request, response);
      // One at a time. A pipelined answer that is made before its turn is never told that its client has left.
      void line.requests.run(async () => {
        if (!request.socket.destroyed) await waitForThread(account, HTTP_REQUEST_MS);
        line.waiting--;
        if (request.socket.destroyed) return;
        const closed = new Promise((resolve) => response.once('close', resolve));
        app(request, response);
        await closed;
      });
    };
  }

  accountOf(request: IncomingMessage): Account {
    return required(this.accounts.get(request), 'a request that has come through the queue');
  }
}

/** Each chunk of a body costs a call from Node's parser, so a stream of tiny ones would take the whole thread. */
function limitChunks(request: IncomingMessage, response: ServerResponse): void {
  let [chunks, bytes] = [0, 0];
  request.pause().on('data', ({ length }: Buffer) => {
    bytes += length;
    if (++chunks > FREE_CHUNKS + bytes / BYTES_PER_FURTHER_CHUNK) request.socket.destroy();
  });
  // A body that nobody has begun to read would be discarded by Node, uncounted.
  request.read(0);
  response.once('finish', () => request.resume());
}
