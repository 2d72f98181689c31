import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Fetching, Sending } from '@mazecast/shared/protocol/polling';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { Allowance, SIZES } from '../../basics/limits.js';
import { newSecret } from '../../basics/secrets.js';
import { FRAME_TOO_LARGE } from '../../sessions/inbox.js';
import type { Session } from '../../sessions/session.js';
import type { Sessions } from '../../sessions/sessions.js';
import type { NodeCalls } from '../../store/store.js';
import type { BroadcastScheduler } from '../delivery/broadcast-scheduler.js';
import type { Heartbeat } from '../delivery/heartbeat.js';
import type { Wishes } from '../delivery/wishes.js';
import { NO_CONNECTION, PollingWire } from './polling-wire.js';

interface Parts {
  readonly sessions: Sessions;
  readonly guard: Guard;
  readonly scheduler: BroadcastScheduler;
  readonly heartbeat: Heartbeat;
  readonly calls: NodeCalls | undefined;
}

/** What a client asks of its connection. It may have to travel to another node. */
export type Errand = { readonly key: string } & (
  | ({ readonly kind: 'send' } & Sending)
  | ({ readonly kind: 'fetch' } & Fetching)
  | { readonly kind: 'close' }
);

interface Client {
  readonly wire: PollingWire;
  readonly session: Session;
  readonly requests: Allowance;
  sendings: number;
}

/** A message takes one request, and its answer another. */
const REQUEST_COST = 0.5;
/** For another node to answer in, beyond the time that the client lets it wait. */
const CALL_MS = 3000;
const TOO_FAST = refuse('too-fast', 'This connection is too fast. Repeat the request in a moment.');

/** Keeps the connections of clients that have no WebSocket. Each lives on the node that opened it, which its key names. */
export class PollingServer {
  private readonly clients = new Map<string, Client>();
  private isClosed = false;

  constructor(private readonly parts: Parts) {
    parts.calls?.answerWith(async (errand) =>
      JSON.stringify(await this.runHere(JSON.parse(errand) as Errand)),
    );
  }

  /** Gives the connection's key. */
  open(address: string, shareUrl: string, wishes: Wishes): Answer<string> {
    const { guard, sessions, scheduler, heartbeat, calls } = this.parts;
    if (this.isClosed) return refuse('busy', 'The server is restarting. Connect again.');
    // Its own account, since it outlives the HTTP connections that carry it.
    const account = guard.openAccount(address);
    const refusal = guard.refuseSocket(account);
    if (refusal) return refusal;
    const key = `${calls?.node ?? ''}.${newSecret()}`;
    const wire = new PollingWire(shareUrl, wishes, scheduler, () => this.forget(key));
    const requests = new Allowance(guard.quotas.messagesPerSocket);
    this.clients.set(key, { wire, session: sessions.open(wire, account), requests, sendings: 0 });
    heartbeat.add(wire);
    return accept(key);
  }

  async run(errand: Errand): Promise<Answer<string>> {
    const { calls } = this.parts;
    const [node = ''] = errand.key.split('.');
    if (!calls || node === calls.node) return this.runHere(errand);
    const waitMs = CALL_MS + (errand.kind === 'fetch' ? errand.waitMs : 0);
    const answer = await calls.call(node, JSON.stringify(errand), waitMs);
    return answer === undefined ? NO_CONNECTION : (JSON.parse(answer) as Answer<string>);
  }

  close(): void {
    this.isClosed = true;
    for (const key of this.clients.keys()) this.forget(key);
  }

  private runHere(errand: Errand): Answer<string> | Promise<Answer<string>> {
    const client = this.clients.get(errand.key);
    if (!client) return NO_CONNECTION;
    if (errand.kind === 'close') {
      this.forget(errand.key);
      return accept('');
    }
    client.wire.keepAlive();
    if (!client.requests.take(REQUEST_COST)) return TOO_FAST;
    return errand.kind === 'send'
      ? deliver(client, errand)
      : client.wire.fetch(errand.number, errand.waitMs);
  }

  private forget(key: string): void {
    const client = this.clients.get(key);
    if (!client) return;
    this.clients.delete(key);
    client.wire.close();
    this.parts.heartbeat.delete(client.wire);
    this.parts.sessions.close(client.session);
  }
}

/** A browser or a proxy may repeat a request by itself, and its messages must count once. */
function deliver(client: Client, { number, messages }: Sending): Answer<string> {
  if (number <= client.sendings) return accept('');
  if (number > client.sendings + 1)
    return refuse('bad-message', `"number" must be ${client.sendings + 1}.`);
  if (!client.wire.takesMessages) return TOO_FAST;
  client.sendings++;
  for (const text of messages) {
    if (Buffer.byteLength(text) > SIZES.frameBytes) client.session.refuse(FRAME_TOO_LARGE);
    else client.session.receive(text);
  }
  return accept('');
}
