import getRawBody from 'raw-body';
import type { z } from 'zod';
import { accept, refuse } from '@mazecast/shared/basics/result';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import { describeIssues } from '@mazecast/shared/protocol/fields';
import type { Answer } from '../../basics/failures.js';
import { SIZES } from '../../basics/limits.js';
import type { Call } from './responder.js';

const USUAL_LIMIT = {
  bytes: SIZES.bodyBytes,
  message: `A request may have ${SIZES.bodyBytes} bytes.`,
};

/** `express.json` would read an oversized body to its end before refusing it. */
export async function readBody<Body>(
  { request, response }: Call,
  schema: z.ZodType<Body>,
  limit: { bytes: number; message: string } = USUAL_LIMIT,
): Promise<Answer<Body>> {
  let text;
  try {
    text = await getRawBody(request, {
      limit: limit.bytes,
      length: request.headers['content-length'],
      encoding: 'utf-8',
    });
  } catch (error) {
    const isTooLarge = error instanceof Error && 'status' in error && error.status === 413;
    // Closing at once would reset a client that is still sending, and it would never see the answer.
    response.once('finish', () =>
      setTimeout(() => request.complete || request.destroy(), 1000).unref(),
    );
    request.resume();
    return isTooLarge
      ? refuse('too-large', limit.message)
      : refuse('bad-json', 'The request was cut off.');
  }
  const json = parseJsonObject(text);
  if (!json.ok) return json;
  const parsed = schema.safeParse(json.value);
  return parsed.success
    ? accept(parsed.data)
    : refuse('bad-message', `Bad request: ${describeIssues(parsed.error)}`);
}
