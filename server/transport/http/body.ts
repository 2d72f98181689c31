import { Transform } from 'node:stream';
import getRawBody from 'raw-body';
import type { z } from 'zod';
import { accept, refuse } from '@mazecast/shared/basics/result';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import { describeIssues } from '@mazecast/shared/protocol/fields';
import { Interrupted, type Answer, type Refused } from '../../basics/failures.js';
import { SIZES } from '../../basics/limits.js';
import { costOfBytes, waitForThread } from '../../basics/main-thread.js';
import { time } from '../../basics/time.js';
import type { Call } from './responder.js';

export interface BodyLimit {
  readonly bytes: number;
  readonly message: string;
  /** Told of each chunk as it arrives, so that nobody can fill the memory with bodies that never end. */
  readonly charge?: (bytes: number) => Refused | undefined;
}

const USUAL_LIMIT = {
  bytes: SIZES.bodyBytes,
  message: `A request may have ${SIZES.bodyBytes} bytes.`,
};

const CUT_OFF = refuse('bad-json', 'The request was cut off.');

export async function readBody<Body>(
  call: Call,
  schema: z.ZodType<Body>,
  limit: BodyLimit = USUAL_LIMIT,
): Promise<Answer<Body>> {
  const bytes = await readBytes(call, limit);
  if (!bytes.ok) return bytes;
  await waitForThread(call.account, costOfBytes(bytes.value.length));
  if (countPunctuation(bytes.value) > SIZES.bodyBytes)
    return refuse('too-large', 'The request has too many fields and items.');
  const json = parseJsonObject(new TextDecoder().decode(bytes.value));
  if (!json.ok) return json;
  const parsed = schema.safeParse(json.value);
  return parsed.success
    ? accept(parsed.data)
    : refuse('bad-message', `Bad request: ${describeIssues(parsed.error)}`);
}

/** `express.json` would read an oversized body to its end before refusing it. */
async function readBytes({ request, response }: Call, limit: BodyLimit): Promise<Answer<Buffer>> {
  const meter = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      const refusal = limit.charge?.(chunk.length);
      done(refusal && new Interrupted(refusal), chunk);
    },
  });
  // raw-body stops listening once it has failed, and a later error must not end the process.
  meter.on('error', () => undefined);
  // `pipeline` would destroy the request on a refusal, and with it the way back to the client.
  const cutOff = (): unknown => request.readableEnded || meter.destroy(new Error('cut off'));
  if (request.destroyed) return CUT_OFF;
  request.once('close', cutOff);
  try {
    const length = request.headers['content-length'];
    return accept(await getRawBody(request.pipe(meter), { limit: limit.bytes, length }));
  } catch (error) {
    // Closing at once would reset a client that is still sending, and it would never see the answer.
    response.once('finish', () =>
      time.setTimeout(() => request.complete || request.destroy(), 1000).unref(),
    );
    request.unpipe().resume();
    if (error instanceof Interrupted) return error.refusal;
    const isTooLarge = error instanceof Error && 'status' in error && error.status === 413;
    return isTooLarge ? refuse('too-large', limit.message) : CUT_OFF;
  } finally {
    request.off('close', cutOff);
  }
}

const [QUOTE, BACKSLASH, SPACE] = [0x22, 0x5c, 0x20];

/** Counts the bytes outside strings. Two megabytes of text parse at once, and as many brackets take a second. */
function countPunctuation(json: Buffer): number {
  let [count, isInString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at] ?? 0;
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(byte === BACKSLASH);
    else count += Number(byte > SPACE);
  }
  return count;
}
