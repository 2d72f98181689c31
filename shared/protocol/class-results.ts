import * as z from 'zod';
import type { GameSet } from '../games/game-set.js';
import * as field from './fields.js';

const attempt = z
  .object({
    game: z.string(),
    round: field.count.nullable(),
    level: z.string(),
    status: field.status,
    turns: field.count,
  })
  .meta({ title: 'Attempt' });

export const attemptList = z
  .object({
    attempts: z.array(attempt),
    casts: z
      .array(
        attempt
          .extend({
            broken: z.array(z.string()).optional().describe('The rules that it broke.'),
          })
          .meta({ title: 'CastAttempt' }),
      )
      .optional()
      .describe('The last ten. They count in no results.'),
  })
  .meta({ title: 'AttemptList' });

const absence = z
  .object({
    student: z.string(),
    lesson: field.count,
    round: field.count.nullable().describe('Null for a lesson that had no round.'),
    level: z.string().nullable(),
    date: z.iso.datetime().nullable(),
  })
  .meta({ title: 'Absence' });

export const classResults = (gameSet: GameSet) =>
  z
    .object({
      results: z.array(
        attempt
          .extend({
            student: z.string(),
            attempts: field.count,
            seconds: field.count.describe('Of play, without pauses and absence.'),
            givenAway: z
              .number()
              .nullable()
              .describe('The chance lost to mistakes, where there are odds.'),
            rank: field.count
              .nullable()
              .describe('Null outside rounds, without a move, and if it was steered.'),
            replay: z.string(),
            lesson: field.count.describe('Counts from 1.'),
            date: z.iso.datetime().describe('When the game began.'),
            options: field.options(gameSet),
            progress: z.number().min(0).max(1),
            steered: z.boolean().optional().describe('Others have made moves in it.'),
            unreviewed: z
              .boolean()
              .optional()
              .describe('The solver was busy or has failed, so `givenAway` is null this time.'),
          })
          .meta({ title: 'StudentResult' }),
      ),
      absences: z
        .array(absence)
        .describe('The students who have no game in a round, or who did nothing in a lesson.'),
      unreadable: z
        .array(absence)
        .optional()
        .describe(
          'One for each attempt that is left out, because it is damaged or its rules are not loaded.',
        ),
    })
    .meta({ title: 'ClassResults' });

export type AttemptList = z.infer<typeof attemptList>;
export type ClassResults = z.infer<ReturnType<typeof classResults>>;
