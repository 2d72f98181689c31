import type { Request, RequestHandler, Response } from 'express';
import { ERRORS } from '@mazecast/shared/protocol/errors';
import type { Answer, Refused } from '../../basics/failures.js';
import type { Services } from '../../main/services.js';

export interface Call {
  readonly request: Request;
  readonly response: Response;
  readonly address: string;
  /** From `Authorization: Bearer`. */
  readonly key: string | undefined;
  readonly shareUrl: string;
  /** The route's one parameter, or the empty string. */
  readonly id: string;
}

export function sendRefusal({ metrics }: Services, response: Response, refusal: Refused): void {
  const { status } = ERRORS[refusal.code];
  metrics.refusals.inc({ code: refusal.code });
  if (status === 429 || status === 503) response.set('Retry-After', '2');
  if (status === 401) response.set('WWW-Authenticate', 'Bearer');
  // A refusal may carry more than its code and message, such as a level's problems.
  response.status(status).json({ ...refusal, ok: undefined });
}

/** Sends what `handle` answers: text as it is, and anything else as JSON. */
export function answering(
  services: Services,
  handle: (call: Call) => Promise<Answer<object | string>>,
): RequestHandler {
  const { addresses } = services;
  return async (request, response) => {
    const { id } = request.params;
    const answer = await handle({
      request,
      response,
      address: addresses.clientOf(request),
      key: /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1],
      shareUrl: addresses.shareUrl(request.headers.host),
      id: typeof id === 'string' ? id : '',
    });
    response.set('Cache-Control', 'no-store');
    if (answer.ok) response.send(answer.value);
    else sendRefusal(services, response, answer);
  };
}
