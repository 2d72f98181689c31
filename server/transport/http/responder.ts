import type { Request, RequestHandler, Response } from 'express';
import { refuse } from '@mazecast/shared/basics/result';
import { ERRORS } from '@mazecast/shared/protocol/errors';
import type { Account } from '../../basics/account.js';
import type { Caller } from '../../basics/caller.js';
import type { Answer, Refused } from '../../basics/failures.js';
import type { Rate } from '../../basics/limits.js';
import { costOfBytes, waitForThread } from '../../basics/main-thread.js';
import { sleep } from '../../basics/time.js';
import type { Addresses } from '../addresses.js';
import { jsonPieces } from './json-pieces.js';
import type { RequestQueue } from './request-queue.js';

/** One HTTP request. `credential` is from `Authorization: Bearer`. */
export interface Call extends Caller {
  readonly request: Request;
  readonly response: Response;
  readonly shareUrl: string;
  /** The route's `{id}`, or the empty string. */
  readonly id: string;
  /** The same, as the code of a game or a class. */
  readonly code: string;
}

/** A text that is made only as it is sent. */
export class Pieces {
  constructor(readonly pieces: Iterator<string, unknown>) {}
}

interface Parts {
  readonly addresses: Addresses;
  readonly requests: RequestQueue;
  readonly byteRate: Rate;
  readonly countRefusal: (refusal: Refused) => void;
}

export const NOT_FOUND = refuse('not-found', 'There is nothing at this address.');

const CHUNK_LENGTH = 32 * 1024;

/** Stands between Express and the routes, which take a `Call` and give an `Answer`. */
export class Responder {
  constructor(private readonly parts: Parts) {}

  /** Sends what `handle` answers: text and bytes as they are, and anything else as JSON. */
  answering(
    status: number,
    handle: (call: Call) => Promise<Answer<object | string>>,
  ): RequestHandler {
    const { addresses, requests } = this.parts;
    return async (request, response) => {
      const id = String(request.params.id ?? '');
      const account = requests.accountOf(request);
      const answer = await handle({
        request,
        response,
        account,
        credential: /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1],
        shareUrl: addresses.shareUrl(request.headers.host),
        id,
        code: id.toUpperCase(),
      });
      response.set('Cache-Control', 'no-store');
      // A refusal may carry more than its code and message, such as a level's thousands of problems.
      if (!answer.ok) {
        const pieces = jsonPieces({ ...answer, ok: undefined });
        return this.send(this.refusing(response, answer), account, pieces);
      }
      const { value } = answer;
      response.status(status);
      if (typeof value === 'string') response.send(value);
      else if (value instanceof Uint8Array) await this.sendBytes(response, account, value);
      else if (value instanceof Pieces) await this.send(response, account, value.pieces);
      else await this.send(response.type('json'), account, jsonPieces(value));
    };
  }

  refuse(response: Response, { code, message }: Refused): void {
    this.refusing(response, { ok: false, code, message }).json({ code, message });
  }

  private refusing(response: Response, refusal: Refused): Response {
    const { status } = ERRORS[refusal.code];
    this.parts.countRefusal(refusal);
    if (status === 429 || status === 503) response.set('Retry-After', '2');
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    return response.status(status).type('json');
  }

  private async sendBytes(response: Response, account: Account, bytes: Uint8Array) {
    const allowance = account.allowance(this.parts.byteRate);
    allowance.spend(bytes.length);
    if (allowance.overdrawnMs > 0) await sleep(allowance.overdrawnMs);
    response.set('Content-Length', `${bytes.length}`).end(bytes);
  }

  /** A long answer goes out chunk by chunk: each in its turn, and none before the client has read the last. */
  private async send(response: Response, account: Account, pieces: Iterator<string, unknown>) {
    let chunk = nextChunk(pieces);
    if (chunk.length < CHUNK_LENGTH) return void response.send(chunk);
    const allowance = account.allowance(this.parts.byteRate);
    const drain = new Drain(response);
    for (; chunk !== '' && !account.isGone; chunk = nextChunk(pieces)) {
      allowance.spend(chunk.length);
      if (!response.write(chunk)) await drain.next();
      if (allowance.overdrawnMs > 0) await sleep(allowance.overdrawnMs);
      await waitForThread(account, costOfBytes(chunk.length));
    }
    response.end();
  }
}

/** Waits for a response to drain or close. `compression` cannot take a listener off again, so one serves every wait. */
class Drain {
  private wake: (() => void) | undefined;

  constructor(private readonly response: Response) {
    const wake = (): void => this.wake?.();
    response.on('drain', wake);
    response.on('close', wake);
  }

  next(): Promise<void> {
    return new Promise((resolve) => (this.response.destroyed ? resolve() : (this.wake = resolve)));
  }
}

function nextChunk(pieces: Iterator<string, unknown>): string {
  let chunk = '';
  for (let next; chunk.length < CHUNK_LENGTH && !(next = pieces.next()).done;) chunk += next.value;
  return chunk;
}
