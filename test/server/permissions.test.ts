import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { classControl } from '../../shared/protocol/class-controls.js';
import { clientMessage } from '../../shared/protocol/client-messages.js';
import { ROUTES } from '../../shared/protocol/routes.js';
import { deskOf, paperOf } from '../support/downloads.js';
import { SAFE_MAZE } from '../support/levels.js';
import { noProgram, STAFF_KEY, useRunner } from '../support/runners.js';
import { http, move, startRaw, watchRaw } from '../support/server.js';

const ROLES = ['stranger', 'spectator', 'student', 'other instructor', 'instructor', 'assistant'];
const OK = 'ok';
const CHECKLIST = { ruleset: 'dragon', rules: [{ id: 'win', verdict: 'fail', message: 'No.' }] };
const HAND_IN = { ruleset: 'dragon', files: noProgram() };
const PAPER = { ...paperOf('ann', 1, noProgram()), problem: 'It is too large.' };
const everyone = (answer) => Array(6).fill(answer);
const staffOnly = (refusal) => [refusal, refusal, refusal, refusal, OK, OK];
const INSTRUCTOR_ONLY = staffOnly('bad-key').with(5, 'not-instructor');
const PLAYER_ONLY = ['not-joined', 'not-player', OK, 'not-player', 'not-player', 'not-player'];
const SPECTATOR_ONLY = [
  'not-joined',
  OK,
  'not-spectator',
  'not-spectator',
  'not-spectator',
  'not-spectator',
];

/**
 * A race on a hidden seed, with watching off. The student is Ada; `live` and `over` are Bob's games,
 * and the spectator is watching Cy, who is in the spotlight. Each role shows the best secret it has.
 */
async function scene(serve) {
  const server = await serve();
  const { api } = server.client;
  const [{ code, key }, other] = [
    await api.createClass('Ours', { key: STAFF_KEY }),
    await api.createClass('Theirs'),
  ];
  await api.control(code, key, { action: 'start-round', level: 'safe', sharedSeed: true });
  const join = (name) => startRaw(server, 'safe', { class: code, name });
  const [ada, bob, cy] = [await join('Ada'), await join('Bob'), await join('Cy')];
  const finish = async (student) => {
    await student.ask(move('q'));
    return (await student.ask({ type: 'again' })).game;
  };
  const [live, own] = [await finish(bob), await finish(ada)];
  await ada.drain();
  const [adaId, bobId, cyId] = (await server.client.monitor(code, key)).students.map(
    ({ student }) => student,
  );
  await api.sendChecklist(code, bob.joined.student, CHECKLIST);
  await api.control(code, key, { action: 'spotlight', student: cyId });

  const hall = await watchRaw(server, cy.game, { key: ada.joined.student });
  await api.control(code, key, { action: 'ask' });
  await hall.request({ type: 'vote', key: 'd' });
  await api.control(code, key, { action: 'reveal' });

  const { id: spotlight } = await api.shareSpotlight(code, key);

  const assistant = await api.addAssistant(code, key, 'Sam');
  const roles = {
    stranger: async () => [await server.socket(), undefined],
    spectator: async () => [await watchRaw(server, cy.game), undefined],
    student: async () => [ada, ada.joined.student],
    'other instructor': async () => [await joinMonitor(server, other), other.key],
    instructor: async () => [await joinMonitor(server, { code, key }), key],
    assistant: async () => [await joinMonitor(server, { code, key: assistant.key }), assistant.key],
  };
  const desk = deskOf(server, { code, key });
  const facts = {
    paper: await desk.find((await desk.add(PAPER)).id),
    server,
    code,
    live,
    own,
    over: bob.game,
    ownOver: ada.game,
    lit: cy.game,
    student: bobId,
    ada: adaId,
    assistant: assistant.id,
    control: (control) => api.control(code, key, control),
    spotlight,
    // Only on demand, since each sets the runner to work.
    handInOf: async (name) =>
      (await api.handIn(code, { ada, bob }[name].joined.student, HAND_IN)).id,
  };
  return async function enterAs(role) {
    const [socket, secret] = await roles[role]();
    return { ...facts, socket, secret };
  };
}

async function joinMonitor(server, { code, key }) {
  const socket = await server.socket();
  await socket.ask({ type: 'monitor', class: code, key });
  return socket;
}

const MESSAGES = [
  ['start', 'outside any class', () => ({ level: 'safe' }), everyone(OK)],
  [
    'start',
    "under another's name",
    ({ code }) => ({ class: code, name: 'Bob' }),
    everyone('name-taken'),
  ],
  [
    'start',
    'as an enrolled student',
    ({ code, secret = 'none' }) => ({ class: code, student: secret }),
    everyone('bad-token').with(2, OK),
  ],
  [
    'start',
    'with an own seed',
    ({ code }) => ({ class: code, name: 'New', seed: 'x' }),
    everyone('bad-options'),
  ],
  [
    'watch',
    "another's game",
    ({ live, secret }) => ({ game: live, key: secret }),
    staffOnly('watching-off'),
  ],
  [
    'watch',
    "the student's game",
    ({ own, secret }) => ({ game: own, key: secret }),
    staffOnly('watching-off').with(2, OK),
  ],
  ['watch', 'the spotlight', ({ lit }) => ({ game: lit }), everyone(OK)],
  [
    'resume',
    "another's game",
    ({ live, secret = 'none' }) => ({ game: live, token: secret }),
    everyone('bad-token'),
  ],
  ['move', '', () => ({ key: 'd' }), PLAYER_ONLY],
  [
    'move',
    "in another's game",
    ({ live }) => ({ key: 'd', game: live }),
    PLAYER_ONLY.with(2, 'wrong-game'),
  ],
  ['cast', 'in a game that is none', () => ({ key: 'd' }), PLAYER_ONLY.with(2, 'wrong-kind')],
  [
    'start',
    "a cast under another's name",
    ({ code }) => ({ class: code, name: 'Bob', cast: true }),
    everyone('name-taken'),
  ],
  [
    'start',
    'a cast as an enrolled student',
    ({ code, secret = 'none' }) => ({ class: code, student: secret, cast: true }),
    everyone('bad-token').with(2, OK),
  ],
  ['again', '', () => ({}), PLAYER_ONLY.with(2, 'still-playing')],
  ['allow-audience', '', () => ({ open: false }), PLAYER_ONLY],
  ['show-odds', '', () => ({ show: true }), PLAYER_ONLY.with(2, 'odds-off')],
  [
    'start',
    'a practice game in the class',
    ({ code }) => ({
      class: code,
      name: 'New',
      position: { player: { row: 1, col: 4 }, monsters: [], inventory: {} },
    }),
    everyone('bad-options'),
  ],
  ['vote', 'after a reveal', () => ({ key: 'd' }), SPECTATOR_ONLY.with(1, 'not-student')],
  ['steer', '', () => ({ key: 'd' }), SPECTATOR_ONLY.with(1, 'not-steering')],
  [
    'attend',
    '',
    ({ code, secret = 'none' }) => ({ class: code, student: secret }),
    everyone('bad-token').with(2, OK),
  ],
  ['react', '', () => ({ reaction: 'clap' }), SPECTATOR_ONLY],
  [
    'monitor',
    '',
    ({ code, secret = 'none' }) => ({ class: code, key: secret }),
    staffOnly('bad-key'),
  ],
  ...[
    ['bob', 'not-found'],
    ['ada', OK],
  ].map(([name, asStudent]) => [
    'run',
    `the hand-in of ${name}`,
    async ({ code, secret = 'none', handInOf }) => ({
      class: code,
      key: secret,
      handIn: await handInOf(name),
      requestId: 'a'.repeat(16),
    }),
    staffOnly('bad-key').with(2, asStudent),
  ]),
  ['input', '', () => ({ text: 'd' }), everyone('not-joined')],
  ['stop', '', () => ({}), everyone('not-joined')],
  ['ping', '', () => ({}), everyone(OK)],
];

const CONTROLS = {
  set: () => ({ paused: true }),
  'start-round': () => ({ level: 'safe' }),
  'end-round': () => ({}),
  'new-lesson': () => ({ releaseNames: true }),
  announce: () => ({ text: 'Hello' }),
  course: () => ({ ruleset: 'dragon', text: 'skip: [win]' }),
  'run-again': () => ({}),
  spotlight: ({ student }) => ({ student }),
  rename: ({ student }) => ({ student, name: 'Robert' }),
  release: ({ student }) => ({ student }),
  remove: ({ student }) => ({ student }),
  merge: ({ student, ada }) => ({ student, into: ada }),
  reply: ({ student }) => ({ student, text: 'Coming' }),
  numbers: () => ({ show: true }),
  ask: () => ({}),
  reveal: () => ({}),
  'play-answer': () => ({}),
  rewind: () => ({ turn: 0 }),
  ring: () => ({ square: { row: 1, col: 1 } }),
  'go-live': () => ({}),
  'hand-over': ({ student }) => ({ to: student }),
};

const NOT_FOR_ASSISTANTS = [
  'start-round',
  'end-round',
  'new-lesson',
  'course',
  'run-again',
  'remove',
  'merge',
];

/** The route, what `{id}` stands for, the answers, and the body. */
const REQUESTS = [
  ['GET /api/levels', '', everyone(OK)],
  [
    'POST /api/levels',
    '',
    everyone(OK),
    () => ({ files: [{ name: 'maze.txt', content: SAFE_MAZE }] }),
  ],
  ['GET /api/levels/{id}', 'classic', everyone(OK)],
  ['GET /api/games', '', everyone(OK)],
  ['GET /api/games/{id}', 'live', staffOnly('watching-off')],
  ['GET /api/games/{id}/boards', 'live', staffOnly('watching-off')],
  ['GET /api/games/{id}/boards', 'own', staffOnly('watching-off').with(2, OK)],
  ['GET /api/games/{id}/boards', 'lit', everyone(OK)],
  ['GET /api/games/{id}/replay', 'lit', everyone('still-playing')],
  ['GET /api/games/{id}/replay', 'over', staffOnly('watching-off')],
  ['GET /api/games/{id}/replay', 'ownOver', staffOnly('watching-off').with(2, 'seed-hidden')],
  ['GET /api/games/{id}/review', 'ownOver', staffOnly('watching-off').with(2, 'seed-hidden')],
  ['POST /api/classes', '', everyone(OK), () => ({ name: 'New' })],
  ['GET /api/classes/{id}', 'code', everyone(OK)],
  ['DELETE /api/classes/{id}', 'code', INSTRUCTOR_ONLY],
  ['GET /api/classes/{id}/classmates', 'code', staffOnly('bad-key').with(2, 'watching-off')],
  ['GET /api/classes/{id}/students/{student}/attempts', 'code', staffOnly('bad-key')],
  [
    'POST /api/classes/{id}/students',
    'code',
    ['name-taken', 'name-taken', OK, 'bad-token', 'bad-token', 'bad-token'],
    () => ({ name: 'Bob' }),
  ],
  ['POST /api/classes/{id}/leave', 'code', everyone('bad-key').with(2, OK)],
  [
    'POST /api/classes/{id}/hand',
    'code',
    everyone('bad-key').with(2, OK),
    () => ({ raised: true }),
  ],
  ['GET /api/classes/{id}/released-names', 'code', everyone(OK)],
  ['POST /api/classes/{id}/checklists', 'code', everyone('bad-key').with(2, OK), () => CHECKLIST],
  ['GET /api/classes/{id}/students/{student}/checklist', 'code', staffOnly('bad-key')],
  ['POST /api/classes/{id}/approval', 'code', everyone('bad-key')],
  ['POST /api/classes/{id}/hand-ins', 'code', everyone('bad-key').with(2, OK), () => HAND_IN],
  ['POST /api/classes/{id}/papers', 'code', staffOnly('bad-key'), () => PAPER],
  ['GET /api/classes/{id}/papers', 'code', staffOnly('bad-key')],
  ['GET /api/classes/{id}/papers/{paper}/pictures', 'code', staffOnly('bad-key')],
  [
    'POST /api/classes/{id}/papers/{paper}/decisions',
    'code',
    staffOnly('bad-key'),
    ({ paper: { evidence } }) => ({ about: 'mark', points: 0, after: 0, evidence }),
  ],
  [
    'POST /api/classes/{id}/papers/runs',
    'code',
    INSTRUCTOR_ONLY,
    () => ({ ruleset: 'dragon' }),
    'all',
  ],
  [
    'POST /api/classes/{id}/papers/runs',
    'code',
    staffOnly('bad-key'),
    ({ paper }) => ({ ruleset: 'dragon', paper: paper.id }),
    'one',
  ],
  ['POST /api/classes/{id}/marks', 'code', INSTRUCTOR_ONLY, () => ({ ruleset: 'dragon' })],
  ['DELETE /api/classes/{id}/papers', 'code', INSTRUCTOR_ONLY],
  ['GET /api/classes/{id}/hand-ins', 'code', staffOnly('bad-key').with(2, OK)],
  ...['', '/source'].flatMap((part) =>
    [
      ['bob', 'not-found'],
      ['ada', OK],
    ].map(([name, asStudent]) => [
      `GET /api/classes/{id}/hand-ins/{handIn}${part}`,
      'code',
      staffOnly('bad-key').with(2, asStudent),
      undefined,
      name,
    ]),
  ),
  ['GET /api/classes/{id}/results', 'code', INSTRUCTOR_ONLY],
  ['GET /api/classes/{id}/results.csv', 'code', INSTRUCTOR_ONLY],
  ['GET /api/classes/{id}/results.xlsx', 'code', INSTRUCTOR_ONLY],
  ...Object.entries(CONTROLS).map(([action, fields]) => [
    'POST /api/classes/{id}/controls',
    'code',
    NOT_FOR_ASSISTANTS.includes(action) ? INSTRUCTOR_ONLY : staffOnly('bad-key'),
    (facts) => ({ action, ...fields(facts) }),
    action,
  ]),
  [
    'POST /api/classes/{id}/controls',
    'code',
    INSTRUCTOR_ONLY,
    () => ({ action: 'set', paused: true, watching: true }),
    'set more than a pause',
  ],
  [
    'POST /api/classes/{id}/controls',
    'code',
    INSTRUCTOR_ONLY,
    () => ({ action: 'release', student: null }),
    'release all',
  ],
  ['POST /api/classes/{id}/assistants', 'code', INSTRUCTOR_ONLY, () => ({ name: 'Kim' })],
  ['GET /api/classes/{id}/assistants', 'code', INSTRUCTOR_ONLY],
  ['DELETE /api/classes/{id}/assistants/{assistant}', 'code', INSTRUCTOR_ONLY],
  ['POST /api/classes/{id}/spotlight-link', 'code', INSTRUCTOR_ONLY],
  ['GET /api/spotlights/{id}', 'spotlight', everyone(OK)],
  ['GET /api/spotlights/{id}', 'code', everyone('no-class')],
  ['POST /api/connection', '', everyone(OK)],
  ['POST /api/connection/send', '', everyone('no-connection'), () => ({ number: 1, messages: [] })],
  ['POST /api/connection/fetch', '', everyone('no-connection'), () => ({ number: 1, waitMs: 0 })],
  ['DELETE /api/connection', '', everyone('no-connection')],
  ['GET /api/asyncapi.json', '', everyone(OK)],
  ['GET /api/openapi.json', '', everyone(OK)],
  ['GET /api/schemas/{id}.json', 'client', everyone(OK)],
  ['GET /healthz', '', everyone(OK)],
  ['GET /metrics', '', everyone(OK)],
];

describe('permissions', () => {
  const serve = useRunner();

  /** A refusal or a read changes nothing, so the next role can use the same scene. */
  async function answersOf(ask, { isRead = false } = {}) {
    const answers = [];
    let enterAs;
    for (const role of ROLES) {
      enterAs ??= await scene(serve);
      answers.push(await ask(await enterAs(role)));
      if (answers.at(-1) === OK && !isRead) enterAs = undefined;
    }
    return answers;
  }

  it('are tried here for every message, control and route', () => {
    expect([...new Set(MESSAGES.map(([type]) => type))]).to.have.members(
      clientMessage(SHIPPED_GAMES).options.map(({ shape }) => shape.type.value),
    );
    expect(Object.keys(CONTROLS)).to.have.members(
      classControl(SHIPPED_GAMES).options.map(({ shape }) => shape.action.value),
    );
    expect([...new Set(REQUESTS.map(([route]) => route))]).to.have.members(Object.keys(ROUTES));
  });

  for (const [type, detail, fields, expected] of MESSAGES) {
    it(`${type} ${detail}: ${expected.join(', ')}`, async () => {
      const answers = await answersOf(async (facts) => {
        facts.socket.send({ type, ...(await fields(facts)) });
        return (await facts.socket.drain()).find((message) => message.type === 'error')?.code ?? OK;
      });
      expect(answers).to.eql(expected);
    });
  }

  /** The control that comes first, the message, and the answers for each role as a spectator of the spotlight. */
  const IN_THE_SPOTLIGHT = [
    [() => ({ action: 'go-live' }), 'vote', everyone(OK)],
    [() => ({ action: 'ask' }), 'vote', everyone('not-student').with(2, OK)],
    [
      ({ ada }) => ({ action: 'hand-over', to: ada }),
      'steer',
      everyone('not-steering').with(2, OK),
    ],
    [({ student }) => ({ action: 'hand-over', to: student }), 'steer', everyone('not-steering')],
    [() => ({ action: 'hand-over', to: 'instructor' }), 'steer', staffOnly('not-steering')],
  ];
  for (const [control, type, expected] of IN_THE_SPOTLIGHT) {
    it(`${type} in the spotlight, after ${control({}).action}: ${expected.join(', ')}`, async () => {
      const answers = await answersOf(async (facts) => {
        await facts.control(control(facts));
        const socket = await watchRaw(facts.server, facts.lit, { key: facts.secret });
        return (await socket.request({ type, key: 'd' }))?.code ?? OK;
      });
      expect(answers).to.eql(expected);
    });
  }

  for (const [route, id, expected, body, detail = id] of REQUESTS) {
    it(`${route} ${detail}: ${expected.join(', ')}`, async () => {
      const answers = await answersOf(
        async (facts) => {
          const [method, path] = route
            .replace('{id}', facts[id] ?? id)
            .replace('{student}', facts.student)
            .replace('{handIn}', route.includes('{handIn}') && (await facts.handInOf(detail)))
            .replace('{paper}', facts.paper.id)
            .replace('{assistant}', facts.assistant)
            .split(' ');
          const response = await http(
            `${facts.server.url}${path}?like=Bob&ruleset=dragon&student=${facts.student}`,
            {
              method,
              key: facts.secret,
              json: body?.(facts),
            },
          );
          return response.status < 300 ? OK : response.body.code;
        },
        { isRead: route.startsWith('GET') },
      );
      expect(answers).to.eql(expected);
    });
  }
});
