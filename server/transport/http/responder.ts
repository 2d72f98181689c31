import type { Request, RequestHandler, Response } from 'express';
import { ERRORS } from '@mazecast/shared/protocol/errors';
import type { Answer, Refused } from '../../basics/failures.js';
import type { Caller } from '../../classes/access.js';
import type { Addresses } from '../addresses.js';

/** One HTTP request. `credential` is from `Authorization: Bearer`. */
export interface Call extends Caller {
  readonly request: Request;
  readonly response: Response;
  readonly shareUrl: string;
  /** The route's `:id`, or the empty string. */
  readonly id: string;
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
      const answer = await handle({
        request,
        response,
        address: this.addresses.clientOf(request),
        credential: /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1],
        shareUrl: this.addresses.shareUrl(request.headers.host),
        id: typeof id === 'string' ? id : '',
      });
      response.set('Cache-Control', 'no-store');
      if (answer.ok) response.send(answer.value);
      else this.refuse(response, answer);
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
