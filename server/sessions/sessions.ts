import type { Account } from '../basics/account.js';
import type { Guard } from '../basics/guard.js';
import { Session, type SessionParts } from './session.js';
import type { Wire } from './wire.js';

/** Every client's session, over whichever transport. */
export class Sessions {
  private readonly all = new Set<Session>();

  constructor(
    private readonly parts: SessionParts,
    private readonly guard: Guard,
  ) {}

  get size(): number {
    return this.all.size;
  }

  open(wire: Wire, account: Account): Session {
    const session = new Session(this.parts, wire, account);
    this.all.add(session);
    this.guard.countSocket(account, 1);
    return session;
  }

  /** For a session whose wire has closed. */
  close(session: Session): void {
    session.end();
    this.all.delete(session);
    this.guard.countSocket(session.account, -1);
  }

  /** Answers the requests that have been begun, and takes no more. */
  async stop(): Promise<void> {
    await Promise.all([...this.all].flatMap((session) => session.stop() ?? []));
  }
}
