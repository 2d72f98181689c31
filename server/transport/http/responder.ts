import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Request, RequestHandler, Response } from 'express';
import { ERRORS } from '@mazecast/shared/protocol/errors';
import type { Answer, Refused } from '../../basics/failures.js';
import { Pacer } from '../../basics/pacer.js';
import type { Caller } from '../../classes/access.js';
import type { Addresses } from '../addresses.js';

/** One HTTP request. `credential` is from `Authorization: Bearer`. */
export interface Call extends Caller {
  readonly request: Request;
  readonly response: Response;
  readonly shareUrl: string;
  /** The route's `:id`, or the empty string. */
  readonly id: string;
  /** Aborted if the client leaves before it has its answer. */
  readonly signal: AbortSignal;
}

/** An answer that is sent piece by piece, as fast as the client reads it. */
export class Pieces {
  constructor(private readonly pieces: Iterable<string>) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    const pacer = new Pacer();
    for (const piece of this.pieces) {
      yield piece;
      await pacer.pause();
    }
  }
}

/** Stands between Express and the routes, which take a `Call` and give an `Answer`. */
export class Responder {
  constructor(
    private readonly addresses: Addresses,
    private readonly countRefusal: (refusal: Refused) => void,
  ) {}

  /** Sends what `handle` answers: text as it is, and anything else as JSON. */
  answering(handle: (call: Call) => Promise<Answer<object | string>>): RequestHandler {
    return async (request, response) => {
      const { id } = request.params;
      const leaving = new AbortController();
      response.once('close', () => response.writableFinished || leaving.abort());
      const answer = await handle({
        request,
        response,
        address: this.addresses.clientOf(request),
        credential: /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1],
        shareUrl: this.addresses.shareUrl(request.headers.host),
        id: typeof id === 'string' ? id : '',
        signal: leaving.signal,
      });
      response.set('Cache-Control', 'no-store');
      if (!answer.ok) this.refuse(response, answer);
      else if (!(answer.value instanceof Pieces)) response.send(answer.value);
      // It can fail only by the client leaving.
      else await pipeline(Readable.from(answer.value), response).catch(() => undefined);
    };
  }

  refuse(response: Response, refusal: Refused): void {
    const { status } = ERRORS[refusal.code];
    this.countRefusal(refusal);
    if (status === 429 || status === 503) response.set('Retry-After', '2');
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    // A refusal may carry more than its code and message, such as a level's problems.
    response.status(status).json({ ...refusal, ok: undefined });
  }
}
