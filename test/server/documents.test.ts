import { readFileSync } from 'node:fs';
import specs from '@asyncapi/specs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { errorBody } from '../../shared/protocol/bodies.js';
import { clientMessage } from '../../shared/protocol/client-messages.js';
import { jsonSchemaOf } from '../../shared/protocol/named-schemas.js';
import { ROUTES, schemaFor } from '../../shared/protocol/routes.js';
import { serverMessage } from '../../shared/protocol/server-messages.js';
import { LEVELS } from '../support/casts.js';
import { withoutReferences } from '../support/references.js';
import { useRunner } from '../support/runners.js';
import { http } from '../support/server.js';
import { callEveryRoute, recordTraffic } from '../support/traffic.js';

const LENIENT = { strict: false, validateFormats: false };
const PROTOCOL_PAGE = readFileSync('docs/reference/protocol.md', 'utf8');
const fetchJson = async (server, path) => (await http(`${server.url}/api/${path}`)).body;
const fetchWhole = async (server, path) => withoutReferences(await fetchJson(server, path));

/** Every object in a piece of JSON, however deep. */
const partsOf = (value) =>
  typeof value === 'object' && value !== null
    ? [value, ...Object.values(value).flatMap(partsOf)]
    : [];

function expectValid(Checker, schema, value) {
  const checker = new Checker(LENIENT);
  expect(
    checker.validate(schema, value),
    `${checker.errorsText()} in ${JSON.stringify(value).slice(0, 300)}`,
  ).to.equal(true);
}

describe("the protocol's documents", () => {
  const serve = useRunner();

  it('are valid AsyncAPI and OpenAPI', async () => {
    const server = await serve();
    expect(
      new Ajv({ ...LENIENT, meta: false, validateSchema: false }).validate(
        specs.schemas['3.0.0'],
        await fetchJson(server, 'asyncapi.json'),
      ),
    ).to.equal(true);
    expect(await new Validator().validate(await fetchJson(server, 'openapi.json'))).to.eql({
      valid: true,
    });
  });

  it('hold for real traffic of every type, which has no field that they lack', async () => {
    const server = await serve({ levels: LEVELS });
    const { messages } = await recordTraffic(server);
    const [{ channels, operations }, schema] = [
      await fetchWhole(server, 'asyncapi.json'),
      await fetchJson(server, 'schemas/server.json'),
    ];
    const isValid = new Ajv(LENIENT).compile(schema);
    for (const message of messages) {
      expectValid(Ajv, channels.socket.messages[message.type].payload, message);
      expect([isValid(message), serverMessage(SHIPPED_GAMES).parse(message)]).to.eql([
        true,
        message,
      ]);
    }
    expect([...new Set(messages.map(({ type }) => type))]).to.have.members(
      operations.sendNews.messages.map(({ $ref }) => $ref.split('/').at(-1)),
    );
    expect(isValid({ ...messages.find(({ type }) => type === 'board'), turn: 'one' })).to.equal(
      false,
    );
  });

  it('hold for a real answer from every route', async () => {
    const server = await serve({ levels: LEVELS });
    const lesson = await recordTraffic(server);
    const { paths } = await fetchWhole(server, 'openapi.json');
    const replay = await fetchJson(server, `games/${lesson.cast}/replay`);
    expectValid(Ajv, await fetchJson(server, 'schemas/replay.json'), replay);
    for (const { route, json, answer } of await callEveryRoute(server, lesson)) {
      const [method, path] = route.split(' ');
      const { responses, requestBody } = paths[path][method.toLowerCase()];
      if (requestBody) expectValid(Ajv2020, requestBody.content['application/json'].schema, json);
      expect(answer.status, `${route}: ${answer.text}`).to.be.below(300);
      expect(responses, route).to.have.property(answer.status);
      const { schema } =
        responses[answer.status].content[answer.headers.get('content-type').split(';')[0]];
      expectValid(Ajv2020, schema, answer.body ?? answer.text);
      if (answer.body)
        expect(schemaFor(SHIPPED_GAMES, ROUTES[route].response).parse(answer.body)).to.eql(
          answer.body,
        );
    }
  });

  it('name every object, choice and union, and give each name to one schema', async () => {
    const server = await serve();
    for (const name of ['asyncapi.json', 'openapi.json']) {
      const document = await fetchJson(server, name);
      const { schemas } = document.components;
      const unnamed = partsOf(document).filter(
        (part) =>
          (part.properties || part.enum || part.oneOf || part.anyOf || part.prefixItems) &&
          schemas[part.title] !== part,
      );
      expect(unnamed, `Give these a title with meta(), for ${name}`).to.eql([]);
      expect(Object.keys(schemas).filter((title) => !/^[A-Z][A-Za-z]+$/.test(title))).to.eql([]);
    }

    const bodies = Object.values(ROUTES).flatMap(({ request, response, refusalBodies = {} }) =>
      [request ?? [], response, Object.values(refusalBodies)].flat(),
    );
    const sources = [clientMessage, serverMessage, errorBody, ...bodies].map((body) =>
      jsonSchemaOf(schemaFor(SHIPPED_GAMES, body)),
    );
    const shapes = new Map();
    for (const part of partsOf(sources).filter(({ title }) => typeof title === 'string')) {
      const shape = { ...part, description: undefined, $schema: undefined };
      expect(shape, `Two schemas are called ${part.title}`).to.eql(shapes.get(part.title) ?? shape);
      shapes.set(part.title, shape);
    }
    expect([...shapes.keys()]).to.include.members(['Board', 'Error', 'RefusedLevel']);
  });

  it('give each route an operationId of its own, and list its query', async () => {
    const { paths } = await fetchJson(await serve(), 'openapi.json');
    const ids = Object.values(paths).flatMap((methods) =>
      Object.values(methods).map(({ operationId }) => operationId),
    );
    expect(new Set(ids).size).to.equal(Object.keys(ROUTES).length);
    for (const id of ids) expect(id).to.match(/^[a-z]+[A-Z][A-Za-z]+$/);
    const { parameters } = paths['/api/classes/{id}/results.xlsx'].get;
    expect(parameters.map((each) => `${each.in} ${each.name}`)).to.eql(['path id', 'query zone']);
  });

  it("hold for the protocol page's examples", async () => {
    const server = await serve();
    const client = await fetchJson(server, 'schemas/client.json');
    const fromServer = await fetchJson(server, 'schemas/server.json');
    const { paths } = await fetchWhole(server, 'openapi.json');
    const examples = [...PROTOCOL_PAGE.matchAll(/```json\n(.*?)```/gs)].map(([, text]) =>
      JSON.parse(text),
    );
    expect(examples).to.have.length.above(4);
    for (const example of examples) {
      if (example.action)
        expectValid(
          Ajv2020,
          paths['/api/classes/{id}/controls'].post.requestBody.content['application/json'].schema,
          example,
        );
      else
        expectValid(Ajv, ['board', 'error'].includes(example.type) ? fromServer : client, example);
    }
  });
});
