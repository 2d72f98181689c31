import type { Board, ServerMessage } from '@mazecast/shared/protocol/server-messages';
import { crowdedBoardJson } from './crowded-board.js';

const MANY_MONSTERS = 1000;
const FINAL_TEXT_FRAME = 0x81;

const encoded = new WeakMap<ServerMessage, Buffer>();

/** A message object is encoded once, and the same bytes then go to every socket that is sent it. */
export function frameOf(message: ServerMessage): Buffer {
  let frame = encoded.get(message);
  if (!frame) encoded.set(message, (frame = encode(message)));
  return frame;
}

export function isCrowded(message: ServerMessage): boolean {
  return message.type === 'board' && message.monsters.length > MANY_MONSTERS;
}

function encode(message: ServerMessage): Buffer {
  return frameAround(
    isCrowded(message) ? crowdedBoardJson(message as Board) : JSON.stringify(message),
  );
}

/** For a transport that has no frames of its own. */
export function textIn(frame: Buffer): Buffer {
  return frame.subarray(frame[1] === 127 ? 10 : frame[1] === 126 ? 4 : 2);
}

/** A whole WebSocket frame (RFC 6455, section 5.2). */
export function frameAround(text: string | Buffer): Buffer {
  const length = Buffer.byteLength(text);
  const header = length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const frame = Buffer.allocUnsafe(header + length);
  frame[0] = FINAL_TEXT_FRAME;
  frame[1] = header === 2 ? length : header === 4 ? 126 : 127;
  if (header === 4) frame.writeUInt16BE(length, 2);
  if (header === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  if (typeof text === 'string') frame.write(text, header);
  else frame.set(text, header);
  return frame;
}
