import { z } from 'zod';
import { errorBody } from './bodies.js';
import { clientMessage } from './client-messages.js';
import { replay } from './replay.js';
import { ROUTES } from './routes.js';
import type { Route } from './routes.js';
import { serverMessage } from './server-messages.js';

/** Rises only if a message or a route ever changes so that an older program would break. */
const PROTOCOL_VERSION = '1';

export const SCHEMAS: Readonly<Record<string, z.ZodType>> = {
  client: clientMessage,
  server: serverMessage,
  replay,
};

/** As input, so that unknown fields stay allowed: later releases add some. */
export function jsonSchemaOf(
  schema: z.ZodType,
  target: 'draft-7' | 'draft-2020-12' = 'draft-7',
): object {
  return z.toJSONSchema(schema, {
    io: 'input',
    target,
    override: ({ jsonSchema }) => delete jsonSchema.readOnly,
  });
}

function embedded(schema: z.ZodType, target?: 'draft-2020-12'): object {
  return { ...jsonSchemaOf(schema, target), $schema: undefined };
}

function messagesOf(options: readonly z.ZodType[]): Record<string, object> {
  const entries = options.map((schema) => {
    const object = (
      schema instanceof z.ZodDiscriminatedUnion ? schema.options[0] : schema
    ) as z.ZodObject<{ type: z.ZodLiteral<string> }>;
    const name = object.shape.type.value;
    return [name, { name, summary: schema.description, payload: embedded(schema) }] as const;
  });
  return Object.fromEntries(entries);
}

export function asyncApiDocument(serverUrl: string): object {
  const { host, pathname, protocol } = new URL(serverUrl);
  const [received, sent] = [messagesOf(clientMessage.options), messagesOf(serverMessage.options)];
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
  };
}

export function openApiDocument(serverUrl: string): object {
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries(ROUTES)) {
    const [method = '', path = ''] = name.split(' ');
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(path, route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Mazecast', version: PROTOCOL_VERSION },
    servers: [{ url: serverUrl }],
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      schemas: { Error: embedded(errorBody, 'draft-2020-12') },
    },
  };
}

function operationOf(
  path: string,
  { summary, request, response, status = 200, mediaType = 'application/json', key }: Route,
): object {
  const content = (schema: z.ZodType, type: string): object => ({
    [type]: { schema: embedded(schema, 'draft-2020-12') },
  });
  return {
    summary,
    parameters: [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...(key && { security: key === 'required' ? [{ key: [] }] : [{}, { key: [] }] }),
    ...(request && {
      requestBody: { required: true, content: content(request, 'application/json') },
    }),
    responses: {
      [status]: { description: 'Success.', content: content(response, mediaType) },
      default: {
        description: 'A refusal.',
        content: { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } },
      },
    },
  };
}
