import { Router } from 'express';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { ROUTES, schemaFor, type Route, type Schema } from '@mazecast/shared/protocol/routes';
import type { Answer } from '../../basics/failures.js';
import { readBody, type BodyLimit } from './body.js';
import type { Call, Pieces, Responder } from './responder.js';

type Listed = (typeof ROUTES)[keyof typeof ROUTES];

/** The handler reads the body when it chooses to, since a caller's rights are checked first. */
type ReadBody<Body> = (limit?: BodyLimit) => Promise<Answer<Body>>;
type RequestOf<Each> = Each extends { request: Schema<infer Body> } ? Body : never;
type ResponseOf<Each extends Route> = Each extends { mediaType: string }
  ? string | Uint8Array | Pieces
  : Each['response'] extends Schema<infer Body>
    ? Body
    : never;

/** What answers each route, by its `operationId`. The compiler holds it to the route's schemas. */
export type Handlers = {
  readonly [Each in Listed as Each['operationId']]: (
    call: Call,
    readBody: ReadBody<RequestOf<Each>>,
  ) => Promise<Answer<ResponseOf<Each>>>;
};

export function mountRoutes(gameSet: GameSet, responder: Responder, handlers: Handlers): Router {
  const router = Router();
  for (const [name, listed] of Object.entries(ROUTES)) {
    const [method = '', path = ''] = name.split(' ');
    const { request, status = 200 }: Route = listed;
    const handle = handlers[listed.operationId];
    router[method.toLowerCase() as 'get' | 'post' | 'delete'](
      path.replace(/\{(\w+)\}/g, ':$1'),
      responder.answering(status, (call) =>
        handle(call, (limit) =>
          readBody(call, schemaFor(gameSet, request as Schema<never>), limit),
        ),
      ),
    );
  }
  return router;
}
