import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import { asyncApiDocument, openApiDocument, SCHEMAS } from '@mazecast/shared/protocol/documents';
import { jsonSchemaOf } from '@mazecast/shared/protocol/named-schemas';
import type { Responder } from './responder.js';

export function documentRoutes(responder: Responder): Router {
  const router = Router();
  const serve = (path: string, make: (serverUrl: string) => object): void => {
    // Making one takes some milliseconds, which anybody could otherwise spend at will.
    let made: { url: string; document: object } | undefined;
    const answer = responder.answering(({ shareUrl: url }) => {
      if (made?.url !== url) made = { url, document: make(url) };
      return Promise.resolve(accept(made.document));
    });
    router.get(path, answer);
  };
  serve('/asyncapi.json', asyncApiDocument);
  serve('/openapi.json', openApiDocument);
  for (const [name, schema] of Object.entries(SCHEMAS))
    serve(`/schemas/${name}.json`, () => jsonSchemaOf(schema));
  return router;
}
