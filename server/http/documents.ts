import { Router } from 'express';
import { accept } from '../../shared/engine/result.js';
import {
  asyncApiDocument,
  jsonSchemaOf,
  openApiDocument,
  SCHEMAS,
} from '../../shared/protocol/documents.js';
import type { Services } from '../services.js';
import { answering } from './answers.js';

export function documentRoutes(services: Services): Router {
  const router = Router();
  const serve = (path: string, make: (serverUrl: string) => object): void => {
    // Making one takes some milliseconds, which anybody could otherwise spend at will.
    let made: { url: string; document: object } | undefined;
    const answer = answering(services, ({ shareUrl: url }) => {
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
