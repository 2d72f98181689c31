// On a floor full of monsters, `JSON.stringify` spends most of a turn on their squares. This takes about half as long.
import type { Board } from '@mazecast/shared/protocol/server-messages';

const ROW = Buffer.from('{"row":');
const COL = Buffer.from(',"col":');
const NEXT = Buffer.from('},');
const MOST_BYTES_PER_SQUARE = '{"row":999,"col":999},'.length;
const ZERO = 0x30;

let scratch = Buffer.alloc(0);

/** For a board with at least one monster. The bytes hold until the next call. */
export function crowdedBoardJson({ monsters, ...rest }: Board): Buffer {
  const head = `${JSON.stringify(rest).slice(0, -1)},"monsters":[`;
  const room = Buffer.byteLength(head) + monsters.length * MOST_BYTES_PER_SQUARE + 1;
  if (scratch.length < room) scratch = Buffer.alloc(room);
  const bytes = scratch;
  let at = bytes.write(head);
  for (const { row, col } of monsters) {
    at = putNumber(bytes, putBytes(bytes, at, ROW), row);
    at = putNumber(bytes, putBytes(bytes, at, COL), col);
    at = putBytes(bytes, at, NEXT);
  }
  // Over the last comma.
  return bytes.subarray(0, at - 1 + bytes.write(']}', at - 1));
}

function putBytes(bytes: Buffer, at: number, some: Buffer): number {
  for (let index = 0; index < some.length; index++) bytes[at++] = some[index] ?? 0;
  return at;
}

/** A row or a column is under 1,000. */
function putNumber(bytes: Buffer, at: number, value: number): number {
  if (value >= 100) bytes[at++] = ZERO + Math.trunc(value / 100);
  if (value >= 10) bytes[at++] = ZERO + (Math.trunc(value / 10) % 10);
  bytes[at] = ZERO + (value % 10);
  return at + 1;
}
