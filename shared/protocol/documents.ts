import * as z from 'zod';
import type { GameSet } from '../games/game-set.js';
import { errorBody } from './bodies.js';
import { clientMessage } from './client-messages.js';
import { ERRORS } from './errors.js';
import { NamedSchemas } from './named-schemas.js';
import { replay } from './replay.js';
import { refusalsOf, ROUTES, schemaFor, type Route, type Schema } from './routes.js';
import { serverMessage } from './server-messages.js';

/** Rises only if a message or a route ever changes so that an older program would break. */
const PROTOCOL_VERSION = '1';

export const SCHEMAS: Readonly<Record<string, (gameSet: GameSet) => z.ZodType>> = {
  client: clientMessage,
  server: serverMessage,
  replay,
};

function messagesOf(options: readonly z.ZodType[], schemas: NamedSchemas): Record<string, object> {
  const entries = options.map((schema) => {
    const object = (
      schema instanceof z.ZodDiscriminatedUnion ? schema.options[0] : schema
    ) as z.ZodObject<{ type: z.ZodLiteral<string> }>;
    const name = object.shape.type.value;
    return [name, { name, summary: schema.description, payload: schemas.refer(schema) }] as const;
  });
  return Object.fromEntries(entries);
}

export function asyncApiDocument(gameSet: GameSet, serverUrl: string) {
  const { host, pathname, protocol } = new URL(serverUrl);
  const schemas = new NamedSchemas('asyncapi');
  const received = messagesOf(clientMessage(gameSet).options, schemas);
  const sent = messagesOf(serverMessage(gameSet).options, schemas);
  const operation = (action: string, messages: object): object => ({
    action,
    channel: { $ref: '#/channels/socket' },
    messages: Object.keys(messages).map((name) => ({ $ref: `#/channels/socket/messages/${name}` })),
  });
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Mazecast',
      version: PROTOCOL_VERSION,
      description: 'One JSON object in each text frame. Ignore unknown types and fields.',
    },
    defaultContentType: 'application/json',
    servers: {
      mazecast: {
        host,
        protocol: protocol === 'https:' ? 'wss' : 'ws',
        ...(pathname !== '/' && { pathname }),
      },
    },
    channels: { socket: { address: '/ws', messages: { ...received, ...sent } } },
    operations: {
      receiveRequests: operation('receive', received),
      sendNews: operation('send', sent),
    },
    components: { schemas: schemas.byName },
  };
}

export function openApiDocument(gameSet: GameSet, serverUrl: string) {
  const schemas = new NamedSchemas('openapi');
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const [method = '', path = ''] = name.split(' ');
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: operationOf(gameSet, path, route, schemas),
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Mazecast', version: PROTOCOL_VERSION },
    servers: [{ url: serverUrl }],
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      schemas: schemas.byName,
    },
  };
}

function operationOf(gameSet: GameSet, path: string, route: Route, schemas: NamedSchemas): object {
  const { operationId, summary, request, response, status = 200, mediaType, key } = route;
  const content = (schema: Schema, type = 'application/json'): object => ({
    [type]: { schema: schemas.refer(schemaFor(gameSet, schema)) },
  });
  const refusals = [...explainRefusals(path, route)].map(
    ([refused, description]) =>
      [
        refused,
        { description, content: content(route.refusalBodies?.[refused] ?? errorBody) },
      ] as const,
  );
  return {
    operationId,
    summary,
    parameters: parametersOf(path, route),
    ...(key && { security: key === 'required' ? [{ key: [] }] : [{}, { key: [] }] }),
    ...(request && { requestBody: { required: true, content: content(request) } }),
    responses: {
      [status]: { description: 'Success.', content: content(response, mediaType) },
      ...Object.fromEntries(refusals),
      default: {
        description: 'Any other refusal, such as a fault in the server.',
        content: content(errorBody),
      },
    },
  };
}

function parametersOf(path: string, { query = {} }: Route): object[] {
  const schema = { type: 'string' };
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema,
    })),
    ...Object.entries(query).map(([name, description]) => ({
      name,
      in: 'query',
      description,
      schema,
    })),
  ];
}

/** By status: a Markdown list of the codes that come with it. */
function explainRefusals(path: string, route: Route): Map<number, string> {
  const lists = new Map<number, string>();
  for (const code of refusalsOf(path, route)) {
    const { status, meaning } = ERRORS[code];
    lists.set(status, `${lists.get(status) ?? ''}- \`${code}\`: ${meaning}\n`);
  }
  return lists;
}
