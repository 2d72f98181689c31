// Real messages and answers, to hold the protocol's documents against. The server needs a runner, and the levels of casts.ts.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { ROUTES } from '../../shared/protocol/routes.js';
import { checklistWith, IN_THE_WALL } from './casts.js';
import { afterTest } from './cleanup.js';
import { deskOf, paperOf } from './downloads.js';
import { SHORT_COURSE } from './hand-ins.js';
import { SAFE_MAZE } from './levels.js';
import { noProgram, pythonGame, STAFF_KEY, WALKS_THROUGH_WALLS } from './runners.js';
import { http, joinRaw, move, startRaw, until, watchRaw } from './server.js';

const PAPER = paperOf('ann', 1, noProgram());
const BODIES = {
  levels: { files: [{ name: 'maze.txt', content: SAFE_MAZE }] },
  classes: { name: 'New' },
  controls: { action: 'set', locked: true },
  students: { name: 'Ada' },
  assistants: { name: 'Sam' },
  hand: { raised: true, note: 'Help' },
  checklists: checklistWith({ rescue: 'pass' }),
  'hand-ins': { ruleset: 'dragon', files: noProgram() },
  papers: PAPER,
  // The paper must stay checked, for its marks.
  runs: { ruleset: 'wombat' },
  marks: { ruleset: 'dragon' },
  send: { number: 1, messages: ['{"type":"ping"}'] },
  fetch: { number: 1, waitMs: 0 },
};

/** A lesson in which the server has cause to send every type of message. */
export async function recordTraffic(server) {
  const { api } = server.client;
  const { code, key } = await api.createClass('Lab', { key: STAFF_KEY });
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
  const watcher = await server.socket();
  await watcher.request({ type: 'attend', class: code, student: caster.joined.student });
  const onlooker = await watchRaw(server, (await server.start('safe')).id);
  const keepingUp = new WebSocket(`${server.url.replace('http', 'ws')}/ws?keep-up`);
  afterTest(() => keepingUp.terminate());
  const [clock] = await once(
    keepingUp.on('open', () => keepingUp.send('{}')),
    'message',
  );
  const [handIn, terminal] = await playHandIn(server, code, key);
  const sockets = [
    terminal,
    player,
    spectator,
    instructor,
    dungeon,
    caster,
    onlooker,
    watcher,
    await joinRaw(server, { type: 'resume', game, token }),
  ];
  const { student } = (await instructor.next('roster')).students[0];
  await api.setHand(code, player.joined.student, BODIES.hand);
  for (const control of [
    { action: 'spotlight', student },
    { action: 'hand-over', to: 'instructor' },
    { action: 'rewind', turn: 0 },
    { action: 'ring', square: { row: 1, col: 1 } },
    { action: 'ask' },
    { action: 'reveal' },
  ])
    await api.control(code, key, control);
  await Promise.all(sockets.map((socket) => socket.drain()));
  const desk = deskOf(server, { code, key });
  return {
    messages: [...sockets.flatMap(({ received }) => received), JSON.parse(clock)],
    code,
    key,
    game: player.game,
    student,
    studentToken: player.joined.student,
    assistant: (await api.addAssistant(code, key, 'Kim')).id,
    handIn,
    paper: await desk.checked((await desk.add(PAPER)).id),
    cast: caster.game,
    spotlight: (await api.shareSpotlight(code, key)).id,
    connection: (await http(`${server.url}/api/connection`, { method: 'POST' })).body.key,
  };
}

async function playHandIn(server, code, key) {
  const { api } = server.client;
  const text = SHORT_COURSE.replace('hero-walls', 'rescue, win');
  await api.control(code, key, { action: 'course', ruleset: 'dragon', text });
  const { token } = await api.enrol(code, { name: 'Eve' });
  const files = pythonGame(...WALKS_THROUGH_WALLS);
  const { id: handIn } = await api.handIn(code, token, { ruleset: 'dragon', files });
  const socket = await server.socket();
  socket.send({ type: 'run', class: code, key: token, handIn, requestId: token });
  await socket.next('output');
  socket.send({ type: 'input', text: 'w\r' });
  while ((await socket.next('terminal')).broken.length === 0);
  await socket.request({ type: 'stop' });
  await until(async () => (await api.handInDetail(code, key, handIn)).report);
  return [handIn, socket];
}

/** Calls a route in a way that succeeds in `lesson`, apart from what `changes` spoils. */
export async function callRoute(server, lesson, route, changes = {}) {
  const [method, path] = route.split(' ');
  const ids = {
    levels: 'dungeon',
    games: lesson.game,
    classes: lesson.code,
    spotlights: lesson.spotlight,
    schemas: 'replay',
  };
  const {
    id = ids[path.split('/')[2]],
    student = lesson.student,
    query = path.endsWith('names')
      ? '?like=Ada'
      : path.endsWith('ins')
        ? `?student=${student}`
        : path.endsWith('papers')
          ? '?ruleset=dragon'
          : '',
    ...init
  } = changes;
  const decisions = { about: 'mark', points: 0, after: 0, evidence: lesson.paper.evidence };
  const request = {
    method,
    key: /^POST.*(students|checklists|leave|hand|hand-ins)$/.test(route)
      ? lesson.studentToken
      : path.endsWith('approval')
        ? STAFF_KEY
        : path.includes('connection')
          ? lesson.connection
          : lesson.key,
    json: ROUTES[route].request && { ...BODIES, decisions }[path.split('/').at(-1)],
    ...init,
  };
  const url =
    server.url +
    path
      .replace('{id}', id)
      .replace('{student}', student)
      .replace('{handIn}', lesson.handIn)
      .replace('{paper}', lesson.paper.id)
      .replace('{assistant}', lesson.assistant) +
    query;
  return { route, json: request.json, answer: await http(url, request) };
}

export async function callEveryRoute(server, lesson) {
  // These two take away what the others need.
  const lateness = (route) =>
    route.endsWith('/leave') + 2 * (route.startsWith('DELETE') && !route.includes('assistants'));
  const calls = [];
  for (const route of Object.keys(ROUTES).sort((a, b) => lateness(a) - lateness(b)))
    calls.push(await callRoute(server, lesson, route));
  return calls;
}
