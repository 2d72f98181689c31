import * as z from 'zod';
import { oncePer } from '../basics/once.js';
import { accept, refuse, type Refusal, type Result } from '../basics/result.js';
import { LEVEL_LIMITS } from '../engine/level.js';
import type { GameSet } from '../games/game-set.js';
import { whyMisspelt } from '../games/options.js';
import { CAST_ENDINGS } from '../referee/cast-judge.js';
import { REACTIONS } from './constants.js';
import * as field from './fields.js';
import { input, run, stop } from './terminals.js';

const ids = field.shortList(field.slug, 50);
const { echoedId: id } = field;

const start = (gameSet: GameSet) =>
  z
    .object({
      type: z.literal('start'),
      id,
      level: z.string().min(1).max(255).optional().describe('Only a class can do without it.'),
      seed: field.seed.optional(),
      ...field.optionChoices(gameSet),
      name: field.name.optional(),
      class: field.code.optional(),
      position: field.position
        .optional()
        .describe('Begins a maze there, as a game marked `practice`. A board will do.'),
      cast: z
        .boolean()
        .optional()
        .describe('Another program plays the game, and its turns come as `cast` messages.'),
      course: z
        .object({ skip: ids.optional(), faults: ids.optional() })
        .meta({ title: 'CourseRules' })
        .optional()
        .describe("For a cast, as in a course file. A class's own course file comes first."),
      after: z
        .object({ game: field.code, token: field.secret })
        .meta({ title: 'EarlierCast' })
        .optional()
        .describe(
          'For a cast outside a class: the cast before, which ends, and whose audience comes along.',
        ),
      student: field.secret
        .optional()
        .describe('From an earlier `joined`. It proves who holds the name.'),
      carryOn: z
        .boolean()
        .optional()
        .describe(
          "In a class: takes over the student's unfinished game, or their last in the open round, if they have one.",
        ),
      requestId: field.secret
        .optional()
        .describe(
          'A secret. Repeating it gives the same game. Under 16 characters, that holds on this connection only.',
        ),
    })
    .meta({ title: 'StartRequest' })
    .refine((request) => request.level !== undefined || request.class !== undefined, {
      path: ['level'],
      error: 'expected string, but it is missing',
    })
    .describe(
      'Starts a game, and joins it as its player. The answer is `joined`, and the `board` of turn 0.',
    );

const watch = z
  .object({
    type: z.literal('watch'),
    id,
    game: field.code,
    key: field.secret.optional().describe("An instructor's key or a student's token."),
  })
  .meta({ title: 'WatchRequest' })
  .describe('Joins a game as a spectator. The answer is `joined`, and the current `board`.');

const resume = z
  .object({
    type: z.literal('resume'),
    id,
    game: field.code,
    token: field.secret,
    seat: field.count
      .optional()
      .describe('From `joined`. With it, a newer player is not displaced.'),
  })
  .meta({ title: 'ResumeRequest' })
  .describe('Joins a game again as its player. The answer is `joined`, and the current `board`.');

const move = z
  .object({
    type: z.literal('move'),
    id,
    key: z.string(),
    seq: field.seq.optional(),
    game: field.code.optional(),
  })
  .meta({ title: 'MoveRequest' })
  .describe('Plays one key. Everyone in the game gets the next `board`.');

const cast = z
  .object({
    type: z.literal('cast'),
    id,
    key: z
      .string()
      .regex(/^[!-~]$/, 'must be one printable character')
      .optional()
      .describe(
        'One printable character, left out for the first board. A later board without it counts as a turn. It is not judged, and nor is the turn after it.',
      ),
    rows: field
      .shortList(z.string(), LEVEL_LIMITS.rows)
      .optional()
      .describe(
        "What the program drew, in the handout's letters and printable ASCII, with the size of one of the level's floors. Left out if it drew nothing.",
      ),
    ending: z
      .enum(CAST_ENDINGS)
      .meta({ title: 'CastEnding' })
      .optional()
      .describe(
        '`over` if the program ended the game, and `stopped` if its user did. The server works out whether `over` is `won`, `lost` or `quit`.',
      ),
    floors: field.floors
      .optional()
      .describe(
        'Only with the first message: how many floors the program plays, if `start` did not say.',
      ),
    seq: field.seq.optional(),
    game: field.code.optional(),
  })
  .meta({ title: 'CastRequest' })
  .describe(
    'One turn of a cast. Everyone in the cast gets the judged `board`, which names the rules that the turn broke.',
  );

const again = z
  .object({
    type: z.literal('again'),
    id,
    newLevel: z.boolean().optional().describe('A random level is drawn afresh.'),
  })
  .meta({ title: 'AgainRequest' })
  .describe(
    "For the player of a finished game: starts the next on the same level, and takes the audience along. The answer is that game's `joined` and `board`.",
  );

const monitor = z
  .object({ type: z.literal('monitor'), id, class: field.code, key: field.secret })
  .meta({ title: 'MonitorRequest' })
  .describe(
    "Joins a class as its instructor, or as an assistant. The answer is `joined`, and each student's current `board`.",
  );

const attend = z
  .object({
    type: z.literal('attend'),
    id,
    class: field.code,
    student: field.secret.describe("The student's token."),
  })
  .meta({ title: 'AttendRequest' })
  .describe('Joins a class just to watch, with no game. The answer is `attending`.');

const steer = z
  .object({
    type: z.literal('steer'),
    id,
    key: z.string(),
    turn: field.count.optional().describe('With it, a move that is sent twice counts once.'),
  })
  .meta({ title: 'SteerRequest' })
  .describe(
    'A move by the spectator who has been handed the controls. Everyone gets the next `board`.',
  );

const vote = z
  .object({ type: z.literal('vote'), id, key: z.string(), turn: field.count.optional() })
  .meta({ title: 'VoteRequest' })
  .describe(
    "A spectator's suggestion for the next move, or a student's answer when the hall is asked. A second vote in a turn replaces the first. It has no answer.",
  );

const react = z
  .object({ type: z.literal('react'), id, reaction: z.enum(REACTIONS).meta({ title: 'Reaction' }) })
  .meta({ title: 'ReactRequest' })
  .describe("A spectator's reaction. It has no answer.");

const allowAudience = z
  .object({ type: z.literal('allow-audience'), id, open: z.boolean() })
  .meta({ title: 'AllowAudienceRequest' })
  .describe('The player turns votes and reactions on or off. It has no answer.');

const showOdds = z
  .object({ type: z.literal('show-odds'), id, show: z.boolean() })
  .meta({ title: 'ShowOddsRequest' })
  .describe('The player asks for `odds`, now and with each turn, until they next join.');

const ping = z
  .object({ type: z.literal('ping'), id: field.count.optional() })
  .meta({ title: 'PingRequest' })
  .describe('Asks for a `pong`.');

export const clientMessage = oncePer((gameSet: GameSet) =>
  z
    .discriminatedUnion('type', [
      start(gameSet),
      watch,
      resume,
      move,
      cast,
      again,
      monitor,
      vote,
      react,
      allowAudience,
      showOdds,
      ping,
      attend,
      steer,
      run,
      input,
      stop,
    ])
    .meta({ title: 'ClientMessage' }),
);

export type ClientMessage = z.infer<ReturnType<typeof clientMessage>>;
export type Request<Type extends ClientMessage['type']> = Extract<ClientMessage, { type: Type }>;

/** What an error echoes, so that a client can tell which request it answers. */
export interface Echo {
  readonly seq?: number | undefined;
  readonly id?: string | number | undefined;
}

type Unreadable = Refusal<'bad-json' | 'bad-message' | 'bad-options'> & Echo;

export function parseJsonObject(text: string): Result<Record<string, unknown>, 'bad-json'> {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
      return accept(value as Record<string, unknown>);
    }
    return refuse('bad-json', 'This is JSON, but not an object in { }.');
  } catch {
    return refuse('bad-json', 'This is not valid JSON.');
  }
}

export function parseClientMessage(
  gameSet: GameSet,
  text: string,
): { ok: true; value: ClientMessage } | Unreadable {
  const json = parseJsonObject(text);
  if (!json.ok) return json;
  dropAfterFirstBadMonster(json.value.position);
  const parsed = clientMessage(gameSet).safeParse(json.value);
  const { type, seq } = json.value;
  const slip =
    parsed.success && type === 'start'
      ? whyMisspelt(gameSet, json.value, Object.keys(parsed.data))
      : undefined;
  if (parsed.success && slip)
    return { ...refuse('bad-options', slip), id: id.parse(json.value.id) };
  if (parsed.success) return accept(parsed.data);
  const types: string[] = clientMessage(gameSet).options.map(({ shape }) => shape.type.value);
  const message =
    typeof type === 'string' && types.includes(type)
      ? `Bad ${type} message: ${field.describeIssues(parsed.error)}`
      : `"type" must be one of: ${types.join(', ')}.`;
  return {
    ...refuse('bad-message', message),
    seq: field.seq.safeParse(seq).data,
    id: id.parse(json.value.id),
  };
}

/** This list has no limit. Zod would word a fault for each of its thousands of items, which takes 40 ms. */
function dropAfterFirstBadMonster(position: unknown): void {
  const { monsters } = (position ?? {}) as { monsters?: unknown };
  if (!Array.isArray(monsters)) return;

  const bad = monsters.findIndex((monster) => !field.square.safeParse(monster).success);
  if (bad >= 0) monsters.length = bad + 1;
}
