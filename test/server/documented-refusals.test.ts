import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'chai';
import { liftedQuotas, SIZES } from '../../server/basics/limits.js';
import { ROUTES } from '../../shared/protocol/routes.js';
import { LEVELS } from '../support/casts.js';
import { folderWith } from '../support/cleanup.js';
import { withoutReferences } from '../support/references.js';
import { useRunner } from '../support/runners.js';
import { http, move, startRaw } from '../support/server.js';
import { callRoute, recordTraffic } from '../support/traffic.js';

const BROKEN_MAZE = '+---+\n|h ?|\n+---+\n';
const CONTROLS = 'POST /api/classes/{id}/controls';
const STUDENTS = 'POST /api/classes/{id}/students';
const routes = (pattern) => Object.keys(ROUTES).filter((route) => pattern.test(route));

/** `refused` spoils a good call of each route, and holds the answer against that route's description. */
async function sceneOn(serve, options) {
  const server = await serve({ levels: LEVELS, ...options });
  const lesson = await recordTraffic(server);
  const { paths } = withoutReferences((await http(`${server.url}/api/openapi.json`)).body);
  const checker = new Ajv2020({ strict: false });
  const refused = async (some, code, changes) => {
    expect(some).to.have.length.above(0);
    for (const route of [some].flat()) {
      const { status, body } = (await callRoute(server, lesson, route, changes)).answer;
      expect(body.code, route).to.equal(code);
      const [method, path] = route.split(' ');
      const { description, content } = paths[path][method.toLowerCase()].responses[status] ?? {};
      expect(description, `${status} of ${route}`).to.contain(`\`${code}\``);
      const { schema } = content['application/json'];
      expect(checker.validate(schema, body), checker.errorsText()).to.equal(true);
      expect(schema.properties, route).to.include.keys(Object.keys(body));
    }
  };
  const control = (json) => server.client.api.control(lesson.code, lesson.key, json);
  return { server, lesson, refused, control };
}

describe('the OpenAPI document', () => {
  const serve = useRunner();
  const scene = (options) => sceneOn(serve, options);

  it("describes an upload's refusal, with its report", async () => {
    const { refused } = await scene();
    for (const content of [BROKEN_MAZE, 'Dear diary'])
      await refused('POST /api/levels', 'bad-level', {
        json: { files: [{ name: 'maze.txt', content }] },
      });
  });

  it('describes the refusals of a malformed or foreign request', async () => {
    const { refused } = await scene();
    const withBody = Object.keys(ROUTES).filter((route) => ROUTES[route].request);
    await refused(withBody, 'bad-json', { json: [] });
    await refused(withBody, 'bad-message', { json: { name: 1 } });
    await refused(withBody, 'too-large', { json: { name: Array(SIZES.bodyBytes).fill(0) } });
    await refused(routes(/(levels|games|classes)\/{id}/), 'bad-message', { id: '%E0' });
    await refused(routes(/xlsx/), 'bad-message', { query: '?zone=Moon' });
    await refused(routes(/ \/api\//), 'bad-origin', { headers: { origin: 'http://y' } });
  });

  it('describes those of a wrong name or key', async () => {
    const { refused } = await scene({ levelFolders: [folderWith({ 'broken.txt': BROKEN_MAZE })] });
    await refused(routes(/levels\/{id}/), 'no-level', { id: 'none' });
    await refused(routes(/levels\/{id}/), 'bad-level', { id: 'broken' });
    await refused(routes(/games\/{id}/), 'no-game', { id: 'none' });
    await refused(routes(/classes\/{id}/), 'no-class', { id: 'none' });
    await refused(routes(/schemas/), 'not-found', { id: 'none' });
    await refused(routes(/{student}/), 'no-student', { student: 'none' });
    const locked = Object.keys(ROUTES).filter((route) => ROUTES[route].key === 'required');
    await refused(
      locked.filter((route) => route.includes('classes')),
      'bad-key',
      { key: 'wrong' },
    );
    await refused(
      locked.filter((route) => !route.includes('classes')),
      'no-connection',
      { key: 'wrong' },
    );
    await refused(routes(/spotlights/), 'no-class', { id: 'none' });
    await refused(STUDENTS, 'bad-token', { key: 'wrong' });
    for (const [code, json] of [
      ['no-level', { action: 'start-round', level: 'none' }],
      ['bad-level', { action: 'start-round', level: 'broken' }],
      ['bad-options', { action: 'start-round', level: 'safe', floors: 9 }],
      ['bad-course', { action: 'course', ruleset: 'dragon', text: 'skip: 7' }],
      ['no-student', { action: 'remove', student: 'none' }],
    ])
      await refused(CONTROLS, code, { json });
  });

  it('describes those that follow from the state of a game or a class', async () => {
    const { server, lesson, refused, control } = await scene();
    const { code, key, student, studentToken } = lesson;
    const records = routes(/replay|review/);
    const dungeon = await startRaw(server, 'dungeon');
    await refused(records, 'still-playing', { id: dungeon.game });
    await dungeon.ask(move('q'));
    await refused(routes(/review/), 'no-odds', { id: dungeon.game });

    await control({ action: 'start-round', level: 'safe', sharedSeed: true });
    const cy = await startRaw(server, 'safe', { class: code, name: 'Cy' });
    cy.send(move('q'));
    await cy.drain();
    await refused(records, 'seed-hidden', { id: cy.game, key: cy.joined.student });
    const { students } = await server.client.monitor(code, key);
    const { student: cyId } = students.find(({ name }) => name === 'Cy');
    await refused(routes(/checklist$/), 'not-found', { student: cyId });
    await refused(CONTROLS, 'name-taken', { json: { action: 'rename', student, name: 'Cy' } });
    await refused(STUDENTS, 'name-taken', { key: undefined });

    await control({ action: 'set', locked: true, watching: false });
    await refused(STUDENTS, 'class-locked', { key: undefined, json: { name: 'Di' } });
    await refused(routes(/games\/{id}/), 'watching-off', { key: undefined });
    await refused(routes(/classmates/), 'watching-off', { key: studentToken });
    await control({ action: 'remove', student });
    await refused([...routes(/games\/{id}/), STUDENTS], 'removed', { key: studentToken });
  });

  it('describes those of the limits', async () => {
    const quotas = liftedQuotas();
    const { refused } = await scene({ quotas });
    // The server reads a rate afresh each time, so this uses it up at once.
    const exhaust = (...rates) => rates.forEach((rate) => (rate.burst = 0));
    exhaust(quotas.guessesPerConnection, quotas.guessesPerAddress);
    await refused(routes(/(games|classes)\/{id}/), 'too-many-guesses', { id: 'none' });
    exhaust(quotas.requestsPerConnection, quotas.requestsPerAddress);
    exhaust(quotas.messagesPerSocket);
    await refused(routes(/ \/api\//), 'too-fast');
  });
});
