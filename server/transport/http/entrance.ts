import type { IncomingMessage, RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { required } from '@mazecast/shared/basics/result';
import type { Account } from '../../basics/account.js';
import type { Guard } from '../../basics/guard.js';
import { waitForThread } from '../../basics/main-thread.js';
import type { Addresses } from '../addresses.js';

const HTTP_REQUEST_MS = 0.3;
/** Node reads pipelined requests without end, so a connection with this many waiting is closed. */
const MOST_WAITING = 2000;

interface Line {
  /** By address, since a proxy may send many visitors' requests over one connection. */
  readonly accounts: Map<string, Account>;
  waiting: number;
}

/** Gives each HTTP request its connection's account, and lets it in when it is that account's turn. */
export class Entrance {
  private readonly lines = new WeakMap<Socket, Line>();
  private readonly accounts = new WeakMap<IncomingMessage, Account>();

  constructor(
    private readonly addresses: Addresses,
    private readonly guard: Guard,
  ) {}

  before(app: RequestListener): RequestListener {
    return (request, response) => {
      const line = this.lineOf(request.socket);
      if (++line.waiting > MOST_WAITING) return void request.socket.destroy();
      const address = this.addresses.clientOf(request);
      const account = line.accounts.get(address) ?? this.guard.openAccount(address);
      if (line.accounts.size > MOST_WAITING) line.accounts.clear();
      line.accounts.set(address, account);
      this.accounts.set(request, account);
      void waitForThread(account, HTTP_REQUEST_MS).then(() => {
        line.waiting--;
        if (!request.socket.destroyed) app(request, response);
      });
    };
  }

  accountOf(request: IncomingMessage): Account {
    return required(this.accounts.get(request), 'a request that has come through the entrance');
  }

  private lineOf(socket: Socket): Line {
    const known = this.lines.get(socket);
    if (known) return known;
    const line: Line = { accounts: new Map(), waiting: 0 };
    this.lines.set(socket, line);
    socket.once('close', () => {
      for (const account of line.accounts.values()) account.isGone = true;
    });
    return line;
  }
}
