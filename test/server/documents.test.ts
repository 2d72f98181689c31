import { readFileSync } from 'node:fs';
import specs from '@asyncapi/specs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'chai';
import { classControl } from '../../shared/protocol/class-bodies.js';
import { clientMessage } from '../../shared/protocol/client-messages.js';
import { ERRORS } from '../../shared/protocol/errors.js';
import { ROUTES } from '../../shared/protocol/routes.js';
import { serverMessage } from '../../shared/protocol/server-messages.js';
import { checklistWith, IN_THE_WALL, LEVELS } from '../support/casts.js';
import { SAFE_MAZE } from '../support/levels.js';
import { http, joinRaw, move, serve, startRaw, watchRaw } from '../support/server.js';

const LENIENT = { strict: false, validateFormats: false };
const PROTOCOL_PAGE = readFileSync('docs/protocol.md', 'utf8');
const fetchJson = async (server, path) => (await http(`${server.url}/api/${path}`)).body;

function expectValid(Checker, schema, value) {
  const checker = new Checker(LENIENT);
  expect(
    checker.validate(schema, value),
    `${checker.errorsText()} in ${JSON.stringify(value).slice(0, 300)}`,
  ).to.equal(true);
}

/** A lesson in which the server has cause to send every type of message. */
async function recordTraffic(server) {
  const { api } = server.client;
  const { code, key } = await api.createClass('Lab');
  await api.control(code, key, { action: 'start-round', level: 'pen' });
  const player = await startRaw(server, 'pen', { class: code, name: 'Ada' });
  const [spectator, instructor] = [await watchRaw(server, player.game), await server.socket()];
  await instructor.ask({ type: 'monitor', class: code, key });
  spectator.send({ type: 'vote', key: 'd' }, { type: 'react', reaction: 'wow' });
  await Promise.all([player.next('audience'), player.next('standing'), player.next('leaderboard')]);
  player.send(move('w', 1), move('d', 1), move('q', 2), { type: 'again' });
  const { game, token } = await player.next('joined');
  const dungeon = await startRaw(server, 'dungeon');
  const caster = await startRaw(server, 'corridor', { class: code, name: 'Bob', cast: true });
  caster.send({ type: 'cast', key: 'd', rows: IN_THE_WALL }, { type: 'cast', ending: 'crash' });
  await api.sendChecklist(code, player.joined.student, checklistWith({ win: 'fail' }));
  const onlooker = await watchRaw(server, (await server.start('safe')).id);
  const sockets = [
    player,
    spectator,
    instructor,
    dungeon,
    caster,
    onlooker,
    await joinRaw(server, { type: 'resume', game, token }),
  ];
  await Promise.all(sockets.map((socket) => socket.drain()));
  const { student } = instructor.received.find(({ type }) => type === 'roster').students[0];
  return {
    messages: sockets.flatMap(({ received }) => received),
    code,
    key,
    game: player.game,
    student,
    studentToken: player.joined.student,
    cast: caster.game,
  };
}

describe("the protocol's documents", () => {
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
      await fetchJson(server, 'asyncapi.json'),
      await fetchJson(server, 'schemas/server.json'),
    ];
    const isValid = new Ajv(LENIENT).compile(schema);
    for (const message of messages) {
      expectValid(Ajv, channels.socket.messages[message.type].payload, message);
      expect([isValid(message), serverMessage.parse(message)]).to.eql([true, message]);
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
    const { code, key, game, student, studentToken, cast } = await recordTraffic(server);
    const { paths } = await fetchJson(server, 'openapi.json');
    const ids = { levels: 'dungeon', games: game, classes: code, schemas: 'replay' };
    const bodies = {
      levels: { files: [{ name: 'maze.txt', content: SAFE_MAZE }] },
      classes: { name: 'New' },
      controls: { action: 'set', locked: true },
      students: { name: 'Ada' },
      checklists: checklistWith({ rescue: 'pass' }),
    };
    const replay = await fetchJson(server, `games/${cast}/replay`);
    expectValid(Ajv, await fetchJson(server, 'schemas/replay.json'), replay);
    // These two take away what the others need.
    const lateness = (route) => route.endsWith('/leave') + 2 * route.startsWith('DELETE');
    for (const route of Object.keys(ROUTES).sort((a, b) => lateness(a) - lateness(b))) {
      const [method, path] = route.split(' ');
      const { responses, requestBody } = paths[path][method.toLowerCase()];
      const json = requestBody && bodies[path.split('/').at(-1)];
      if (json) expectValid(Ajv2020, requestBody.content['application/json'].schema, json);
      const answer = await http(
        server.url + path.replace('{id}', ids[path.split('/')[2]]).replace('{student}', student),
        { method, key: /(students|checklists|leave)$/.test(path) ? studentToken : key, json },
      );
      expect(responses, `${route}: ${answer.text}`).to.have.property(answer.status);
      const { schema } =
        responses[answer.status].content[answer.headers.get('content-type').split(';')[0]];
      expectValid(Ajv2020, schema, answer.body ?? answer.text);
      if (answer.body) expect(ROUTES[route].response.parse(answer.body)).to.eql(answer.body);
    }
  });

  it("hold for the protocol page's examples", async () => {
    const server = await serve();
    const [client, fromServer, { paths }] = await Promise.all(
      ['schemas/client.json', 'schemas/server.json', 'openapi.json'].map((path) =>
        fetchJson(server, path),
      ),
    );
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

  it('agree with the protocol page on every message, control, route and error', async () => {
    const { channels } = await fetchJson(await serve(), 'asyncapi.json');
    const names = [
      ...Object.keys(channels.socket.messages),
      ...classControl.options.map(({ shape }) => shape.action.value),
      ...Object.keys(ROUTES),
    ];
    const fields = clientMessage.options.flatMap(({ shape }) => Object.keys(shape));
    expect(
      [...names, ...fields].filter((name) => !PROTOCOL_PAGE.includes(`\`${name}\``)),
      'missing from docs/protocol.md',
    ).to.eql([]);
    const rows = Object.entries(ERRORS).map(
      ([code, { status, retryable }]) => `| \`${code}\` | ${status} | ${retryable ? 'yes' : ''} |`,
    );
    expect(rows.filter((row) => !PROTOCOL_PAGE.includes(row))).to.eql([]);
  });
});
