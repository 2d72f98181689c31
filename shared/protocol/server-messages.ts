import * as z from 'zod';
import type { GameSet } from '../games/game-set.js';
import { board } from './board.js';
import { checklists } from './checklists.js';
import {
  attendees,
  attending,
  classNews,
  hands,
  leaderboard,
  roster,
  spotlight,
  standing,
} from './class-messages.js';
import * as field from './fields.js';
import { lecture } from './lecture.js';
import { output, terminal } from './terminals.js';

/** What stays the same all through a game. */
export const gameFacts = (gameSet: GameSet) =>
  z.object({
    game: z.string(),
    level: z.string().describe("The level's name."),
    ruleset: z.string(),
    options: field.options(gameSet),
    name: z.string().optional().describe("The player's name."),
    practice: z
      .boolean()
      .optional()
      .describe('It began from a chosen position, and counts in no results.'),
    cast: z
      .boolean()
      .optional()
      .describe("A student's own program draws it, and it counts in no results."),
    random: z.boolean().optional().describe('Its level was drawn at random.'),
    hasOdds: z.boolean().describe('Whether its ruleset has odds.'),
    link: z.string().describe('The address to share.'),
    next: z.string().optional().describe('The game that the player went on to.'),
  });

const joinedGame = (gameSet: GameSet) =>
  gameFacts(gameSet).extend({
    type: z.literal('joined'),
    guide: field.guide.describe('To the tiles, commands and options.'),
    seq: field.count.describe('The last `seq` applied, or 0.'),
  });

const joined = (gameSet: GameSet) =>
  z
    .discriminatedUnion('role', [
      joinedGame(gameSet)
        .extend({
          role: z.literal('player'),
          token: z.string(),
          seat: field.count,
          class: z.string().optional(),
          round: field.count.nullable().optional(),
          student: z
            .string()
            .optional()
            .describe("The student's own token. Only `start` gives it."),
        })
        .meta({ title: 'JoinedAsPlayer' }),
      joinedGame(gameSet)
        .extend({
          role: z.literal('spectator'),
          viewer: z
            .string()
            .optional()
            .describe("Whose `key` it was: a student's id, or `instructor`."),
        })
        .meta({ title: 'JoinedAsSpectator' }),
      z
        .object({
          type: z.literal('joined'),
          role: z.literal('instructor'),
          class: z.string(),
          name: z.string(),
          link: z.string().describe('Where students join.'),
          otherLinks: field.rows.optional().describe("The same, by the server's other networks."),
          assistant: z.string().optional().describe("Their name, if the key is an assistant's."),
          guides: z.record(z.string(), field.guide),
          rules: z
            .record(z.string(), z.array(field.rule))
            .optional()
            .describe('By ruleset: what a checklist is about.'),
        })
        .meta({ title: 'JoinedAsInstructor' }),
    ])
    .meta({ title: 'Joined' })
    .describe('The connection has joined. The current board follows.');

const error = z
  .object({
    type: z.literal('error'),
    code: field.errorCode,
    message: z.string(),
    retryable: z.boolean(),
    seq: field.seq.optional().describe('Of the move that this answers.'),
    id: field.messageId.optional().describe('Of the request that this answers.'),
  })
  .meta({ title: 'ErrorMessage' })
  .describe('A request was refused, and changed nothing. Only its sender is told.');

const audience = z
  .object({
    type: z.literal('audience'),
    game: z.string(),
    spectators: field.count,
    hasPlayer: z.boolean().optional().describe('Whether the player is connected.'),
    name: z.string().optional().describe("The player's name, if it has changed during the game."),
    open: z.boolean().describe('Whether votes and reactions are allowed.'),
    turn: field.count.describe('The turn that the votes are for.'),
    votes: z
      .record(z.string(), field.count)
      .describe('By key. It is empty while the hall is asked.'),
    reactions: z.record(z.string(), field.count).describe('Since the last such message.'),
    hall: z
      .object({
        students: field.count.describe('Those who watch or have answered, each counted once.'),
        question: field.count.optional().describe('Its `number`, if there is one.'),
        answers: field.count,
        isSteererAway: z
          .boolean()
          .optional()
          .describe('Whoever has the controls is not connected.'),
      })
      .meta({ title: 'Hall' })
      .optional()
      .describe('Only in the spotlight.'),
  })
  .meta({ title: 'Audience' })
  .describe(
    'Who is watching, and what they say. It is sent on a change, at most four times a second, and less often above 1,000 spectators.',
  );

const odds = z
  .object({
    type: z.literal('odds'),
    game: z.string(),
    turn: field.count,
    chance: field.chance.nullable(),
    reason: z
      .enum(['solving', 'too-large', 'hidden'])
      .meta({ title: 'NoOddsReason' })
      .optional()
      .describe('Why the chance is null.'),
  })
  .meta({ title: 'Odds' })
  .describe(
    'The chance of winning from this turn, with perfect play. Spectators get it unasked where `joined` says `hasOdds`, once for moves that arrive together.',
  );

const paused = z
  .object({ type: z.literal('paused'), game: z.string(), paused: z.boolean() })
  .meta({ title: 'Paused' })
  .describe(
    'The instructor has paused the game, or let it go on. The player in the spotlight also gets it while the lecture holds their moves.',
  );

const next = z
  .object({ type: z.literal('next'), game: z.string(), next: z.string() })
  .meta({ title: 'Next' })
  .describe('The player has gone on to another game. Send `watch` to follow.');

const left = z
  .object({
    type: z.literal('left'),
    code: field.errorCode.describe('What joining again would answer.'),
    message: z.string(),
  })
  .meta({ title: 'Left' })
  .describe('The server has taken the connection out of its game. The socket stays open.');

const pong = z
  .object({ type: z.literal('pong'), id: field.count.optional() })
  .meta({ title: 'Pong' })
  .describe('Answers `ping`, after everything that was due before it.');

const clock = z
  .object({ type: z.literal('clock'), ms: field.count.describe('From an arbitrary start.') })
  .meta({ title: 'Clock' })
  .describe(
    'Only with `keep-up`: when this was sent. It comes first, and then at least every two seconds, so a client can tell how late its news is.',
  );

export const serverMessage = (gameSet: GameSet) =>
  z
    .discriminatedUnion('type', [
      joined(gameSet),
      board,
      error,
      audience,
      odds,
      paused,
      next,
      left,
      pong,
      classNews(gameSet),
      spotlight,
      leaderboard,
      standing,
      roster,
      checklists,
      clock,
      lecture,
      attending,
      attendees,
      hands,
      terminal,
      output,
    ])
    .meta({ title: 'ServerMessage' });

export type ServerMessage = z.infer<ReturnType<typeof serverMessage>>;
export type Message<Type extends ServerMessage['type']> = Extract<ServerMessage, { type: Type }>;
export type GameFacts = z.infer<ReturnType<typeof gameFacts>>;
export type Board = Message<'board'>;
export type Joined = Message<'joined'>;
export type ErrorMessage = Message<'error'>;
