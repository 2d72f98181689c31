// A WebSocket client that does as little as it can, so that the server is what gets measured.
import { connect } from 'node:net';

const SHARED_BUFFER = Buffer.allocUnsafe(1024 * 1024);
const [TEXT, BINARY, PING, PONG] = [1, 2, 9, 10];

/** With a mask of zeros, the payload stays as it is. */
export function clientFrame(payload, opcode = typeof payload === 'string' ? TEXT : BINARY) {
  const bytes = Buffer.from(payload);
  const length =
    bytes.length < 126
      ? [0x80 | bytes.length]
      : [0x80 | 126, bytes.length >> 8, bytes.length & 255];
  return Buffer.concat([Buffer.from([0x80 | opcode, ...length, 0, 0, 0, 0]), bytes]);
}

export class Wire {
  #rest;
  #isUpgraded = false;

  /** `handler` gets `opened()`, and `frame(buffer, start, end, now)` for each message. */
  constructor(url, path, handler) {
    const { hostname: host, port } = new URL(url);
    this.handler = handler;
    const onread = {
      buffer: SHARED_BUFFER,
      callback: (length) => void this.#read(SHARED_BUFFER, length),
    };
    this.socket = connect({ host, port, noDelay: true, onread });
    this.socket.on('close', () => {
      throw new Error(`${url} closed a connection.`);
    });
    const headers = `Host: ${host}:${port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13`;
    this.socket.write(
      `GET ${path} HTTP/1.1\r\n${headers}\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==\r\n\r\n`,
    );
  }

  send(...payloads) {
    this.socket.write(Buffer.concat(payloads.map((payload) => clientFrame(payload))));
  }

  #read(chunk, length) {
    const buffer = this.#rest ? Buffer.concat([this.#rest, chunk.subarray(0, length)]) : chunk;
    const end = this.#rest ? buffer.length : length;
    const at = this.#isUpgraded ? this.#frames(buffer, 0, end) : this.#upgrade(buffer, end);
    this.#rest = at < end ? Buffer.from(buffer.subarray(at, end)) : undefined;
  }

  #upgrade(buffer, end) {
    const headersEnd = buffer.subarray(0, end).indexOf('\r\n\r\n');
    if (headersEnd < 0) return 0;
    if (buffer.toString('latin1', 9, 12) !== '101')
      throw new Error(buffer.toString('latin1', 0, end));
    this.#isUpgraded = true;
    this.handler.opened();
    return this.#frames(buffer, headersEnd + 4, end);
  }

  #frames(buffer, from, end) {
    const now = performance.now();
    for (let at = from; ;) {
      const short = buffer[at + 1];
      const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
      if (at + 2 > end || start > end) return at;
      const stop =
        start +
        (short < 126
          ? short
          : short === 126
            ? (buffer[at + 2] << 8) | buffer[at + 3]
            : buffer.readUInt32BE(at + 6));
      if (stop > end) return at;
      if ((buffer[at] & 15) === PING)
        this.socket.write(clientFrame(buffer.subarray(start, stop), PONG));
      else this.handler.frame(buffer, start, stop, now);
      at = stop;
    }
  }
}
