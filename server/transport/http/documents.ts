import { accept } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { asyncApiDocument, openApiDocument, SCHEMAS } from '@mazecast/shared/protocol/documents';
import { jsonSchemaOf } from '@mazecast/shared/protocol/named-schemas';
import type { Handlers } from './handlers.js';
import { NOT_FOUND } from './responder.js';

type Document = Record<string, unknown>;

export function documentHandlers(gameSet: GameSet) {
  // Making one takes some milliseconds, which anybody could otherwise spend at will.
  const made = new Map<string, { url: string; document: Document }>();
  const answer = (name: string, url: string, make: () => Document) => {
    const last = made.get(name);
    const document = last?.url === url ? last.document : make();
    made.set(name, { url, document });
    return Promise.resolve(accept(document));
  };
  const schemas = new Map(Object.entries(SCHEMAS));
  return {
    getAsyncApi: ({ shareUrl }) =>
      answer('asyncapi', shareUrl, () => asyncApiDocument(gameSet, shareUrl)),
    getOpenApi: ({ shareUrl }) =>
      answer('openapi', shareUrl, () => openApiDocument(gameSet, shareUrl)),
    getSchema({ id }) {
      const name = id.toLowerCase();
      const schema = schemas.get(name);
      return schema
        ? answer(name, '', () => jsonSchemaOf(schema(gameSet)))
        : Promise.resolve(NOT_FOUND);
    },
  } satisfies Partial<Handlers>;
}
