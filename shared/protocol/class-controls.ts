import * as z from 'zod';
import { oncePer } from '../basics/once.js';
import type { GameSet } from '../games/game-set.js';
import { classSettings } from './class-messages.js';
import * as field from './fields.js';
import { LECTURE_CONTROLS } from './lecture.js';

const student = z.string().max(64);

export const classControl = oncePer((gameSet: GameSet) =>
  z
    .discriminatedUnion('action', [
      classSettings
        .partial()
        .extend({ action: z.literal('set').describe('Changes the settings that are given.') })
        .strict()
        .meta({ title: 'SetControl' }),
      z
        .object({
          action: z
            .literal('start-round')
            .describe('Ends all games, and starts everyone on one level.'),
          level: z.string().min(1).max(255),
          ...field.optionChoices(gameSet),
          sharedSeed: z.boolean().optional().describe('One hidden seed for all.'),
          seed: field.seed.optional().describe('That seed, if it should not be a random one.'),
        })
        .meta({ title: 'StartRoundControl' }),
      z
        .object({ action: z.literal('end-round').describe('Ends the round.') })
        .meta({ title: 'EndRoundControl' }),
      z
        .object({
          action: z
            .literal('new-lesson')
            .describe(
              'Ends the round and all games, and takes down the announcement and the spotlight.',
            ),
          releaseNames: z.boolean().optional().describe('Every name can then be claimed again.'),
        })
        .meta({ title: 'NewLessonControl' }),
      z
        .object({
          action: z
            .literal('announce')
            .describe('Puts a text above every board. Null takes it down.'),
          text: field.plainText(280).nullable(),
        })
        .meta({ title: 'AnnounceControl' }),
      z
        .object({
          action: z.literal('course').describe("Sets the class's course file for one game."),
          ruleset: field.slug,
          text: z.string().max(4000).nullable().describe('A course file. Null takes it away.'),
        })
        .meta({ title: 'CourseControl' }),
      z
        .object({
          action: z
            .literal('run-again')
            .describe("Referees each student's newest hand-in again, by the present course file."),
          ruleset: field.slug.optional().describe('The default is every game.'),
        })
        .meta({ title: 'RunAgainControl' }),
      z
        .object({
          action: z
            .literal('spotlight')
            .describe(
              "Shows one student's game to the class. The `student` is an id from `roster`, or null to stop.",
            ),
          student: student.nullable(),
        })
        .meta({ title: 'SpotlightControl' }),
      z
        .object({
          action: z.literal('rename').describe("Changes a student's name."),
          student,
          name: field.name,
        })
        .meta({ title: 'RenameControl' }),
      z
        .object({
          action: z.literal('release').describe('Lets a name be claimed again.'),
          student: student.nullable().describe('Null releases every name.'),
        })
        .meta({ title: 'ReleaseControl' }),
      z
        .object({
          action: z
            .literal('remove')
            .describe("Ends a student's game, and takes them out of the class."),
          student,
        })
        .meta({ title: 'RemoveControl' }),
      z
        .object({
          action: z
            .literal('merge')
            .describe('Makes one student of two, with all their results. It cannot be undone.'),
          student,
          into: student.describe('The one whose name and id stay.'),
        })
        .meta({ title: 'MergeControl' }),
      z
        .object({
          action: z.literal('reply').describe('Answers one student alone, and lowers their hand.'),
          student,
          text: field.plainText(280).nullable().describe('Null only lowers the hand.'),
        })
        .meta({ title: 'ReplyControl' }),
      z
        .object({
          action: z
            .literal('numbers')
            .describe('Numbers the rows and columns of every game in the spotlight.'),
          show: z.boolean(),
        })
        .meta({ title: 'NumbersControl' }),
      ...LECTURE_CONTROLS,
    ])
    .meta({ title: 'ClassControl' }),
);

export type ClassControl = z.infer<ReturnType<typeof classControl>>;
