/** Every error code. `status` is for HTTP; `retryable` means the same request may succeed later. */
export const ERRORS = {
  'bad-json': { status: 400, meaning: 'The frame or body is not one JSON object in text.' },
  'bad-message': { status: 400, meaning: 'The type is unknown, or a field is missing or wrong.' },
  'bad-options': { status: 400, meaning: 'The options do not fit the level or the round.' },
  'bad-level': { status: 422, meaning: 'The level has errors.' },
  'bad-board': { status: 400, meaning: 'The turn of a cast does not fit its level or the limits.' },
  'bad-course': { status: 422, meaning: 'The course file has errors.' },
  'bad-sheet': { status: 422, meaning: 'The gradebook cannot be filled in.' },
  'no-level': { status: 404, meaning: 'No level has that name.' },
  'no-game': { status: 404, meaning: 'No game has that code.' },
  'no-class': { status: 404, meaning: 'No class has that code.' },
  'no-student': { status: 404, meaning: 'The class has no student with that id.' },
  'no-connection': { status: 404, meaning: 'The connection over HTTP has ended, or never was.' },
  'not-found': {
    status: 404,
    meaning: 'There is no such route, checklist, hand-in, paper or assistant.',
  },
  'bad-token': { status: 403, meaning: 'The token is not the one that was given out.' },
  'bad-key': {
    status: 401,
    meaning: 'The key of the class, or the staff key, is missing or wrong.',
  },
  'not-instructor': { status: 403, meaning: 'An assistant may not do that.' },
  'hand-ins-off': {
    status: 403,
    meaning: 'The server takes no hand-ins, or its staff have not approved the class.',
  },
  'bad-origin': { status: 403, meaning: 'The request came from a page of another origin.' },
  'not-joined': { status: 409, meaning: 'The connection is in no game.' },
  'not-player': { status: 403, meaning: "Only the game's player may do that." },
  'not-spectator': { status: 403, meaning: 'Only a spectator may do that.' },
  'wrong-kind': {
    status: 409,
    meaning: 'A cast takes `cast` messages, and any other game takes moves.',
  },
  'wrong-game': { status: 409, meaning: 'The move names a game that the connection is not in.' },
  replaced: { status: 409, meaning: 'A newer connection has taken over the game.' },
  blocked: { status: 409, meaning: 'The rules refuse that move. No turn passes.' },
  'unknown-key': { status: 400, meaning: 'The key is no command of this game.' },
  'game-over': { status: 409, meaning: 'The game has finished.' },
  'still-playing': { status: 409, meaning: 'The game has not finished yet.' },
  'already-applied': { status: 409, meaning: '`seq` is not above the last one applied.' },
  conflict: {
    status: 409,
    meaning: 'Another marker or the referee has changed a paper, or is about to.',
  },
  'name-taken': { status: 409, meaning: 'Another student in the class has that name.' },
  'class-locked': { status: 403, meaning: 'The class takes no new students.' },
  'class-full': {
    status: 403,
    meaning: 'The class has its most students, assistants or stored hand-ins.',
  },
  removed: { status: 403, meaning: 'The instructor has removed this student.' },
  'watching-off': { status: 403, meaning: 'The instructor has turned watching off.' },
  'seed-hidden': {
    status: 403,
    meaning: 'The replay holds the shared seed of a round that is still open.',
  },
  'audience-off': { status: 403, meaning: 'Votes and reactions are turned off.' },
  'no-spotlight': { status: 409, meaning: 'No game is in the spotlight.' },
  'in-spotlight': { status: 409, meaning: 'In the spotlight, only the instructor decides that.' },
  'no-question': { status: 409, meaning: 'The hall has not been asked, or has not answered.' },
  'not-student': { status: 403, meaning: "Only the class's students answer its questions." },
  'not-steering': { status: 403, meaning: 'This spectator has not been handed the controls.' },
  'odds-off': { status: 403, meaning: 'The instructor does not show players the odds.' },
  'no-odds': {
    status: 404,
    meaning: 'The ruleset has no odds, or the level is too large for them.',
  },
  'too-late': {
    status: 409,
    meaning: 'It is for a turn that has passed, or a question that is closed.',
  },
  'too-large': { status: 413, meaning: 'The frame or body is over the size limit.' },
  paused: {
    status: 409,
    retryable: true,
    meaning: 'The instructor has paused the class, or holds the game in the spotlight.',
  },
  'out-of-order': {
    status: 409,
    retryable: true,
    meaning: 'An earlier move must be sent again first.',
  },
  'too-fast': { status: 429, retryable: true, meaning: 'Too many messages or requests a second.' },
  'too-many-games': { status: 429, retryable: true, meaning: 'Too many new games.' },
  'too-many-connections': { status: 429, retryable: true, meaning: 'Too many open sockets.' },
  'too-many-guesses': { status: 429, retryable: true, meaning: 'Too many wrong codes or tokens.' },
  busy: {
    status: 503,
    retryable: true,
    meaning: 'Too much work is waiting, or the server is short of files, threads or memory.',
  },
  'store-away': {
    status: 503,
    retryable: true,
    meaning: 'The server cannot reach or write its store.',
  },
  'no-ruleset': {
    status: 501,
    meaning: 'The game was stored under a version of its rules that this server lacks.',
  },
  damaged: {
    status: 500,
    meaning: 'The stored data of this game or class is damaged. It is logged.',
  },
  internal: { status: 500, meaning: 'A fault in the server. It is logged.' },
} as const satisfies Record<string, { status: number; retryable?: true; meaning: string }>;

export type ErrorCode = keyof typeof ERRORS;
export const ERROR_CODES = Object.keys(ERRORS) as [ErrorCode, ...ErrorCode[]];

export function isRetryable(code: ErrorCode): boolean {
  return 'retryable' in ERRORS[code];
}
