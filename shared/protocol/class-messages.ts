import * as z from 'zod';
import type { GameSet } from '../games/game-set.js';
import * as field from './fields.js';

export const HELP_REASONS = [
  'disconnected',
  'caught',
  'idle',
  'broken-rule',
  'crash',
  'hang',
] as const;

export const classSettings = z.object({
  paused: z.boolean(),
  locked: z.boolean().describe('No new student may join.'),
  watching: z.boolean().describe("Others may watch a student's games."),
  audience: z.boolean().describe('Spectators may vote and react.'),
  odds: z
    .enum(['instructor', 'spectators', 'everyone'])
    .meta({ title: 'OddsAudience' })
    .describe('Who may see live odds.'),
});

export const takesHandIns = z
  .boolean()
  .describe(
    'Whether the class takes hand-ins, which needs the approval of staff. It is left out where the server takes none.',
  );

export const classNews = (gameSet: GameSet) =>
  classSettings
    .extend({
      type: z.literal('class'),
      class: z.string(),
      name: z.string(),
      round: z
        .object({
          number: field.count,
          level: z.string(),
          options: field.options(gameSet),
          sharedSeed: z.boolean(),
          open: z.boolean(),
        })
        .meta({ title: 'Round' })
        .nullable()
        .meta({ title: 'RoundOrNull' })
        .describe("The lesson's latest round."),
      announcement: z
        .object({ number: field.count, text: z.string() })
        .meta({ title: 'Announcement' })
        .nullable()
        .meta({ title: 'AnnouncementOrNull' }),
      lesson: field.count.optional().describe('Counts from 1.'),
      handIns: takesHandIns.optional(),
      editions: field.editions
        .optional()
        .describe('By ruleset: the rules and letters of its course files.'),
    })
    .meta({ title: 'ClassNews' })
    .describe("The class's state, for its students and its instructor.");

export const spotlight = z
  .object({
    type: z.literal('spotlight'),
    game: z.string().nullable(),
    name: z.string().nullable(),
  })
  .meta({ title: 'Spotlight' })
  .describe(
    'For students and the instructor: the game to watch on a second connection, or null to stop.',
  );

const progress = z.number().min(0).max(1);

export const leaderboard = z
  .object({
    type: z.literal('leaderboard'),
    round: field.count,
    rows: z.array(
      z
        .object({
          rank: field.count,
          name: z.string(),
          status: field.status,
          turns: field.count,
          progress,
        })
        .meta({ title: 'LeaderboardRow' }),
    ),
  })
  .meta({ title: 'Leaderboard' })
  .describe(
    "The latest round's ranking, without those who have not moved. The instructor gets all rows, and students the first ten.",
  );

export const standing = z
  .object({
    type: z.literal('standing'),
    name: z.string(),
    rank: field.count.nullable(),
    of: field.count,
    released: z.boolean().optional().describe('The name waits to be claimed again.'),
    hand: z
      .int()
      .positive()
      .optional()
      .describe('While their hand is raised: their place in the queue.'),
    reply: z
      .object({ number: field.count, text: z.string() })
      .meta({ title: 'Reply' })
      .optional()
      .describe("The instructor's last reply to them in this lesson."),
  })
  .meta({ title: 'Standing' })
  .describe("A student's own name, place in the latest round, and raised hand.");

export const attending = z
  .object({ type: z.literal('attending'), class: z.string(), name: z.string() })
  .meta({ title: 'Attending' })
  .describe("Answers `attend` with the student's name. `class` and `spotlight` follow.");

const attendee = z
  .object({
    student: z.string(),
    name: z.string(),
    released: z.boolean(),
    online: z.boolean(),
    absent: z.boolean(),
    damaged: z.boolean().describe('They have a game, but it cannot be opened.'),
  })
  .meta({ title: 'Attendee' });

export const attendees = z
  .object({ type: z.literal('attendees'), students: z.array(attendee) })
  .meta({ title: 'Attendees' })
  .describe(
    'For the instructor: all students who have no board on the wall, because they only watch or their game is damaged.',
  );

export const hands = z
  .object({
    type: z.literal('hands'),
    queue: z.array(
      z
        .object({ student: z.string(), name: z.string(), note: z.string().optional() })
        .meta({ title: 'RaisedHand' }),
    ),
  })
  .meta({ title: 'Hands' })
  .describe('For the instructor: all raised hands, the oldest first.');

export const studentTile = z
  .object({
    student: z.string().describe('The id that controls take.'),
    name: z.string(),
    released: z.boolean().describe('The name waits to be claimed from another device.'),
    game: z.string(),
    level: z.string(),
    ruleset: z.string(),
    attempts: field.count.describe('In the round of the current game, or outside rounds.'),
    progress,
    online: z.boolean(),
    absent: z.boolean().optional().describe('They have not come to this lesson yet.'),
    watching: z.boolean().optional().describe('They have joined just to watch.'),
    chance: field.chance.nullable(),
    help: z
      .enum(HELP_REASONS)
      .meta({ title: 'HelpReason' })
      .nullable()
      .meta({ title: 'HelpReasonOrNull' }),
  })
  .meta({ title: 'StudentTile' });

export const roster = z
  .object({
    type: z.literal('roster'),
    order: z.array(z.string()).optional().describe('Every student id, whenever that list changes.'),
    students: z.array(studentTile).describe('Those that have changed.'),
  })
  .meta({ title: 'Roster' })
  .describe("The instructor's wall, apart from its boards.");

export type ClassSettings = z.infer<typeof classSettings>;
export type Attendee = z.infer<typeof attendee>;
export type StudentTile = z.infer<typeof studentTile>;
