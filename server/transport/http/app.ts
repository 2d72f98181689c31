import type { RequestListener } from 'node:http';
import { constants } from 'node:zlib';
import compression from 'compression';
import express from 'express';
import type { ErrorRequestHandler, RequestHandler } from 'express';
import { refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { ClientGone, type Explain } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { BAD_ORIGIN, type Addresses } from '../addresses.js';
import { TRAFFIC_PATHS } from './connections.js';
import { mountRoutes, type Handlers } from './handlers.js';
import { pageRoutes } from './page.js';
import type { RequestQueue } from './request-queue.js';
import { NOT_FOUND, type Responder } from './responder.js';
import { securityHeaders } from './security-headers.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly addresses: Addresses;
  readonly requests: RequestQueue;
  readonly guard: Guard;
  readonly responder: Responder;
  readonly explain: Explain;
}

export function createApp(parts: Parts, handlers: Handlers): RequestListener {
  const { gameSet, addresses, requests, responder, explain } = parts;
  const app = express();
  app.use((request, _response, next) => {
    request.url = addresses.withoutPrefix(request.url);
    next();
  });
  app.use(securityHeaders);
  app.use('/metrics', compression());
  app.use('/api', admit(parts));
  // The usual level takes five times the CPU on a large floor, and the page's own files are small.
  app.use('/api', compression({ level: constants.Z_BEST_SPEED }));
  app.use(mountRoutes(gameSet, responder, handlers));
  app.use(compression(), pageRoutes(addresses.prefix, gameSet));
  app.use((_request, response) => responder.refuse(response, NOT_FOUND));
  app.use(reportFailure(responder, explain));
  return requests.before(app);
}

function admit({ addresses, requests, guard, responder }: Parts): RequestHandler {
  return (request, response, next) => {
    if (!addresses.allowsOrigin(request)) return responder.refuse(response, BAD_ORIGIN);
    const isTraffic = request.method === 'POST' && TRAFFIC_PATHS.includes(request.path);
    const refusal = isTraffic ? undefined : guard.refuseRequest(requests.accountOf(request));
    if (refusal) return responder.refuse(response, refusal);
    const { origin } = request.headers;
    if (origin !== undefined && addresses.listsOrigin(origin)) {
      response.vary('Origin').set({
        'Access-Control-Allow-Origin': origin,
        'Access-Control-Allow-Methods': 'GET, POST, DELETE',
        'Access-Control-Allow-Headers': 'Authorization, Content-Type',
      });
    }
    if (request.method === 'OPTIONS') response.sendStatus(204);
    else next();
  };
}

function reportFailure(responder: Responder, explain: Explain): ErrorRequestHandler {
  return (error: unknown, _request, response, next) => {
    if (response.headersSent) return next(error);
    if (error instanceof ClientGone) return;
    // Express marks the errors that are the request's fault, such as a bad escape in its path.
    const isMalformed = error instanceof Error && 'status' in error && Number(error.status) < 500;
    responder.refuse(
      response,
      isMalformed ? refuse('bad-message', 'The request is malformed.') : explain(error),
    );
  };
}
