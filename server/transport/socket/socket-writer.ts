import { writeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { BEHIND_BYTES } from '../../sessions/wire.js';
import { frameOf } from './frames.js';

/** Nothing that we send on purpose gets here, so the peer has stopped reading for good. */
const HOPELESS_BYTES = 8 * 1024 * 1024;

/**
 * The sending side of a connection. It bypasses `ws` to write ready frames, which is safe because
 * compression is off: `ws` then never leaves a frame of its own half-written.
 */
export class SocketWriter {
  /** Counts what this connection alone was sent, and not broadcasts. */
  private sentBytes = 0;
  /** The socket's file descriptor. It is negative once closed, and where Node gives none, as on Windows. */
  private descriptor: number;
  /** A frame that waits for the next tick. If it is still the only one then, it goes straight to the kernel. */
  private held: Buffer | undefined;

  constructor(
    readonly webSocket: WebSocket,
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

  /** Whether bytes may bypass Node's stream, and go straight to the kernel. */
  get canWriteDirectly(): boolean {
    // A destroyed socket's descriptor may be another's by now, and bytes that wait in the stream must go first.
    const { socket } = this;
    return this.descriptor >= 0 && !this.held && socket.writable && socket.writableLength === 0;
  }

  /** Does not wait for more frames, since a channel has put together all that there are. */
  writeNow(frames: Buffer): void {
    this.sendHeld();
    if (this.canWriteDirectly) this.writeDirectly(frames);
    else if (this.isOpen) this.socket.write(frames);
  }

  /** Only where `canWriteDirectly` holds. The stream takes over whatever the kernel does not take. */
  writeDirectly(frames: Buffer): void {
    const written = tryWrite(this.descriptor, frames);
    if (written < frames.length) this.socket.write(frames.subarray(written));
  }

  /** Frames given in one turn of the event loop leave in one write. */
  write(frame: Buffer): void {
    this.sentBytes += frame.length;
    if (this.canWriteDirectly) {
      this.held = frame;
      return process.nextTick(sendHeld, this);
    }
    if (!this.isOpen) return;
    if (this.socket.writableLength > HOPELESS_BYTES) return this.webSocket.terminate();
    if (this.socket.writableCorked === 0) {
      this.socket.cork();
      process.nextTick(uncork, this.socket);
    }
    if (this.held) this.socket.write(this.held);
    this.held = undefined;
    this.socket.write(frame);
  }

  sendHeld(): void {
    const { held } = this;
    this.held = undefined;
    if (held) this.writeNow(held);
  }

  /** Must come before the close frame, which nothing may follow. */
  close(): void {
    this.sendHeld();
    this.descriptor = -1;
  }

  send(message: ServerMessage): void {
    this.write(frameOf(message));
  }

  takeSentBytes(): number {
    const { sentBytes } = this;
    this.sentBytes = 0;
    return sentBytes;
  }

  /** Only for a socket that is behind; any other may never drain. */
  whenDrained(action: () => void): () => void {
    this.socket.once('drain', action);
    return () => this.socket.off('drain', action);
  }
}

function tryWrite(descriptor: number, bytes: Buffer): number {
  try {
    return writeSync(descriptor, bytes, 0, bytes.length);
  } catch {
    return 0;
  }
}

function sendHeld(writer: SocketWriter): void {
  writer.sendHeld();
}

function uncork(socket: Duplex): void {
  socket.uncork();
}
