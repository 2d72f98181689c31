import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer, type RawData } from 'ws';
import { refuse } from '@mazecast/shared/basics/result';
import { ERRORS } from '@mazecast/shared/protocol/errors';
import type { Refused } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import { time } from '../../basics/time.js';
import { FRAME_TOO_LARGE } from '../../sessions/inbox.js';
import type { Session } from '../../sessions/session.js';
import type { Sessions } from '../../sessions/sessions.js';
import { BAD_ORIGIN, type Addresses } from '../addresses.js';
import type { BroadcastScheduler } from '../delivery/broadcast-scheduler.js';
import type { Heartbeat } from '../delivery/heartbeat.js';
import { wishesIn } from '../delivery/wishes.js';
import { SocketWire } from './socket-wire.js';

const MESSAGE_TOO_BIG = 1009;
const SERVICE_RESTART = 1012;
/** How long clients get to acknowledge a shutdown. */
const GOODBYE_MS = 1000;
const HANDSHAKES_PER_TURN = 16;
const LARGE_CHUNK_BYTES = 2048;

interface Parts {
  readonly sessions: Sessions;
  readonly countRefusal: (refusal: Refused) => void;
  readonly addresses: Addresses;
  readonly guard: Guard;
  readonly scheduler: BroadcastScheduler;
  readonly heartbeat: Heartbeat;
}

interface Handshake {
  readonly request: IncomingMessage;
  readonly socket: Duplex;
  readonly head: Buffer;
}

interface Client {
  readonly wire: SocketWire;
  readonly session: Session;
}

/** Carries its client, so that all sockets can share one set of listeners. */
class ClientSocket extends WebSocket {
  client: Client | undefined;

  /** `ws` closes by itself on an oversized frame. This is the last chance to say why. */
  override close(code?: number, reason?: string | Buffer): void {
    if (code === MESSAGE_TOO_BIG) this.client?.session.refuse(FRAME_TOO_LARGE);
    this.client?.wire.close();
    super.close(code, reason);
  }
}

function clientOf(socket: WebSocket): Client | undefined {
  return socket instanceof ClientSocket ? socket.client : undefined;
}

function onMessage(this: WebSocket, data: RawData, isBinary: boolean): void {
  const client = clientOf(this);
  client?.wire.keepAlive();
  client?.session.receive(isBinary || !Buffer.isBuffer(data) ? undefined : data.toString());
}

function onPong(this: WebSocket, data: Buffer): void {
  clientOf(this)?.wire.notePong(data);
}

/** Left to `ws`, pongs would pile up without bound for a peer that pings and never reads. */
function onPing(this: WebSocket, data: Buffer): void {
  const client = clientOf(this);
  if (client?.wire.isBehind === false && client.session.inbox.allowsPing()) this.pong(data);
}

/** The client of each socket that has been upgraded. */
const upgraded = new WeakMap<Duplex, Client>();

function onData(this: Duplex, chunk: Buffer): void {
  const client = chunk.length > LARGE_CHUNK_BYTES ? upgraded.get(this) : undefined;
  client?.wire.queueReading(client.session.account, chunk.length);
}

function onDrain(this: Duplex): void {
  upgraded.get(this)?.wire.goOn();
}

function ignoreError(): void {
  // The socket closes by itself. Without a listener, one bad frame would end the process.
}

/** Accepts sockets at `/ws`, and closes them when the server stops. */
export class SocketServer {
  private readonly wires = new Set<SocketWire>();
  private readonly handshakes: Handshake[] = [];
  private readonly onClose: (this: WebSocket) => void;
  private readonly server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    perMessageDeflate: false,
    autoPong: false,
    maxPayload: SIZES.frameBytes,
    WebSocket: ClientSocket,
  });

  constructor(private readonly parts: Parts) {
    const forget = (client: Client | undefined): void => client && this.forget(client);
    this.onClose = function () {
      forget(clientOf(this));
    };
  }

  /** Handshakes are done a few at a time, or a hall that arrives together would stop every game. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on('error', ignoreError);
    if (this.handshakes.push({ request, socket, head }) === 1) time.setImmediate(this.admitSome);
  }

  private readonly admitSome = (): void => {
    for (const handshake of this.handshakes.splice(0, HANDSHAKES_PER_TURN)) this.admit(handshake);
    if (this.handshakes.length > 0) time.setImmediate(this.admitSome);
  };

  private admit({ request, socket, head }: Handshake): void {
    const { addresses, guard, sessions, scheduler, heartbeat } = this.parts;
    const account = guard.openAccount(addresses.clientOf(request));
    const refusal =
      this.refuseUpgrade(request) ?? guard.refuseRequest(account) ?? guard.refuseSocket(account);
    if (refusal) {
      this.parts.countRefusal(refusal);
      return turnAway(socket, refusal);
    }
    const shareUrl = addresses.shareUrl(request.headers.host);
    this.server.handleUpgrade(request, socket, head, (webSocket) => {
      const wire = new SocketWire(
        webSocket,
        socket,
        shareUrl,
        wishesIn(request.url ?? ''),
        scheduler,
      );
      webSocket.client = { wire, session: sessions.open(wire, account) };
      upgraded.set(socket, webSocket.client);
      socket.off('error', ignoreError).on('data', onData).on('drain', onDrain);
      this.wires.add(wire);
      heartbeat.add(wire);
      webSocket.on('message', onMessage).on('ping', onPing).on('pong', onPong);
      webSocket.on('error', ignoreError).on('close', this.onClose);
    });
  }

  /** Answers what has been begun, sends what waits, and tells every client to come back. */
  async close(): Promise<void> {
    this.server.close();
    await this.parts.sessions.stop();
    this.parts.scheduler.finish();

    const impatience = time.setTimeout(
      () => this.wires.forEach((wire) => wire.terminate()),
      GOODBYE_MS,
    );
    await Promise.all(
      [...this.wires].map(({ webSocket }) => {
        webSocket.close(SERVICE_RESTART, 'The server is restarting. Connect again.');
        return new Promise((resolve) => webSocket.once('close', resolve));
      }),
    );
    time.clearTimeout(impatience);
  }

  private refuseUpgrade(request: IncomingMessage): Refused | undefined {
    const { addresses } = this.parts;
    const [path] = addresses.withoutPrefix(request.url ?? '').split('?');
    if (path !== '/ws') return refuse('not-found', 'The WebSocket is at /ws.');
    return addresses.allowsOrigin(request) ? undefined : BAD_ORIGIN;
  }

  private forget({ wire, session }: Client): void {
    this.parts.sessions.close(session);
    this.wires.delete(wire);
    this.parts.heartbeat.delete(wire);
  }
}

function turnAway(socket: Duplex, { code, message }: Refused): void {
  const { status } = ERRORS[code];
  const body = JSON.stringify({ code, message });
  const headers = [
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.once('finish', () => socket.destroy());
  socket.end(
    [`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`, ...headers, '', body].join('\r\n'),
  );
}
