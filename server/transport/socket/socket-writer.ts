import { writeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { BroadcastScheduler } from '../delivery/broadcast-scheduler.js';
import type { DirectWriter } from '../delivery/channel.js';
import { HOPELESS_BYTES, Outlet } from '../delivery/outlet.js';
import type { Wishes } from '../delivery/wishes.js';

/** More than this goes through Node's stream, which needs no copy, and says when it has drained. */
const COPIED_BYTES = 64 * 1024;
const FINAL_PING_FRAME = 0x89;
/** A ping holds its place in the stream, and its pong repeats that. */
const POSITION_BYTES = 6;

/**
 * The sending side of a connection. It bypasses `ws` to write ready frames, which is safe because
 * compression is off: `ws` then never leaves a frame of its own half-written.
 */
export class SocketWriter extends Outlet implements DirectWriter {
  /** The socket's file descriptor. It is negative once closed, and where Node gives none, as on Windows. */
  private descriptor: number;
  /** Frames that wait for `flush`, to go to the kernel in one write. */
  private held: Buffer[] | undefined;
  private heldBytes = 0;

  constructor(
    readonly webSocket: WebSocket,
    private readonly socket: Duplex,
    wishes: Wishes,
    scheduler: BroadcastScheduler,
  ) {
    super(wishes, scheduler);
    this.descriptor = (socket as { _handle?: { fd?: number } | null })._handle?.fd ?? -1;
  }

  get isOpen(): boolean {
    return this.webSocket.readyState === this.webSocket.OPEN;
  }

  get canWriteDirectly(): boolean {
    return this.isPlain && this.isIdle;
  }

  writeDirectly(frames: Buffer): void {
    this.writeToKernel(frames);
    this.count(frames.length);
    this.flush();
  }

  terminate(): void {
    this.webSocket.terminate();
  }

  override ping(): void {
    this.ask();
    this.flush();
  }

  /** A client that echoes nothing is taken at its word. */
  notePong(data: Buffer): void {
    this.noteReceipt(
      data.length === POSITION_BYTES ? data.readUIntBE(0, POSITION_BYTES) : Infinity,
    );
  }

  /** Must come before the close frame, which nothing may follow. */
  close(): void {
    this.sendAllHeld();
    this.flush();
    this.descriptor = -1;
  }

  protected get queuedBytes(): number {
    return this.socket.writableLength + this.heldBytes;
  }

  protected write(frame: Buffer): void {
    this.heldBytes += frame.length;
    if (this.held) this.held.push(frame);
    else this.held = [frame];
  }

  protected override flush(): void {
    const { held, heldBytes, socket } = this;
    if (!held) return;
    [this.held, this.heldBytes] = [undefined, 0];
    if (this.isIdle && heldBytes <= COPIED_BYTES)
      return this.writeToKernel((held.length === 1 && held[0]) || Buffer.concat(held, heldBytes));
    if (!this.isOpen) return;
    if (socket.writableLength > HOPELESS_BYTES) return this.terminate();
    socket.cork();
    for (const frame of held) socket.write(frame);
    socket.uncork();
  }

  protected override askForReceipt(position: number): void {
    const ping = Buffer.allocUnsafe(2 + POSITION_BYTES);
    [ping[0], ping[1]] = [FINAL_PING_FRAME, POSITION_BYTES];
    ping.writeUIntBE(position, 2, POSITION_BYTES);
    this.write(ping);
  }

  /** Whether bytes may bypass Node's stream, and go straight to the kernel. */
  private get isIdle(): boolean {
    // A destroyed socket's descriptor may be another's by now, and bytes that wait in the stream must go first.
    const { socket } = this;
    return this.descriptor >= 0 && !this.held && socket.writable && socket.writableLength === 0;
  }

  /** The stream takes over whatever the kernel does not take. */
  private writeToKernel(frames: Buffer): void {
    const written = tryWrite(this.descriptor, frames);
    if (written < frames.length) this.socket.write(frames.subarray(written));
  }
}

function tryWrite(descriptor: number, bytes: Buffer): number {
  try {
    return writeSync(descriptor, bytes, 0, bytes.length);
  } catch {
    return 0;
  }
}
