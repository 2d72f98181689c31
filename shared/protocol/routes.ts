import * as z from 'zod';
import type { GameSet } from '../games/game-set.js';
import * as body from './bodies.js';
import { checklist } from './checklists.js';
import * as classBody from './class-bodies.js';
import { classControl } from './class-controls.js';
import { attemptList, classResults } from './class-results.js';
import type { ErrorCode } from './errors.js';
import * as handIn from './hand-ins.js';
import * as paper from './papers.js';
import * as polling from './polling.js';
import { replay } from './replay.js';

/** One that holds a game's options depends on the games. */
export type Schema<Value = unknown> = z.ZodType<Value> | ((gameSet: GameSet) => z.ZodType<Value>);

export function schemaFor<Value>(gameSet: GameSet, schema: Schema<Value>): z.ZodType<Value> {
  return typeof schema === 'function' ? schema(gameSet) : schema;
}

export interface Route {
  /** Generators name a client's method after it, so it never changes. */
  readonly operationId: string;
  readonly summary: string;
  /** What each optional query parameter means. */
  readonly query?: Readonly<Record<string, string>>;
  readonly request?: Schema;
  readonly response: Schema;
  /** 200 unless given. */
  readonly status?: number;
  /** JSON unless given. */
  readonly mediaType?: string;
  /** Whether `Authorization: Bearer` must or may carry a key. */
  readonly key?: 'required' | 'optional';
  /** Its own refusals. `refusalsOf` adds those that routes have in common. */
  readonly refusals?: readonly ErrorCode[];
  /** By status: the refusals that hold more than a code and a message. */
  readonly refusalBodies?: Readonly<Record<number, z.ZodType>>;
}

const document = z.looseObject({}).meta({ title: 'ApiDocument' });

const OF_GAME = ['no-game', 'watching-off', 'removed', 'too-many-guesses', 'no-ruleset'] as const;
const OF_FINISHED_GAME = [...OF_GAME, 'still-playing', 'seed-hidden'] as const;
const OF_CLASS = ['no-class', 'too-many-guesses'] as const;
const OF_KEY = [...OF_CLASS, 'bad-key'] as const;
const OF_INSTRUCTOR = [...OF_KEY, 'not-instructor'] as const;

/** Every HTTP route that programs use. The server's routes and the OpenAPI document are made from this. */
export const ROUTES = {
  'GET /api/levels': {
    operationId: 'listLevels',
    summary: 'The levels that anyone may play, each with a preview.',
    response: body.levelList,
  },
  'POST /api/levels': {
    operationId: 'uploadLevel',
    summary:
      'Checks and stores a level, and gives its report with an `id` to start it by. The refusal `bad-level` holds the report too, without `ok`. A report lists up to 2,000 errors and 2,000 warnings.',
    request: body.levelUpload,
    response: body.uploadedLevel,
    status: 201,
    refusals: ['bad-level'],
    refusalBodies: { 422: body.refusedLevel },
  },
  'GET /api/levels/{id}': {
    operationId: 'getLevel',
    summary: 'One level, cleaned, and as files.',
    response: body.levelDetail,
    refusals: ['no-level', 'bad-level'],
  },
  'GET /api/games': {
    operationId: 'listGames',
    summary: 'Up to 50 public games that were played in the last 30 minutes and are not over.',
    response: body.gameList,
  },
  'GET /api/games/{id}': {
    operationId: 'getGame',
    summary: 'One game, with its current board.',
    response: body.gameDetail,
    key: 'optional',
    refusals: OF_GAME,
  },
  'GET /api/games/{id}/boards': {
    operationId: 'getBoards',
    summary:
      'The last `board` of each turn in a range, of a live or finished game. Turns that have not been played are left out. A range has at most 500 turns, and no more than fill 2 MB.',
    response: body.boardList,
    key: 'optional',
    refusals: OF_GAME,
    query: {
      from: 'The first turn. The default is 0.',
      to: 'The last turn. The default gives the longest range.',
    },
  },
  'GET /api/games/{id}/replay': {
    operationId: 'getReplay',
    summary: 'The record of a finished game.',
    response: replay,
    key: 'optional',
    refusals: OF_FINISHED_GAME,
  },
  'GET /api/games/{id}/review': {
    operationId: 'getReview',
    summary: "A finished game's odds, mistakes and luck.",
    response: body.review,
    key: 'optional',
    refusals: [...OF_FINISHED_GAME, 'no-odds'],
  },
  'POST /api/classes': {
    operationId: 'createClass',
    summary:
      'Creates a class. With `--staff-key`, that key is needed. A class that is made with it takes hand-ins.',
    key: 'optional',
    refusals: ['bad-key', 'too-many-guesses'],
    request: classBody.newClass,
    response: classBody.createdClass,
    status: 201,
  },
  'GET /api/classes/{id}': {
    operationId: 'getClass',
    summary: "A class's name, link and course files.",
    response: classBody.classDetail,
    refusals: OF_CLASS,
  },
  'POST /api/classes/{id}/students': {
    operationId: 'enrolStudent',
    summary:
      "Takes a name without starting a game. With a student's token, it gives that student. A name that is not used for ten minutes after that can be taken again.",
    request: classBody.newStudent,
    response: classBody.enrolledStudent,
    key: 'optional',
    refusals: [...OF_CLASS, 'bad-token', 'removed', 'name-taken', 'class-locked', 'class-full'],
  },
  'POST /api/classes/{id}/leave': {
    operationId: 'leaveClass',
    summary: "Releases a student's own name. It needs their token.",
    response: classBody.done,
    key: 'required',
    refusals: OF_KEY,
  },
  'GET /api/classes/{id}/released-names': {
    operationId: 'findReleasedNames',
    summary:
      'Up to five released names that a newcomer may have meant. There are none if the class has that very name.',
    response: classBody.releasedNames,
    refusals: OF_CLASS,
    query: { like: 'The name as it was typed.' },
  },
  'POST /api/classes/{id}/hand': {
    operationId: 'setHand',
    summary:
      "Raises or lowers a student's hand. Raising it again changes only the note. It needs their token.",
    request: classBody.handRequest,
    response: classBody.done,
    key: 'required',
    refusals: OF_KEY,
  },
  'POST /api/classes/{id}/checklists': {
    operationId: 'sendChecklist',
    summary: "Stores a student's own checklist, from the referee's report. It needs their token.",
    request: checklist,
    response: classBody.done,
    key: 'required',
    refusals: [...OF_KEY, 'removed'],
  },
  'GET /api/classes/{id}/students/{student}/checklist': {
    operationId: 'getChecklist',
    summary: "One student's checklist, with its evidence.",
    query: { ruleset: 'Its game. The default is that of their last checklist.' },
    response: checklist,
    key: 'required',
    refusals: [...OF_KEY, 'no-student', 'not-found'],
  },
  'POST /api/classes/{id}/approval': {
    operationId: 'approveClass',
    summary: "Lets a class take hand-ins. It needs the server's staff key.",
    response: classBody.done,
    key: 'required',
    refusals: [...OF_KEY, 'hand-ins-off'],
  },
  'POST /api/classes/{id}/hand-ins': {
    operationId: 'handIn',
    summary:
      "Queues a student's program for the referee, in place of one of theirs that still waits. It needs their token. The same files give the same `id` until they have their verdict.",
    request: handIn.newHandIn,
    response: handIn.acceptedHandIn,
    status: 202,
    key: 'required',
    refusals: [...OF_KEY, 'hand-ins-off', 'removed', 'class-full'],
  },
  'GET /api/classes/{id}/hand-ins': {
    operationId: 'listHandIns',
    summary: "One student's hand-ins, and what can be handed in.",
    query: {
      student:
        "For the staff: the student's id, without which none are listed. A student gets their own.",
    },
    response: handIn.handInList,
    key: 'required',
    refusals: [...OF_KEY, 'no-student'],
  },
  'GET /api/classes/{id}/hand-ins/{handIn}': {
    operationId: 'getHandIn',
    summary: 'How a hand-in stands, for its student and the staff.',
    response: handIn.handInDetail,
    key: 'required',
    refusals: [...OF_KEY, 'not-found'],
  },
  'GET /api/classes/{id}/hand-ins/{handIn}/source': {
    operationId: 'getHandInSource',
    summary: 'Its sources and levels, as they were unpacked. There are none before its verdict.',
    response: handIn.handInSource,
    key: 'required',
    refusals: [...OF_KEY, 'not-found'],
  },
  'POST /api/classes/{id}/papers': {
    operationId: 'addPaper',
    summary:
      "Puts one student's part of a course site's download on the marking desk. It needs a key of the staff, as all the desk's routes do.",
    request: paper.newPaper,
    response: paper.acceptedPaper,
    status: 202,
    key: 'required',
    refusals: [...OF_KEY, 'hand-ins-off', 'class-full'],
  },
  'GET /api/classes/{id}/papers': {
    operationId: 'listPapers',
    summary: "One game's papers, with their verdicts and decisions.",
    query: { ruleset: 'The game. It must be given.', since: 'The `version` of the last answer.' },
    response: paper.paperList,
    key: 'required',
    refusals: OF_KEY,
  },
  'DELETE /api/classes/{id}/papers': {
    operationId: 'clearPapers',
    summary: "Deletes one game's papers, with their decisions.",
    query: { ruleset: 'The game. It must be given.' },
    response: classBody.done,
    key: 'required',
    refusals: OF_INSTRUCTOR,
  },
  'POST /api/classes/{id}/papers/runs': {
    operationId: 'runPapersAgain',
    summary:
      'Referees one paper again, or all. Decisions stay, and are flagged if their evidence changes.',
    request: paper.papersToRun,
    response: classBody.done,
    key: 'required',
    refusals: [...OF_INSTRUCTOR, 'hand-ins-off', 'not-found'],
  },
  'GET /api/classes/{id}/papers/{paper}/pictures': {
    operationId: 'getPaperPictures',
    summary: "A paper's screenshots.",
    response: paper.pictures,
    key: 'required',
    refusals: [...OF_KEY, 'not-found'],
  },
  'POST /api/classes/{id}/papers/{paper}/decisions': {
    operationId: 'saveDecision',
    summary: 'Saves a decision. One with no verdict, points or text withdraws the last.',
    request: paper.newDecision,
    response: paper.decision,
    key: 'required',
    refusals: [...OF_KEY, 'not-found', 'conflict'],
  },
  'POST /api/classes/{id}/marks': {
    operationId: 'exportMarks',
    summary: "Makes the files of `mazecast mark` from one game's papers.",
    request: paper.marksRequest,
    response: paper.marks,
    key: 'required',
    refusals: [...OF_INSTRUCTOR, 'not-found', 'conflict', 'bad-sheet'],
  },
  'DELETE /api/classes/{id}': {
    operationId: 'deleteClass',
    summary: 'Deletes a class, with its games and hand-ins.',
    response: classBody.done,
    key: 'required',
    refusals: OF_INSTRUCTOR,
  },
  'POST /api/classes/{id}/assistants': {
    operationId: 'addAssistant',
    summary: "Makes a named key for an assistant. Only the instructor's key will do.",
    request: classBody.newAssistant,
    response: classBody.createdAssistant,
    status: 201,
    key: 'required',
    refusals: [...OF_INSTRUCTOR, 'class-full'],
  },
  'GET /api/classes/{id}/assistants': {
    operationId: 'listAssistants',
    summary: 'The assistants whose keys work.',
    response: classBody.assistantList,
    key: 'required',
    refusals: OF_INSTRUCTOR,
  },
  'DELETE /api/classes/{id}/assistants/{assistant}': {
    operationId: 'revokeAssistant',
    summary: "Ends one assistant's key at once, on open connections too.",
    response: classBody.done,
    key: 'required',
    refusals: [...OF_INSTRUCTOR, 'not-found'],
  },
  'GET /api/classes/{id}/classmates': {
    operationId: 'listClassmates',
    summary: "The others' current games. A student's token will do.",
    response: classBody.classmates,
    key: 'required',
    refusals: [...OF_KEY, 'watching-off'],
  },
  'POST /api/classes/{id}/spotlight-link': {
    operationId: 'shareSpotlight',
    summary: "The lasting address that shows the class's spotlight. It is the same each time.",
    response: classBody.spotlightLink,
    key: 'required',
    refusals: OF_INSTRUCTOR,
  },
  'GET /api/spotlights/{id}': {
    operationId: 'getSpotlight',
    summary: 'The game in the spotlight, by the `id` of that address.',
    response: classBody.spotlightGame,
    refusals: ['no-class'],
  },
  'POST /api/classes/{id}/controls': {
    operationId: 'controlClass',
    summary: 'Applies one control.',
    request: classControl,
    response: classBody.done,
    key: 'required',
    refusals: [
      ...OF_INSTRUCTOR,
      'no-student',
      'name-taken',
      'no-level',
      'bad-level',
      'bad-options',
      'bad-course',
      'hand-ins-off',
      'no-spotlight',
      'no-question',
      'wrong-kind',
      'game-over',
      'blocked',
      'unknown-key',
      'paused',
    ],
  },
  'GET /api/classes/{id}/students/{student}/attempts': {
    operationId: 'listAttempts',
    summary: "One student's games.",
    response: attemptList,
    key: 'required',
    refusals: [...OF_KEY, 'no-student'],
  },
  'GET /api/classes/{id}/results': {
    operationId: 'getResults',
    summary: 'The results.',
    response: classResults,
    key: 'required',
    refusals: OF_INSTRUCTOR,
  },
  'GET /api/classes/{id}/results.csv': {
    operationId: 'getResultsCsv',
    summary: 'The results as CSV.',
    response: z.string(),
    mediaType: 'text/csv',
    key: 'required',
    refusals: OF_INSTRUCTOR,
  },
  'GET /api/classes/{id}/results.xlsx': {
    operationId: 'getResultsWorkbook',
    summary: 'The results as an Excel workbook.',
    response: z.string().meta({ format: 'binary' }),
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    key: 'required',
    refusals: OF_INSTRUCTOR,
    query: { zone: 'The time zone of its dates, such as Europe/Berlin. The default is UTC.' },
  },
  'POST /api/connection': {
    operationId: 'openConnection',
    summary: 'Opens a connection for a client that cannot use a WebSocket.',
    response: polling.openedConnection,
    status: 201,
    refusals: ['too-many-connections'],
    query: {
      changes: 'If it is there, news comes as changes.',
      'keep-up': 'If it is there, a slow link skips turns rather than fall behind.',
    },
  },
  'POST /api/connection/send': {
    operationId: 'sendMessages',
    summary: "Sends messages. It needs the connection's key.",
    request: polling.sending,
    response: classBody.done,
    key: 'required',
    refusals: ['no-connection'],
  },
  'POST /api/connection/fetch': {
    operationId: 'fetchMessages',
    summary: 'The messages since the last fetch, one on each line.',
    request: polling.fetching,
    response: z.string(),
    mediaType: 'text/plain',
    key: 'required',
    refusals: ['no-connection'],
  },
  'DELETE /api/connection': {
    operationId: 'closeConnection',
    summary: 'Closes the connection.',
    response: classBody.done,
    key: 'required',
    refusals: ['no-connection'],
  },
  'GET /api/asyncapi.json': {
    operationId: 'getAsyncApi',
    summary: 'The socket protocol, as AsyncAPI 3.',
    response: document,
  },
  'GET /api/openapi.json': {
    operationId: 'getOpenApi',
    summary: 'These routes, as OpenAPI 3.1.',
    response: document,
  },
  'GET /api/schemas/{id}.json': {
    operationId: 'getSchema',
    summary: 'The JSON Schema called `client` or `server`, for messages, or `replay`.',
    response: document,
    refusals: ['not-found'],
  },
  'GET /healthz': {
    operationId: 'getHealth',
    summary: 'Answers 200, or 503 while the store cannot be used.',
    response: body.health,
  },
  'GET /metrics': {
    operationId: 'getMetrics',
    summary: 'Prometheus metrics, at exactly this path.',
    response: z.string(),
    mediaType: 'text/plain',
  },
} as const satisfies Record<string, Route>;

/** The codes with which a route may answer in place of its `response`. */
export function refusalsOf(path: string, { request, refusals = [] }: Route): ErrorCode[] {
  const codes = new Set<ErrorCode>(refusals);
  if (request) codes.add('bad-json').add('bad-message').add('too-large');
  // A parameter may hold a broken escape.
  if (path.includes('{')) codes.add('bad-message');
  if (path.startsWith('/api/')) codes.add('bad-origin').add('too-fast');
  return [...codes.add('busy').add('store-away')];
}
