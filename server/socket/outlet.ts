import { writeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { ServerMessage } from '../../shared/protocol/server-messages.js';

/** Past this many unsent bytes a socket has fallen behind. One more write may follow. */
export const BEHIND_BYTES = 256 * 1024;
/** Nothing that we send on purpose gets here, so the peer has stopped reading for good. */
const HOPELESS_BYTES = 8 * 1024 * 1024;

const FINAL_TEXT_FRAME = 0x81;

/** A whole WebSocket frame (RFC 6455, section 5.2), so that one buffer can go to every socket. */
export function frameOf(message: ServerMessage): Buffer {
  const text = JSON.stringify(message);
  const length = Buffer.byteLength(text);
  const header = length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const frame = Buffer.allocUnsafe(header + length);
  frame[0] = FINAL_TEXT_FRAME;
  frame[1] = header === 2 ? length : header === 4 ? 126 : 127;
  if (header === 4) frame.writeUInt16BE(length, 2);
  if (header === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.write(text, header);
  return frame;
}

/**
 * The sending side of a connection. It writes ready frames past `ws`, which is safe because
 * compression is off: `ws` then never leaves a frame of its own half-written.
 */
export class Outlet {
  /** Negative where Node has none to give, as on Windows. */
  private readonly descriptor: number;

  constructor(
    private readonly webSocket: WebSocket,
    private readonly socket: Duplex,
  ) {
    this.descriptor = (socket as { _handle?: { fd?: number } | null })._handle?.fd ?? -1;
  }

  get isOpen(): boolean {
    return this.webSocket.readyState === this.webSocket.OPEN;
  }

  get isBehind(): boolean {
    return this.socket.writableLength > BEHIND_BYTES;
  }

  /** For the fan-out, which has joined its frames already. */
  writeNow(frames: Buffer): void {
    if (!this.isOpen) return;
    const written = this.writeDirectly(frames);
    if (written < frames.length) this.socket.write(frames.subarray(written));
  }

  /** Frames given in one turn of the event loop leave in one write. */
  write(frame: Buffer): void {
    if (!this.isOpen) return;
    if (this.socket.writableLength > HOPELESS_BYTES) return this.webSocket.terminate();
    if (this.socket.writableCorked === 0) {
      this.socket.cork();
      process.nextTick(uncork, this.socket);
    }
    this.socket.write(frame);
  }

  send(message: ServerMessage): void {
    this.write(frameOf(message));
  }

  /** Only for a socket that is behind; any other may never drain. */
  whenDrained(action: () => void): () => void {
    this.socket.once('drain', action);
    return () => this.socket.off('drain', action);
  }

  /**
   * Hands bytes straight to the kernel, which spares a stream's bookkeeping, and returns how many it
   * took. On any doubt or failure that is 0, and the stream takes over.
   */
  private writeDirectly(bytes: Buffer): number {
    // A destroyed socket's number may belong to another by now, and waiting bytes must go first.
    if (this.descriptor < 0 || this.socket.destroyed || this.socket.writableLength > 0) return 0;
    try {
      return writeSync(this.descriptor, bytes, 0, bytes.length);
    } catch {
      return 0;
    }
  }
}

function uncork(socket: Duplex): void {
  socket.uncork();
}
