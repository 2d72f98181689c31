import { parseJsonObject, type ClientMessage } from '@mazecast/shared/protocol/client-messages';
import type { Message, ServerMessage } from '@mazecast/shared/protocol/server-messages';

/** The type of message that answers each request, where the server accepts it. */
const ANSWER_TYPES = {
  start: 'joined',
  watch: 'joined',
  resume: 'joined',
  again: 'joined',
  monitor: 'joined',
  move: 'board',
  cast: 'board',
  ping: 'pong',
  attend: 'attending',
  steer: 'board',
  run: 'terminal',
  stop: 'terminal',
  input: undefined,
  vote: undefined,
  react: undefined,
  'allow-audience': undefined,
  'show-odds': undefined,
} as const satisfies Record<ClientMessage['type'], ServerMessage['type'] | undefined>;

type AnswerTypes = typeof ANSWER_TYPES;
type Accepted<Type> = Type extends ServerMessage['type'] ? Message<Type> : undefined;

/** A request's own answer: its refusal, or what its type brings. Some types bring nothing. */
export type AnswerTo<Request> =
  | Message<'error'>
  | Accepted<
      AnswerTypes[Request extends { readonly type: infer Type extends keyof AnswerTypes }
        ? Type
        : keyof AnswerTypes]
    >;

/** Undefined for what is no request at all. */
export function typeOfRequest(request: object | string): ClientMessage['type'] | undefined {
  const parsed = typeof request === 'string' ? parseJsonObject(request) : undefined;
  const { type } = Object(parsed?.ok ? parsed.value : request) as { type?: unknown };
  return Object.keys(ANSWER_TYPES).find((known): known is ClientMessage['type'] => known === type);
}

export function asksToJoin(request: object | string): boolean {
  const type = typeOfRequest(request);
  return type === 'attend' || (type !== undefined && ANSWER_TYPES[type] === 'joined');
}

/** `meanwhile` is all that the server sent while it dealt with the request. News from others may be among it. */
export function answerAmong(
  meanwhile: readonly ServerMessage[],
  type: ClientMessage['type'] | undefined,
): ServerMessage | undefined {
  const wanted = type && ANSWER_TYPES[type];
  const answer =
    meanwhile.find((message) => message.type === 'error') ??
    meanwhile.find((message) => message.type === wanted);
  if (wanted && !answer)
    throw new Error(`The server sent neither a ${wanted} nor an error in answer to ${type}.`);
  return answer;
}
